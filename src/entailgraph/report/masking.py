"""Masks e-mail addresses and phone, card and account numbers, keeping every character's place."""

import re
from collections.abc import Iterable, Set

MARK = "•"

_FEWEST_DIGITS = 7
_EMAIL = re.compile(r"[\w.%+'’-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}\.[^\W\d_]{2,24}")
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
    if "@" in text:
        text = _EMAIL.sub(lambda match: re.sub("[^@]", MARK, match[0]), text)
    if not re.search(r"\d", text):
        return text
    text = _IBAN.sub(lambda match: _marks(match[0]) if _is_long(match[0]) else match[0], text)
    rest = _HARMLESS.sub(lambda match: "\0" * len(match[0]), text)
    spans = [match.span() for match in _NUMBER.finditer(rest) if _is_long(match[0])]
    spans += [match.span() for match in _INTERNATIONAL.finditer(text)]
    spans += [match.span("number") for match in _ANNOUNCED.finditer(rest)]
    characters = list(text)
    for start, end in spans:
        characters[start:end] = _marks(text[start:end])
    return "".join(characters)


def words_in(texts: Iterable[str]) -> set[str]:
    return {word.lower() for text in texts for word in re.findall(r"\w+", text)}


def without_words(text: str, words: Set[str]) -> str:
    return re.sub(r"\w+", lambda m: _marks(m[0]) if m[0].lower() in words else m[0], text)


def is_address(name: str) -> bool:
    """Whether an id is a way to reach someone. Bare digits are taken for a ticket's number."""
    return bool(_EMAIL.search(name) or _IBAN.fullmatch(name) or _PHONE.match(name))


def _is_long(number: str) -> bool:
    return sum(map(str.isdigit, number)) >= _FEWEST_DIGITS


def _marks(text: str) -> str:
    return re.sub(r"\w", MARK, text)
