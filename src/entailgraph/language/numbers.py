"""The numbers in a text, by value, each with its bound and what it counts."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache

from entailgraph.language.analysis import NOUNS, Analysis, Token

_SPELLED = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty"
    " ninety",
    "de": "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn"
    " fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig vierzig fünfzig sechzig siebzig"
    " achtzig neunzig",
    "it": "zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici"
    " quattordici quindici sedici diciassette diciotto diciannove venti trenta quaranta cinquanta"
    " sessanta settanta ottanta novanta",
}
_VALUES = {
    language: dict(zip(listing.split(), [*range(20), *range(20, 100, 10)], strict=True))
    for language, listing in _SPELLED.items()
}
_SCALES = {
    **dict.fromkeys(("dozen", "dutzend"), 12),
    **dict.fromkeys(("hundred", "hundert", "cento"), 100),
    **dict.fromkeys(("thousand", "tausend", "mille", "mila"), 10**3),
    **dict.fromkeys(("million", "millionen", "milione", "milioni"), 10**6),
    **dict.fromkeys(("billion", "bn", "milliarde", "milliarden", "miliardo", "miliardi"), 10**9),
}
_BOUNDS = {
    ">=": "at least|no less than|mindestens|almeno",
    "<=": "at most|up to|no more than|höchstens|bis zu|al massimo|fino a",
    ">": "more than|over|above|mehr als|über|più di|oltre",
    "<": "less than|fewer than|under|below|weniger als|unter|meno di",
    "~": "about|around|roughly|approximately|nearly|almost|etwa|rund|ungefähr|fast|circa|quasi",
}
_ROUGHLY = 0.15


@dataclass(frozen=True)
class Number:
    value: float
    bound: str
    """One of =, >, >=, <, <= and ~."""
    words: tuple[Token, ...]
    qualifier: tuple[Token, ...]
    """The words that give the bound."""
    counted: Token

    @property
    def range(self) -> tuple[float, float]:
        value = self.value
        return {
            "=": (value, value),
            "~": (value * (1 - _ROUGHLY), value * (1 + _ROUGHLY)),
            ">": (math.nextafter(value, math.inf), math.inf),
            ">=": (value, math.inf),
            "<": (-math.inf, math.nextafter(value, -math.inf)),
            "<=": (-math.inf, value),
        }[self.bound]

    def implies(self, other: "Number") -> bool:
        # Reports drop "about" and "at least" freely.
        if self.value == other.value and other.bound == "=" and self.bound in ("~", ">="):
            return True
        return other.range[0] <= self.range[0] and self.range[1] <= other.range[1]

    def excludes(self, other: "Number") -> bool:
        return self.range[1] < other.range[0] or other.range[1] < self.range[0]

    def __str__(self) -> str:
        return " ".join(word.text for word in (*self.qualifier, *self.words))


@lru_cache(maxsize=4096)
def numbers(analysis: Analysis) -> list[Number]:
    found: list[tuple[float, list[Token]]] = []
    for word in analysis.words:
        value = _value(word, analysis.language)
        before, span = found[-1] if found else (0.0, [])
        gap = analysis.tokens[span[-1].at + 1 : word.at] if span else None
        follows = gap is not None and all(token.text == "-" for token in gap)
        if follows and word.lower in _SCALES:
            found[-1] = before * _SCALES[word.lower], [*span, word]
        elif follows and value and word.text.isalpha() and value < before and before % 10 == 0:
            found[-1] = before + value, [*span, word]
        elif value is not None or word.lower in _SCALES:
            found.append((_SCALES[word.lower] if value is None else value, [word]))
    return [_number(analysis, round(value, 6), span) for value, span in found]


def _value(word: Token, language: str) -> float | None:
    if word.lower in _VALUES[language]:
        # "Sei" is also "you are", and "one" a pronoun.
        is_other_word = word.pos in ("VERB", "AUX", "PRON") or word.lower + word.pos == "oneNOUN"
        return None if is_other_word else _VALUES[language][word.lower]
    group, point = (",", ".") if language == "en" else (".", ",")
    digits = re.sub(rf"{re.escape(group)}(?=\d{{3}}(?!\d))", "", word.text).replace(point, ".")
    return float(digits) if re.fullmatch(r"\d{1,18}(\.\d+)?", digits) else None


def _number(analysis: Analysis, value: float, span: list[Token]) -> Number:
    before = [t for t in analysis.tokens[max(0, span[0].at - 4) : span[0].at] if t.is_word]
    phrase = " ".join(word.lower for word in before)
    above = span[-1].ancestors()
    counted = next((up for up in above if up.is_content and up not in span), span[-1])
    following = analysis.tokens[span[-1].at + 1 : span[-1].at + 2]
    counted = next((word for word in following if word.pos in NOUNS), counted)
    for bound, wordings in _BOUNDS.items():
        if match := re.search(rf"\b({wordings})$", phrase):
            return Number(
                value, bound, tuple(span), tuple(before[-len(match[0].split()) :]), counted
            )
    return Number(value, "=", tuple(span), (), counted)
