"""Finds where a message's signature starts, and which of the lines after it still say something."""

import re
from collections.abc import Sequence

_GREETING = re.compile(
    r"(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|hallo|moin|servus|liebe[rs]?"
    r"|guten (?:tag|morgen|abend)|sehr geehrte[rs]?|ciao|salve|buongiorno|buonasera|gentil[ei]"
    r"|egregi[oa]?|spett(?:abile|\.le))"
    r"(?:,? (?:all|there|team|and|or|und|zusammen|a tutti|sirs?|madam|support|customer|service"
    r"|servizio|clienti|(?-i:[A-ZÀ-Þ][\w./-]*))){0,5}[ ,.!:]*",
    re.IGNORECASE,
)
_FORMAL = (
    r"(?:with )?(?:(?:kind|best|warm|kindest) )?regards|(?:yours )?(?:sincerely|faithfully)"
    r"|yours truly|best wishes|thanks (?:and|&) (?:best |kind )?regards|mfg|gruß|gruss"
    r"|(?:mit )?(?:freundliche|beste|viele|liebe|herzliche|schöne)[nmr]? gr(?:üe?|ue?)(?:ß|ss)e?n?"
    r"|(?:cordiali|distinti|cari) saluti|saluti|un (?:cordiale )?saluto|cordialmente|cordialità"
)
_CASUAL = r"best|(?:many )?thanks|thank you|cheers|danke|vielen dank|[lv]g|grazie(?: mille)?"
_SIGN_OFF = re.compile(rf"(?:(?P<formal>{_FORMAL})|{_CASUAL})\b[ ,.!]*(?P<rest>.*)", re.IGNORECASE)
_DEVICES = (
    r"(?:iphone|ipad|android|samsung|galaxy|huawei|pixel|blackberry|outlook|yahoo|gmx|web\.de"
    r"|libero|(?:smart|mobile )?phone|mobile|tablet|handy|cellulare|telefono|mail f(?:o|ü)r)"
)
_DEVICE = re.compile(
    rf"(?:(?:sent (?:from|with|via)|get|gesendet (?:von|mit)|von|inviato da\w*|ottieni|scarica)"
    rf" (?:(?:my|the|meinem|der|mio|il mio|smartphone) )?{_DEVICES}"
    r"|outlook für)(?: (?:for|für|per|on|mail|app|device|gerät|gesendet|herunterladen|beziehen"
    rf"|{_DEVICES}|(?-i:[A-Z\d]\w*|iOS))){{0,5}}\.? ?(?:<\S+>)?",
    re.IGNORECASE,
)
_TITLES = re.compile(
    r"^[-–— ]*(?:(?:i\. ?[av]\.|ppa\.|p\.p\.|dr\.?|mrs?\.?|ms\.?|dott\.\w*) )*", re.I
)
_COMPANY = r"\b(?:Ltd|LLC|LLP|Inc|plc|GmbH|AG|KG|S\.?r\.?l|S\.?p\.?A)\b"
_CONTACT = re.compile(
    rf"{_COMPANY}| \| |\w@\w|\bwww\.|https?://|\+\d\d"
    r"|\b(?i:t|m|f|tel|telefon[oe]?|(?:tele)?phone|mobile?|cell|fax)\b[.: ]+[(\d][\d ()/.-]{6}"
    r"|\b(?:HRB|USt|Amtsgericht|Geschäftsführ\w+|VAT (?i:no|reg)|P\. ?IVA|Registered (?:in|office))"
)
_JOB = re.compile(
    r"\b(?:head|manager|director|officer|assistant|department|leiter(?:in)?|abteilung|ufficio"
    r"|responsabile|direttore|direttrice|reparto|sede|sitz)\b",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"\b(?:is|are|was|were|has|have|had|not|never|still|too|my|again|\w+n['’]t|ist|sind|war|waren"
    r"|hat|habe|wurde|nicht|kein\w*|nie|zu|mein\w*|wieder|è|sono|era|ha|ho|non|mai|troppo|mi[oa]"
    r"|ancora)\b"
)
_JOINERS = frozenset("of and for the de di del della e van von der und für".split())
_POSTSCRIPT = re.compile(r"\s*(?:p\.? ?)?p\.? ?s\b|\s*(?:[-•*]|\d\d?[.)]) +\w", re.IGNORECASE)


def says_something(line: str) -> bool:
    """Whether the line is more than a greeting."""
    return any(map(str.isalpha, line)) and not _GREETING.fullmatch(line.strip())


def without_signature(
    lines: Sequence[str], sender: str = "", *, is_mail: bool = True
) -> tuple[list[str], list[str]]:
    """The lines before the signature, and those after it that may be a complaint.

    Outside mail, "Thanks" and a name in capitals are too little to go on.
    """
    lines = [line for line in lines if not _DEVICE.fullmatch(line.strip())]
    names = set(_words(sender.partition("@")[0].casefold()))
    filled = [(at, line.strip()) for at, line in enumerate(lines) if line.strip()]
    has_said = False
    for place, (at, line) in enumerate(filled):
        below = [text for _, text in filled[place + 1 : place + 4]]
        if lines[at] == "-- " and has_said:
            return lines[:at], [one for one in lines[at:] if re.match(r"(?i)p\.? ?s\b", one)]
        if _starts_signature(line, below, names, has_said, is_mail):
            return lines[:at], _afterthoughts(lines[at + 1 :])
        has_said = has_said or says_something(line)
    return lines, []


def _starts_signature(
    line: str, below: list[str], names: set[str], has_said: bool, is_mail: bool
) -> bool:
    if len(line) > 80:
        return False
    has_contact = any(_CONTACT.search(one) and not _is_said(one) for one in below)
    if match := _SIGN_OFF.fullmatch(line):
        if match["rest"] and not _is_name(match["rest"]):
            return False
        if match["formal"]:
            return has_said or bool(below)
        # "Best Pizza" is praise.
        if match["rest"]:
            return has_said and (has_contact or _is_sender(match["rest"], names))
        return has_said and (has_contact or (is_mail and (not below or _is_name(below[0]))))
    if line == "--":
        return has_said and (is_mail or has_contact)
    if _is_sender(line, names):
        return has_said or has_contact
    return has_said and has_contact and _is_name(line) and len(line.split()) > 1


def _afterthoughts(lines: Sequence[str]) -> list[str]:
    kept: list[str] = []
    is_open = False
    for at, line in enumerate(lines):
        text = line.strip()
        # What looked like a signature was a letterhead.
        if _GREETING.fullmatch(text):
            return [*kept, *lines[at:]]
        is_closing = _is_name(text) or _CONTACT.search(text) or _is_sign_off(text)
        is_open = bool(text) and (_is_said(text) or (is_open and not is_closing))
        if is_open:
            kept.append(line)
    return kept


def _is_said(line: str) -> bool:
    if _POSTSCRIPT.match(line):
        return True
    words = _words(" ".join(word for word in line.split() if not re.search("[@/]", word)))
    if len(words) < 2 or _is_sign_off(line):
        return False
    if len(words) > 2 and _CLAUSE.search(line.lower() if line.isupper() else line):
        return True
    small = sum(word.islower() and word not in _JOINERS for word in words)
    if _CONTACT.search(line) or _JOB.search(line):
        return small >= 3 and len(words) > 6
    is_ended = line.endswith((".", "!", "?", ":"))
    return small >= 2 or (is_ended and (small > 0 or line.isupper()))


def _is_sign_off(line: str) -> bool:
    match = _SIGN_OFF.fullmatch(line)
    return match is not None and not match["rest"]


def _is_name(line: str) -> bool:
    words = [word for word in _TITLES.sub("", line).split() if word not in _JOINERS]
    return 0 < len(words) <= 4 and all(
        re.fullmatch(r"[^\W\d_]\.|[^\W\d_][^\W\d_]*(?:['’-][^\W\d_]+)*", word) and word[0].isupper()
        for word in words
    )


def _is_sender(line: str, names: set[str]) -> bool:
    words = {word for word in _words(_TITLES.sub("", line).casefold()) if len(word) > 1}
    return bool(words) and words <= names and not re.search(r"[\d!?]", line)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text)
