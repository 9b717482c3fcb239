"""The points that interactions make: their fragments, less the small talk around them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from entailgraph.language.fragment import Fragment, Statement
from entailgraph.language.leads import without_headings
from entailgraph.language.sides import with_sides
from entailgraph.language.tables import TABLES
from entailgraph.models import pipelines
from entailgraph.runtime.executor import Executor, Item

# Raise it when the rules change, so that projects parse their texts again.
_RULES_VERSION = 15


@dataclass(frozen=True)
class Comment:
    """A text, with what else shows its side."""

    text: str
    language: str
    rating: float | None = None
    questions: Sequence[tuple[int, str]] = ()
    """Each question that it answers, with the place where the answer starts."""


def find_points(
    texts: Sequence[str], languages: Sequence[str], executor: Executor
) -> list[list[Fragment]]:
    messages = [Comment(*pair) for pair in zip(texts, languages, strict=True)]
    return [points_among(some) for some in find_fragments(messages, executor)]


def points_among(fragments: Sequence[Fragment]) -> list[Fragment]:
    """A text's complaints, requests and praise. A text with none keeps its other remarks."""
    return [one for one in fragments if one.kind in ("complaint", "praise")] or list(fragments)


def find_fragments(
    messages: Sequence[Comment], executor: Executor, *, is_high_best: bool | None = None
) -> list[list[Fragment]]:
    """All that each message says, each fragment with its side. Non-answers say nothing."""
    texts, leads = without_headings(
        [one.text for one in messages], [one.questions for one in messages], executor
    )
    parsers = tuple(pipelines.chosen_name(language) for language in TABLES)
    items = [(one.language, text) for one, text in zip(messages, texts, strict=True)]
    parsed = executor.run(_Parse(parsers), items, chunk=256)
    fragments = [[_decoded(entry) for entry in json.loads(stored)] for stored in parsed]
    ratings = [one.rating for one in messages]
    return with_sides(fragments, leads, ratings, executor, is_high_best=is_high_best)


@dataclass(frozen=True)
class _Parse:
    parsers: tuple[str, ...]
    description: str = "Parsing"

    @property
    def identity(self) -> str:
        return f"parse {_RULES_VERSION} {self.parsers}"

    def __call__(self, items: Sequence[Item]) -> list[bytes]:
        from entailgraph.language.splitter import split_texts

        results: dict[Item, bytes] = {}
        for language, grouped in groupby(sorted(items), key=lambda item: item[0]):
            group = list(grouped)
            found = split_texts([text for _, text in group], TABLES[language])
            for item, fragments in zip(group, found, strict=True):
                results[item] = json.dumps([_encoded(one) for one in fragments]).encode()
        return [results[item] for item in items]


def _encoded(fragment: Fragment) -> list[object]:
    statements = [
        (one.text, sorted(one.kept), one.form, sorted(one.terms), sorted(one.nouns))
        for one in fragment.statements
    ]
    return [fragment.spans, fragment.modifiers, statements, fragment.language, fragment.sentence]


def _decoded(entry: list[Any]) -> Fragment:
    spans, modifiers, statements, language, sentence = entry
    return Fragment(
        spans=tuple(map(tuple, spans)),
        modifiers=tuple(tuple(map(tuple, modifier)) for modifier in modifiers),
        statements=tuple(
            Statement(text, frozenset(kept), form, frozenset(terms), frozenset(nouns))
            for text, kept, form, terms, nouns in statements
        ),
        language=language,
        sentence=sentence,
    )
