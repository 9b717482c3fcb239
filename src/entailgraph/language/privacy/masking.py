"""Masks the personal data that has a pattern, keeping every character's place."""

import re

MARK = "•"

_FEWEST_DIGITS = 7
_MAILBOX, _HOST = r"(?<![\w.%+'’-])[\w.%+'’-]{1,64}", r"[\w-]{1,63}"
_AT = r"[(\[{] ?(?:at|ät|chiocciola) ?[)\]}]"
_DOT = r"(?:\.| ?[(\[{] ?(?:dot|punkt|punto) ?[)\]}] ?| (?:dot|punkt|punto) )"
# With spaces around it, "@" is also a word: "stuck @ JFK.Help!"
_USUAL_ENDING = r"(?:com|org|net|edu|gov|info|biz|eu|io|uk|de|it|at|ch|ie|fr|es|nl|ca|au|example)\b"
_EMAIL = re.compile(
    rf"[\w.%+'’-]{{1,64}}(?:[@＠]|%40|&#0?64;|&commat;){_HOST}(?:\.{_HOST}){{0,8}}\.[^\W\d_]{{2,24}}"
    rf"|{_MAILBOX}(?: ?@ ?| ?{_AT} ?| chiocciola | at (?=(?:{_HOST}\.)?{_HOST} (?:dot|punkt) ))"
    rf"(?:{_HOST}{_DOT}){{1,4}}{_USUAL_ENDING}",
    re.I,
)
_HINT_OF_EMAIL = re.compile(rf"[@＠]|%40|&#0?64;|&commat;|{_AT}|chiocciola| (?:dot|punkt) ", re.I)
_HANDLE = re.compile(
    r"(?:(?<![\w@•])[@＠](?!\d+(?:[.:]\d+)?(?:[ap]m?|h|ish|uhr)?\b)|(?<![\w/])/?u/"
    r"|\b(?:(?:instagram|facebook|twitter|x|tiktok|github)\.com|linkedin\.com/in|t\.me|paypal\.me)/"
    r"|\b(?:user ?name|user ?id|handle|gamertag|benutzername|nutzername|nome utente|nickname)"
    r"(?: ?: ?| (?:is|ist|lautet|è) (?=[^\W\d_]+[\d_]|\w+\.\w)))"
    r"(?P<secret>\w(?:[\w.-]{0,40}\w)?)",
    re.I,
)
# Italy's tax code and Britain's national insurance number, which few digits give away.
_NATIONAL = re.compile(
    r"\b(?P<secret>[a-z]{3} ?[a-z]{3} ?\d\d[a-ehlmpr-t]\d\d ?[a-z]\d{3}[a-z]"
    r"|[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d])\b",
    re.I,
)
_DOCUMENT = re.compile(
    r"(?:\b(?:passport|tax|vat|ssn|social security|national insurance|nino|utr|tin|licen[cs]e"
    r"|id card|passaporto|codice fiscale|c\.f|p\. ?iva|partita iva|patente|identità)\b"
    r"|\b(?:reise)?pass(?=-?n)|reisepass|ausweis|führerschein|steuer(?=-?[ni])|\bust(?=-?id))"
    r"(?:[\s.:#-]{0,3}(?:identifikations|number|nummer|numero|no|nr|n°|n|id|code|reference"
    r"|is|ist|lautet|è)){0,4}[\s.:#-]{0,3}"
    r"(?P<secret>(?=(?:[a-z/-]{0,6}\d){3})(?=[a-z\d/-]{6})[a-z\d]+(?:[/-][a-z\d]+){0,3})",
    re.I,
)
_POSTCODE = re.compile(
    r"\b(?P<secret>[A-Z]{1,2}\d[A-Z\d]? \d(?!AM|PM|TH|ND|RD|ST|HR)[ABD-HJLNP-UW-Z]{2})\b"
)
_IBAN = re.compile(
    r"\b[a-z]{2}\d\d(?:[\s-]?[a-z\d]{4})(?:[\s-]?(?=[a-z]{0,3}\d)[a-z\d]{1,4}){2,7}\b", re.I
)
# What stands before a number tells an account's from a flight's, however short it is.
_ANNOUNCED = re.compile(
    r"(?:\b(?:account|acct|a/c|card|conto|carta|pin|cvv|sort code|ending|member(?:ship)?"
    r"|customer (?:number|no|id)|codice cliente)|konto|karte|kunden(?=-?n))"
    r"(?:[\s.:#-]{0,3}(?:number|nummer|numero|no|nr|n°|n|id|is|ist|lautet|è|in|with)\b){0,3}"
    r"[\s.:#-]{0,3}(?P<number>[a-z]{0,3}-?\d(?:-?\d){3,})",
    re.I,
)
_DAY, _MONTH, _YEAR = r"(?:[0-2]?\d|3[01])", r"(?:0?[1-9]|1[0-2])", r"(?:19|20)\d\d"
_DATE = "|".join(
    rf"{_YEAR}{mark}{_MONTH}{mark}{_DAY}"
    rf"|(?:{_DAY}{mark}{_MONTH}|{_MONTH}{mark}{_DAY}){mark}(?:{_YEAR}|\d\d)"
    for mark in (r"\.", "/", "-")
)
_TIME = r"(?:[01]?\d|2[0-4])[.:][0-5]\d(?::[0-5]\d)?"
_AMOUNT = r"(?:\d{1,3}(?:[.,' ]\d{3}){1,2}|\d{1,7})(?:[.,]\d\d?)?"
_CURRENCY = r"(?:[$€£]|(?:eur|euros?|usd|gbp|chf|dollars?|pounds?|miles|points)\b)"
_HARMLESS = re.compile(
    rf"(?<![\d+])(?<!\d[./-])(?:(?:{_DATE}|{_TIME})(?:[-–](?:{_DATE}|{_TIME}))?"
    rf"|{_YEAR}\s?[-–/]\s?{_YEAR}(?! \d{{4}})|{_CURRENCY} ?{_AMOUNT}(?! \d)"
    rf"|(?<!\d{{3}} )(?:{_AMOUNT} ?[-–] ?)?{_AMOUNT} ?{_CURRENCY})(?![./-]?\d)",
    re.I,
)
_NUMBER = re.compile(r"\d(?:(?:[^\S\n]?[()/–‑-][^\S\n]?\(?|\.|[^\S\n]{1,2})?\d)+")
_INTERNATIONAL = re.compile(r"\+\d(?:[ ()./-]{0,2}\d){8,14}")
_PHONE = re.compile(r"\+\d[\d ()./-]{6,}|\(?\d{2,5}\)? [\d -]{5,}|\d{3}[-.]\d{3}[-.]\d{4}")


def masked(text: str) -> str:
    """The text with a mark for each letter and digit of personal data. Dates and prices stay."""
    if _HINT_OF_EMAIL.search(text):
        text = _EMAIL.sub(lambda match: re.sub(r"[^@\s]", MARK, match[0]), text)
    text = _HANDLE.sub(_secret_marked, text)
    if not re.search(r"\d", text):
        return text
    text = _IBAN.sub(lambda match: _marks(match[0]) if _is_long(match[0]) else match[0], text)
    text = _NATIONAL.sub(_secret_marked, text)
    rest = _HARMLESS.sub(lambda match: "\0" * len(match[0]), text)
    spans = [match.span() for match in _NUMBER.finditer(rest) if _is_long(match[0])]
    spans += [match.span() for match in _INTERNATIONAL.finditer(text)]
    spans += [match.span("number") for match in _ANNOUNCED.finditer(rest)]
    for pattern in (_DOCUMENT, _POSTCODE):
        spans += [match.span("secret") for match in pattern.finditer(rest)]
    characters = list(text)
    for start, end in spans:
        characters[start:end] = _marks(text[start:end])
    return "".join(characters)


def is_address(name: str) -> bool:
    """Whether an id is a way to reach someone. Bare digits are taken for a ticket's number."""
    found = _EMAIL.search(name) or _HANDLE.search(name) or _PHONE.match(name)
    return bool(found or _IBAN.fullmatch(name) or _NATIONAL.fullmatch(name))


def _is_long(number: str) -> bool:
    return sum(map(str.isdigit, number)) >= _FEWEST_DIGITS


def _secret_marked(match: re.Match[str]) -> str:
    return match.string[match.start() : match.start("secret")] + _marks(match["secret"])


def _marks(text: str) -> str:
    return re.sub(r"\w", MARK, text)
