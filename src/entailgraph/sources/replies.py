"""Tells what a message says from the messages that it quotes or forwards."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from entailgraph.sources.notices import FIRST_PERSON
from entailgraph.sources.signatures import says_something

_FORWARD = re.compile(
    r"[- ]*(?:(?:begin )?forwarded message(?: from .*)?|weitergeleitete nachricht"
    r"|anfang der weitergeleiteten nachricht|(?:inizio )?messaggio inoltrato)[-: ]*",
    re.IGNORECASE,
)
_ORIGINAL_WORDS = (
    r"-{2,20} ?(?:original message|ursprüngliche nachricht|original-?nachricht"
    r"|messaggio originale) ?-{0,20}"
)
_ORIGINAL = re.compile(rf"{_ORIGINAL_WORDS}|_{{5,}}", re.IGNORECASE)
_REPLY_ABOVE = re.compile(
    r"[-#= ]*(?:please |bitte )?(?:(?:type your )?reply above this line"
    r"|(?:geben sie ihre antwort|antworten sie) (?:über|oberhalb) dieser (?:zeile|linie)(?: ein)?"
    r"|(?:digita la (?:tua )?risposta|rispondi) sopra questa (?:riga|linea))[-#=. ]*",
    re.IGNORECASE,
)
_FIELDS = {
    "from": "from von da",
    "sent": "sent gesendet inviato",
    "date": "date datum data",
    "to": "to an a cc bcc kopie reply-to importance wichtigkeit priorità attachments anlagen",
    "subject": "subject betreff oggetto",
}
_FIELD_OF = {name: kind for kind, names in _FIELDS.items() for name in names.split()}
_FIELD = re.compile(rf"\*?({'|'.join(_FIELD_OF)}) ?:\*?(.*)", re.IGNORECASE)
_ON = r"(?:On|Am|Il|In data) "
_WROTE = r"\b(?:wrote|schrieb|ha scritto)\b"
_STAMP = re.compile(r"\d:\d\d|\w@\w|\b(?:19|20)\d\d\b|\d[./]\d\d?[./]\d\d")
# "On 3 March 2026 your agent wrote:" is the customer telling a story.
_STORY = re.compile(r"\b(?:I|[Yy]our?|[Ww]e|ich|wir|mir|Ihre?|mi|ci|vostr[oa])\b")
# Exports that keep a ticket on one line put the quoted message on it too.
_IN_LINE = re.compile(
    rf"(?<=\S) {{1,9}}({_ON}(?:(?!\b{_ON}).){{0,120}}?(?:\d:\d\d|@)(?:(?!\b{_ON}).){{0,120}}?"
    rf"{_WROTE}[^:\n]{{0,120}}:|(?i:{_ORIGINAL_WORDS})"
    r"|(?:From|Von|Da): [^:\n]{1,100} (?:Sent|Gesendet|Inviato):(?=[^\n]{0,60}\d:\d\d)) *"
)
_LOOK_BELOW = re.compile(
    r"\b(?:see|answers?|comments?|repl(?:y|ies)|responses?)\b.{0,30}\b(?:below|inline)\b"
    r"|\b(?:siehe|antworte?n?|anmerkungen|kommentare)\b.{0,30}\bunten\b"
    r"|\b(?:ved[ie]|rispost[ae]|rispondo|commenti)\b.{0,30}\b(?:sotto|di seguito)\b",
    re.IGNORECASE,
)


@dataclass
class Part:
    """A stretch of a message by one writer."""

    forwarded_from: str = ""
    lines: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Opening:
    """The lines with which a mail program introduces another message."""

    end: int
    sender: str = ""
    is_forward: bool = False


def parts_of(body: str, *, is_forward: bool = False, is_mail: bool = True) -> list[Part]:
    """The writer's words and the messages forwarded. Answers between or below quotes stay."""
    lines = _lines(body)
    parts, at, has_said = [Part()], 0, False
    while at < len(lines):
        opening = _opening(lines, at)
        if opening is None:
            line = lines[at]
            if not _REPLY_ABOVE.fullmatch(line):
                parts[-1].lines.append(line)
                has_said = has_said or (says_something(line) and not _is_quoted(line))
            elif has_said:
                break
            at += 1
            continue
        at = _next_filled(lines, opening.end)
        is_marked = at < len(lines) and _is_quoted(lines[at])
        if opening.is_forward or (is_forward and len(parts) == 1):
            if is_marked:
                _unquote(lines, at)
                opening = _opening(lines, at) or opening
                at = max(at, opening.end)
            parts.append(Part(opening.sender))
            has_said = False
        # Unmarked, the rest is the earlier message, unless the reply can only be down there.
        elif is_marked or not has_said or _LOOK_BELOW.search("\n".join(parts[-1].lines)):
            parts.append(Part(parts[-1].forwarded_from))
        else:
            break
    if len(parts) > 1 or has_said:
        for part in parts:
            part.lines = _unquoted_lines(part.lines, is_sure=is_mail or len(parts) > 1)
    return parts


def _lines(body: str) -> list[str]:
    text = re.sub(r"\r\n?", "\n", body)
    if re.search(rf"{_WROTE}|--|Sent:|Gesendet:|Inviato:", text):
        text = "\n".join(
            line if _is_quoted(line) else _IN_LINE.sub(_on_own_lines, line)
            for line in text.split("\n")
        )
    return text.split("\n")


def _on_own_lines(match: re.Match[str]) -> str:
    if _STORY.search(match[1]):
        return match[0]
    return "\n" + re.sub(" (Sent|Gesendet|Inviato):$", r"\n\1:", match[1]) + "\n"


def _opening(lines: list[str], at: int) -> _Opening | None:
    line = lines[at].strip()
    if not line or len(line) > 400 or _is_quoted(line):
        return None
    is_forward = bool(_FORWARD.fullmatch(line))
    if is_forward or _ORIGINAL.fullmatch(line):
        fields, end = _fields(lines, _next_filled(lines, at + 1))
        # A rule of underscores may only divide the writer's own paragraphs.
        if line.startswith("_") and not _is_header(fields):
            return None
        # Help desks put the customer's own first message there, without a header.
        if not (fields or is_forward) and FIRST_PERSON.search(" ".join(lines[end : end + 40])):
            is_forward = not any(map(_is_quoted, lines[end : end + 1]))
        return _Opening(end if fields else at + 1, fields.get("from", ""), is_forward)
    fields, end = _fields(lines, at)
    if _is_header(fields):
        return _Opening(end, fields["from"])
    following = lines[at + 1].strip() if at + 1 < len(lines) else ""
    end = at + 1
    is_wrapped = not line.endswith((":", ".", "!", "?")) and not re.match(_ON, following)
    if is_wrapped and re.match(_ON, line) and _STAMP.search(line) and len(following) < 200:
        line, end = f"{line} {following}".strip(), at + 2
    if line.endswith(":") and re.search(_WROTE, line):
        below = _next_filled(lines, end)
        is_marked = below < len(lines) and _is_quoted(lines[below])
        is_stamped = bool(_STAMP.search(line)) and ("@" in line or not _STORY.search(line))
        if is_stamped or (is_marked and (re.match(_ON, line) or len(line.split()) <= 5)):
            address = re.search(r"[\w.+-]{1,64}@[\w.-]+", line)
            return _Opening(end, address[0] if address else "")
    return None


def _fields(lines: list[str], at: int) -> tuple[dict[str, str], int]:
    """A run of header lines, and where it ends. HTML mail may set blank lines between them."""
    fields: dict[str, str] = {}
    end = at
    for _ in range(12):
        match = _FIELD.fullmatch(lines[at].strip()) if at < len(lines) else None
        if match is None:
            break
        kind = _FIELD_OF.get(match[1].lower(), "to")
        if kind in fields and kind != "to":
            break
        fields.setdefault(kind, match[2].strip())
        end = at + 1
        at = _next_filled(lines, end)
    return fields, end


def _is_header(fields: dict[str, str]) -> bool:
    """A journey has "From:", "To:" and "Date:" too, but neither an address nor a subject."""
    if list(fields)[:2] == ["from", "sent"]:
        return True
    when = fields.get("sent") or fields.get("date")
    if not when or "from" not in fields:
        return False
    has_address = "@" in fields["from"] + fields.get("to", "")
    return has_address or ("subject" in fields and bool(re.search(r"\d:\d\d", when)))


def _unquoted_lines(lines: list[str], *, is_sure: bool) -> list[str]:
    kept: list[str] = []
    for is_quoted, group in groupby(lines, key=_is_quoted):
        run = list(group)
        if not is_quoted:
            kept += run
        # Mailboxes write ">From " for a line that starts with "From ".
        elif all(line.startswith(">From ") for line in run):
            kept += [line[1:] for line in run]
        elif _is_own(run, kept[-2:], is_sure):
            kept += run
    return kept


def _is_own(run: list[str], before: list[str], is_sure: bool) -> bool:
    """The mark also means "more than", and outside mail it may be a bullet."""
    if len(run) == 1 and re.match(r"\s*> ?[$€£]?\d", run[0]):
        return True
    is_set_off = not before or not before[-1].strip()
    is_prose = any(line.rstrip().endswith((".", "!", "?")) for line in run)
    return not (is_sure or (is_set_off and is_prose and not "".join(before).rstrip().endswith(":")))


def _unquote(lines: list[str], at: int) -> None:
    while at < len(lines) and (_is_quoted(lines[at]) or not lines[at].strip()):
        lines[at] = lines[at].lstrip().removeprefix(">").removeprefix(" ")
        at += 1


def _is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


def _next_filled(lines: list[str], at: int) -> int:
    while at < len(lines) and not lines[at].strip():
        at += 1
    return at
