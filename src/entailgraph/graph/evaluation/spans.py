"""Scores fragments and modifiers against gold ones, token by token."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from entailgraph.engines.evaluation.scores import Scores
from entailgraph.graph.evaluation.gold import Annotated
from entailgraph.language.detect import supported_languages
from entailgraph.language.fragment import Span
from entailgraph.language.points import find_points
from entailgraph.runtime.executor import Executor

_Tokens = set[tuple[int, int]]


def score_spans(gold: Sequence[Annotated], language: str | None) -> dict[str, Scores]:
    """Gold fragments are complaints and requests only, so they are also scored without praise."""
    texts = [one.text for one in gold]
    points = find_points(texts, supported_languages(texts, language), Executor())
    found: dict[str, _Tokens] = defaultdict(set)
    wanted: dict[str, _Tokens] = defaultdict(set)
    for at, (one, fragments) in enumerate(zip(gold, points, strict=True)):
        if one.fragments is not None:
            complaints = [fragment for fragment in fragments if fragment.kind != "praise"]
            for name, some in (("fragments", fragments), ("fragments without praise", complaints)):
                found[name] |= _tokens(at, one.text, (s for f in some for s in f.spans))
                wanted[name] |= _tokens(at, one.text, one.fragments)
        if scope := _tokens(at, one.text, one.modifier_scope):
            modifiers = (s for f in fragments for modifier in f.modifiers for s in modifier)
            found["modifiers"] |= _tokens(at, one.text, modifiers) & scope
            wanted["modifiers"] |= _tokens(at, one.text, one.modifiers)
    return {name: Scores.of(found[name], wanted[name]) for name in sorted(wanted)}


def _tokens(interaction: int, text: str, spans: Iterable[Span]) -> _Tokens:
    covered = {place for start, end in spans for place in range(start, end)}
    return {(interaction, m.start()) for m in re.finditer(r"\w+", text) if m.start() in covered}
