"""A fragment, and the statements that it makes as its modifiers are left out."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations, pairwise

from entailgraph.language.analysis import NOUNS, Token, in_order
from entailgraph.language.form import form, terms
from entailgraph.language.sentences import TidiedText
from entailgraph.language.stemming import stem
from entailgraph.language.tables import LanguageTable

Span = tuple[int, int]
SIDES = ("complaint", "praise", "remark")

# Up to four modifiers give every combination. More give a number that grows linearly.
_FULL_LATTICE = 4
_MOST_MODIFIERS = 10


@dataclass(frozen=True)
class Statement:
    """One wording of a fragment. It entails the wordings that keep a subset of its modifiers."""

    text: str
    kept: frozenset[int]
    form: float
    """From 0 to 1: how well it reads alone, as a heading."""
    terms: frozenset[str]
    """The stems of its content words."""
    nouns: frozenset[str]
    """The stems of its nouns."""


@dataclass(frozen=True)
class Fragment:
    """The part of an interaction that makes one point.

    Spans are [start, end) in code points of the interaction. The statements run from the whole
    fragment to the base statement. `kind` is one of `models.meanings.KINDS`.
    """

    spans: tuple[Span, ...]
    modifiers: tuple[tuple[Span, ...], ...]
    statements: tuple[Statement, ...]
    language: str
    sentence: str = ""
    """The sentence that it was cut from, tidied."""
    kind: str = ""
    chances: tuple[float, ...] = ()
    """How likely it is to be on each of `SIDES`."""

    @property
    def text(self) -> str:
        return self.statements[0].text

    @property
    def side(self) -> str:
        return side_of(self.kind)

    @property
    def base(self) -> str:
        return self.statements[-1].text


def side_of(kind: str) -> str:
    """complaint, praise or remark."""
    return {"complaint": kind, "venting": "complaint", "praise": kind}.get(kind, "remark")


def make_fragment(
    point: list[Token],
    modifiers: list[set[Token]],
    sentence: TidiedText,
    table: LanguageTable,
    is_question: bool,
) -> Fragment:
    modifiers = modifiers[:_MOST_MODIFIERS]
    statements: dict[str, Statement] = {}
    for kept in _choices(modifiers):
        dropped = set().union(*(words for at, words in enumerate(modifiers) if at not in kept))
        words = [word for word in point if word not in dropped]
        text = _worded(words, table) + "?" * is_question
        statement = Statement(
            text,
            kept,
            form(words, table, is_question),
            terms(words, table),
            frozenset(stem(word.text, table.code) for word in words if word.pos in NOUNS),
        )
        statements.setdefault(text, statement)
    return Fragment(
        spans=_spans(point, sentence),
        modifiers=tuple(_spans(words, sentence) for words in modifiers),
        statements=tuple(statements.values()),
        language=table.code,
        sentence=sentence.text,
    )


def _choices(modifiers: list[set[Token]]) -> list[frozenset[int]]:
    """Which modifiers each statement keeps, most first. An inner one needs the one around it."""
    count = len(modifiers)
    sizes = range(count + 1) if count <= _FULL_LATTICE else (0, 1, count - 1, count)
    choices = {
        frozenset(
            at
            for at in chosen
            if all(outer in chosen for outer in range(count) if modifiers[at] < modifiers[outer])
        )
        for size in sizes
        for chosen in combinations(range(count), size)
    }
    return sorted(choices, key=lambda kept: (-len(kept), sorted(kept)))


def _spans(words: Collection[Token], sentence: TidiedText) -> tuple[Span, ...]:
    spans: list[Span] = []
    places = {word.at for word in words}
    for word in in_order(words):
        start, end = sentence.span(word.offset, word.offset + len(word.text))
        if spans and (word.at - 1 in places or start < spans[-1][1]):
            start = spans.pop()[0]
        spans.append((start, end))
    return tuple(spans)


def _worded(words: list[Token], table: LanguageTable) -> str:
    if table.code == "de":
        words = _verb_second(words)
    if table.code == "it":
        words = _negation_first(words)
    text = ""
    for before, word in zip([None, *words], words, strict=False):
        is_adjacent = before is not None and word.at == before.at + 1
        is_glued = word.text in (",", ")", "n't") or text.endswith(("(", "l'"))
        is_glued = is_glued or word.text.startswith("'")
        if before and not is_adjacent and before.text in ("a", "an") and table.code == "en":
            text = text.removesuffix(before.text) + ("an" if word.lower[0] in "aeiou" else "a")
        has_space = word.space_before if is_adjacent else not is_glued
        text += " " * has_space + _agreeing(word, words, table)
    text = re.sub(r"\s*,(\s*,)*", ",", text).strip(" ,:-")
    return text[:1].upper() + text[1:]


def _agreeing(word: Token, words: list[Token], table: LanguageTable) -> str:
    """The verb in the singular, where "food and drink are" has become "food are"."""
    if word.lower not in table.singulars or not word.is_finite:
        return word.text
    verb = word.parent if word.role == "auxiliary" else word
    for subject in verb.having("subject"):
        members = [subject, *subject.having("conjunct")]
        left = [member for member in members if member in words]
        if len(members) > 1 and len(left) == 1 and "Number=Sing" in left[0].features:
            return table.singulars[word.lower]
    return word.text


def _verb_second(words: list[Token]) -> list[Token]:
    """A German statement that lost its first phrase puts its subject there."""
    verb = words[0]
    if not verb.is_finite or verb.at == 0:
        return words
    subject = set().union(*(word.subtree() for word in verb.having("subject")))
    return sorted(words, key=lambda word: word not in subject)


def _negation_first(words: list[Token]) -> list[Token]:
    """The second half of "è caro e non buono" reads "non è buono"."""
    for at, (verb, word) in enumerate(pairwise(words)):
        if verb.role == "auxiliary" and word.lower == "non" and word.at > verb.at + 1:
            return [*words[:at], word, verb, *words[at + 2 :]]
    return words
