"""The points that interactions make: their fragments, less the small talk around them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from entailgraph.language.fragment import Fragment, Statement
from entailgraph.language.tables import TABLES
from entailgraph.models import pipelines
from entailgraph.models.embedding import SHIPPED_ENCODER, embed
from entailgraph.models.profiles import KINDS
from entailgraph.workshop import Item, Workshop

# Raise it when the rules change, so that projects parse their texts again.
_RULES_VERSION = 9
_LEAST_POINT = 0.6
_SURE_COURTESY = 0.8


def find_points(
    texts: Sequence[str],
    languages: Sequence[str],
    workshop: Workshop,
    encoder: Path = SHIPPED_ENCODER,
) -> list[list[Fragment]]:
    """Each text's complaints, requests and praise. A text with none keeps its other remarks."""
    parsers = tuple(pipelines.chosen_name(language) for language in TABLES)
    parsed = workshop.run(_Parse(parsers), list(zip(languages, texts, strict=True)), chunk=256)
    fragments = [[_decoded(entry) for entry in json.loads(stored)] for stored in parsed]
    profiles = embed([one.text for several in fragments for one in several], workshop, encoder)
    shares = (dict(zip(KINDS, row, strict=True)) for row in profiles.kinds.tolist())
    return [_chosen([(one, next(shares)) for one in several]) for several in fragments]


def _chosen(candidates: list[tuple[Fragment, dict[str, float]]]) -> list[Fragment]:
    points = [
        replace(fragment, kind=max(("complaint", "praise"), key=shares.__getitem__))
        for fragment, shares in candidates
        if shares["complaint"] + shares["praise"] >= _LEAST_POINT
    ]
    return points or [
        replace(fragment, kind=max(shares, key=shares.__getitem__))
        for fragment, shares in candidates
        if shares["courtesy"] < _SURE_COURTESY
    ]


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
        (one.text, sorted(one.kept), one.form, sorted(one.terms), one.has_noun)
        for one in fragment.statements
    ]
    return [fragment.spans, fragment.modifiers, statements, fragment.language]


def _decoded(entry: list[Any]) -> Fragment:
    spans, modifiers, statements, language = entry
    return Fragment(
        spans=tuple(map(tuple, spans)),
        modifiers=tuple(tuple(map(tuple, modifier)) for modifier in modifiers),
        statements=tuple(
            Statement(text, frozenset(kept), form, frozenset(terms), has_noun)
            for text, kept, form, terms, has_noun in statements
        ),
        language=language,
    )
