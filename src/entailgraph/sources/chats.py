"""Reads plain chat logs, WhatsApp's among them, as turns."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from entailgraph.sources.speakers import Turn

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
_SPOKEN = re.compile(rf"(?:- |>> )?{_STAMP}?(?P<name>{_NAME}) ?{_STAMP}: (?P<said>.*)")
# Slack, Teams and Otter put the name and the time on a line above the message.
_HEADING = re.compile(rf"(?P<name>{_NAME})(?: +|, | - )[\[(]?(?:{_DAY},? )?(?=\d\d?:){_TIME}[\])]?")
_WHATSAPP = re.compile(rf"\[{_DAY},? {_TIME}\] |\d[\d./-]+,? {_TIME} - ")
_EVENT = re.compile(
    r"^[*=-]{2}|\b(?:joined|left|ended|started|closed|transferred|beigetreten|verlassen|beendet"
    r"|gestartet|entrat[oa]|unit[oa]|lasciato|terminata|iniziata)\b.*\b(?:chat|conversa\w+)"
    r"|\b(?:chat|conversa\w+)\b.*\b(?:ended|started|closed|transferred|beigetreten|verlassen"
    r"|beendet|gestartet|terminata|iniziata|trasferita)\b",
    re.IGNORECASE,
)
# These start a line inside a turn.
_LABELS = frozenset(
    """note problem issue update ps p.s. order error edit example hinweis fehler bestellung beispiel
    nota problema errore ordine esempio""".split()
)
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

_Starts = list[Turn | None]
"""For each line, the turn that it starts."""


class ChatLog(NamedTuple):
    turns: Sequence[Turn] = ()
    days: Sequence[str] = ()
    """The dates on its lines, as written."""
    is_timed: bool = False
    """Whether most turns have a time, which no list of comments has."""
    unspoken: Sequence[str] = ()
    """Titles, and the program's own lines."""


def chat_log(text: str, *, is_expected: bool = False) -> ChatLog:
    """The turns of a log; none if the text is not one. `is_expected` accepts long turns too."""
    text = normalize("NFC", text).translate(_INVISIBLE)
    lines = [line for one in text.splitlines() if (line := one.strip())]
    plain = _plain_starts(lines)
    # Where turns have times, a line such as "Driver: rude" goes on with the turn above it.
    timed = _stamped_starts(lines, plain) or _heading_starts(lines, plain)
    starts, days = timed or (plain, [])
    speakers = [start[0] for start in starts if start and start[0]]
    is_log = timed or (len(set(speakers)) > 1 and (is_expected or len(speakers) * 2 >= len(lines)))
    if not is_log:
        return ChatLog()
    turns: list[Turn] = []
    unspoken = []
    speaker = ""
    for line, start in zip(lines, starts, strict=True):
        name, said = start or ("", line)
        speaker = name or speaker
        # In WhatsApp, every line with a time and no name is the program's own.
        if not speaker or (start and not name and (_WHATSAPP.match(line) or _EVENT.search(said))):
            unspoken.append(line)
        else:
            is_placeholder = _PLACEHOLDER.fullmatch(said.removesuffix("."))
            turns.append((speaker, "" if is_placeholder else _EDITED.sub("", said)))
    return ChatLog(turns, days, bool(timed), unspoken)


def turn_in(line: str) -> Turn | None:
    """The speaker and the words of a line that starts "Name:"."""
    match = _SPOKEN.match(line)
    if match is None or match["name"].lower() in _LABELS:
        return None
    # "The problem is this: it broke" names nobody.
    words = (match["words"] or "").split()
    if len(words) > 1 and (words[-1].islower() or (len(words) > 4 and "," not in match["name"])):
        return None
    return match["name"], match["said"]


def _plain_starts(lines: list[str]) -> _Starts:
    plain = [turn_in(line) for line in lines]
    # "Problems:" above a list names nobody, unless the whole log is laid out like that.
    above = [turn_in(f"{line} -") if line.endswith(":") else None for line in lines]
    if sum(map(bool, above)) > sum(map(bool, plain)):
        return [(turn[0], "") if turn else None for turn in above]
    return plain


def _stamped_starts(lines: list[str], plain: _Starts) -> tuple[_Starts, list[str]] | None:
    """After a time, any name goes."""
    stamps = [_STAMPED.match(line) for line in lines]
    starts: _Starts = []
    for line, stamp in zip(lines, stamps, strict=True):
        rest = line[stamp.end() :] if stamp else ""
        match = re.match(r"([^:]{1,60}):(?: (.*)|$)", rest)
        starts.append(
            (match[1].strip(), match[2] or "") if match else ("", rest) if stamp else None
        )
    names = [start[0] for start in starts if start and start[0]]
    if not (_is_usual(stamps, plain) and len(names) * 2 >= sum(map(bool, stamps))):
        return None
    # A chat that nobody answered has one speaker. So has a dated list of comments on "Food:".
    if len(set(names)) == 1 and not any(_WHATSAPP.match(line) for line in lines[:3]):
        return None
    return starts, _days(stamps)


def _heading_starts(lines: list[str], plain: _Starts) -> tuple[_Starts, list[str]] | None:
    headings = [_HEADING.fullmatch(line) for line in lines]
    names = [heading["name"] for heading in headings if heading]
    # In "Breakfast 7:30" and "Dinner 19:00" no name comes back.
    if not (_is_usual(headings, plain) and 1 < len(set(names)) < len(names)):
        return None
    return [(heading["name"], "") if heading else None for heading in headings], _days(headings)


def _days(stamps: list[re.Match[str] | None]) -> list[str]:
    return [stamp["day"] for stamp in stamps if stamp and stamp["day"]]


def _is_usual(marks: list[re.Match[str] | None], plain: _Starts) -> bool:
    others = sum(bool(turn) and not mark for mark, turn in zip(marks, plain, strict=True))
    return any(marks[:3]) and sum(map(bool, marks)) >= others / 2
