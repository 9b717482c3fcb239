"""Reads plain chat logs, WhatsApp's among them, as turns."""

import logging
import re
from dataclasses import dataclass

from entailgraph.errors import InputError
from entailgraph.sources.dates import read_dates
from entailgraph.sources.speakers import Turn

logger = logging.getLogger(__name__)

# WhatsApp wraps names and numbers in marks of writing direction, and has spaces of its own.
_INVISIBLE = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2068\u2069")) | {
    0x202F: " ",
    0xA0: " ",
}
_DAY = r"(?P<day>\d{1,4}[./-] ?\d\d?[./-] ?\d{2,4})"
_TIME = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?(?i:[ap]\.? ?m\.?|vorm\.|nachm\.|uhr))?"
_STAMPED = re.compile(
    rf"[\[(]?(?:{_DAY}(?:,? (?:um |alle )?|T)|(?=\d\d?:)){_TIME}[\])]?(?: [-–])? +"
)
_STAMP = r"(?:[\[(]?[\d][\d:./,\- ]{3,24}(?:[AP]M)?[\])]?(?: -)? *)?"
_WORD = r"[\w.'’-]+"
_NAME = (
    rf"(?:~ ?)?(?P<words>[^\W\d][\w.'’-]*(?:,? {_WORD}){{0,4}}?)"
    r"(?: [(\[][^\W\d][^()\[\]]{0,40}[)\]])*"
    r"|(?:\+|\((?=\d{3}\))|(?=\d{3}[ -]?\d{3}))\d[\d ()*/‑-]{5,20}\d|[\w.+-]{1,64}@[\w.-]{1,80}"
)
_NAMED = re.compile(rf"(?:- |>> )?{_STAMP}?(?P<name>{_NAME}) ?{_STAMP}: (?P<said>.*)")
# Slack, Teams and Otter put the name and the time on a line above the message.
_HEADING = re.compile(rf"(?P<name>{_NAME})(?: +|, | - )[\[(]?(?:{_DAY},? )?(?=\d\d?:){_TIME}[\])]?")
_PLACEHOLDER = re.compile(
    r"<(?:[^<>]{0,40} (?:omitted|ausgeschlossen|weggelassen|omess[oaie])"
    r"|(?:attached|anhang|allegato): [^<>]*)>"
    r"|(?:\S+\.\w{2,5}(?: • [^•]{1,20})? )?(?:image|video|audio|sticker|gif|document|contact card"
    r"|bild|dokument|kontaktkarte|immagine|documento|scheda contatto)"
    r" (?:omitted|weggelassen|omess[oa])"
    r"|.{1,200}\.\w{2,5} \((?:file attached|datei angehängt|file allegato)\)"
    r"|this message was deleted|you deleted this message|diese nachricht wurde gelöscht"
    r"|du hast diese nachricht gelöscht|questo messaggio è stato eliminato"
    r"|hai eliminato questo messaggio|waiting for this message|null"
    r"|(?:(?:missed )?(?:voice|video) call|(?:verpasster )?(?:sprach|video)anruf"
    r"|(?:chiamata vocale|videochiamata)(?: persa)?)"
    r"(?:[,.] (?:\d+ \w+|tap to call back|no answer|zum zurückrufen tippen|keine antwort"
    r"|tocca per richiamare|nessuna risposta))?"
    r"|(?:location|standort|posizione): https?://\S+"
    r"|(?:messages and calls are|nachrichten und anrufe sind|i messaggi e le chiamate sono)"
    r" (?:end-to-end|ende-zu-ende|crittografati).*",
    re.IGNORECASE,
)
_EDITED = re.compile(
    r" ?<(?:this message was edited|diese nachricht wurde bearbeitet"
    r"|questo messaggio è stato modificato)\.?>$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Log:
    turns: list[Turn]
    days: list[str]
    """The dates on its lines, as written."""
    is_timed: bool
    """Whether most turns have a time, which no list of comments has."""

    def date(self, origin: str, day_first: bool | None) -> str:
        """The day on which it starts."""
        try:
            return next(filter(None, read_dates(self.days, origin, day_first)), "")
        except InputError as error:
            logger.warning("%s It stays undated until then.", error)
            return ""


def chat_log(text: str, *, is_expected: bool = False) -> Log:
    """The turns of a log; none if the text is not one. `is_expected` accepts long turns too."""
    lines = [line for one in text.translate(_INVISIBLE).splitlines() if (line := one.strip())]
    stamps = [_STAMPED.match(line) for line in lines]
    headings = [_HEADING.fullmatch(line) for line in lines]
    starts: list[Turn | None] = [
        _stamped_turn(line[stamp.end() :]) if stamp else None
        for line, stamp in zip(lines, stamps, strict=True)
    ]
    plain = [named(line) for line in lines]
    # "Problems:" above a list names nobody, unless the whole log is laid out like that.
    above = [named(f"{line} -") if line.endswith(":") else None for line in lines]
    if sum(map(bool, above)) > sum(map(bool, plain)):
        plain = [(turn[0], "") if turn else None for turn in above]
    is_timed = True
    # Where turns have times, a line such as "Problem: it leaks" goes on with the turn above it.
    if not (any(start and start[0] for start in starts) and _is_usual(stamps, plain)):
        starts = [(heading["name"], "") if heading else None for heading in headings]
        stamps = headings
        if not (any(headings[:3]) and sum(map(bool, headings)) > 1 and _is_usual(headings, plain)):
            starts, stamps, is_timed = plain, [], False
    speakers = {start[0] for start in starts if start and start[0]}
    days = [stamp["day"] for stamp in stamps if stamp and stamp["day"]]
    is_dense = sum(map(bool, starts)) * 2 >= len(lines)
    is_exported = is_timed and any(starts[:3])
    if not (is_dense or is_exported or is_expected) or len(speakers) < (1 if days else 2):
        return Log([], [], False)
    turns: list[Turn] = []
    speaker = ""
    for line, start in zip(lines, starts, strict=True):
        speaker, said = start or (speaker, line)
        if speaker:
            is_placeholder = _PLACEHOLDER.fullmatch(said.removesuffix("."))
            turns.append((speaker, "" if is_placeholder else _EDITED.sub("", said)))
    return Log(turns, days, is_timed)


def named(line: str) -> Turn | None:
    """The speaker and the words of a line that starts "Name:"."""
    match = _NAMED.match(line)
    if match is None:
        return None
    # "The problem is this: it broke" names nobody.
    words = (match["words"] or "").split()
    if len(words) > 1 and (words[-1].islower() or (len(words) > 4 and "," not in match["name"])):
        return None
    return match["name"], match["said"]


def _stamped_turn(rest: str) -> Turn:
    """After a time, any name goes. A line without one is the program's own."""
    match = re.match(r"([^:]{1,60}):(?: (.*)|$)", rest)
    return (match[1].strip(), match[2] or "") if match else ("", rest)


def _is_usual(marks: list[re.Match[str] | None], plain: list[Turn | None]) -> bool:
    others = sum(bool(turn) and not mark for mark, turn in zip(marks, plain, strict=True))
    return any(marks[:3]) and sum(map(bool, marks)) >= others / 2
