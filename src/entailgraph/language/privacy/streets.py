"""The usual forms of a street address, to make whole what the tagger finds only in part."""

import re
from collections.abc import Iterator, Sequence

Span = tuple[int, int]

_LINKS = (
    "a an the on in at to of for from by and or but is was it my our not since again instead"
    " und oder aber ist war seit statt nicht im zu für e è ma non da per che invece"
)
_WORD = rf"(?!(?:{'|'.join(_LINKS.split())})\b)[^\W\d_][\w'’.-]{{0,30}}"
_HOUSE = r"\d{1,5}[a-z]?(?:[/-](?:\d{1,4}|[a-z]))?\b"
_UNITS = "flat|apt|apartment|unit|suite|scala|int|interno|top|stiege"
_PART = rf"(?:{_UNITS})\.? ?(?:\d{{1,4}}[a-z]?|[a-z])\b"
_ENGLISH = (
    rf"(?:{_PART},? )?{_HOUSE},? (?:{_WORD} ){{1,3}}(?:road|rd|street|st|lane|ln|avenue|ave"
    r"|drive|dr|close|way|court|ct|place|pl|gardens|grove|crescent|terrace|square|hill|walk"
    r"|boulevard|blvd|parade|rise|row|mews|circle|highway|parkway)\b"
)
_GERMAN = (
    rf"(?:(?:am|im|zum|zur|an der|auf dem) (?!haus )(?:{_WORD} ){{1,2}}|postfach "
    r"|(?:[\w-]{3,40}er )?[\w-]{0,40}"
    rf"(?:stra(?:ß|ss)e|str\.?|weg|gasse|allee|platz|ring|damm|ufer) ?){_HOUSE}"
)
_ITALIAN = (
    r"(?:via|viale|v\.le|piazza|p\.zza|piazzale|corso|c\.so|vicolo|largo|strada|località|loc\."
    rf"|contrada|frazione)(?: {_WORD}){{1,4}},? (?:n[.°]? ?)?{_HOUSE}"
)
_POSTCODE = r"(?:[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|\d{5}(?:-\d{4})?)\b"
_TOWN = rf",? (?:{_WORD},? ){{0,3}}{_POSTCODE}"
_POSTCODE_FIRST = rf",? \d{{4,5}} {_WORD}"
_ADDRESS = re.compile(
    rf"(?<![\w-])(?:{_ENGLISH}(?:,? {_PART})?(?:{_TOWN})?"
    rf"|(?:{_GERMAN}|{_ITALIAN})(?:,? {_PART})?(?:{_POSTCODE_FIRST})?)",
    re.I,
)
_PLAIN_WORD = re.compile(r"[^\W_]+")


def completed(text: str, found: Sequence[Span]) -> Iterator[Span]:
    """The other words of each address that was touched. The form alone fits "2 hour drive" too."""
    if not found or not re.search(r"\d", text):
        return
    starts = {start for start, _ in found}
    for address in _ADDRESS.finditer(text):
        words = [word.span() for word in _PLAIN_WORD.finditer(text, *address.span())]
        if any(start in starts for start, _ in words):
            yield from words
