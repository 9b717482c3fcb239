"""Puts specific themes under general ones, whose members then include theirs."""

from collections.abc import Sequence
from dataclasses import replace
from graphlib import TopologicalSorter
from itertools import permutations

import numpy as np

from entailgraph.graph.model import Link
from entailgraph.models.meanings import meanings_of
from entailgraph.runtime.executor import Executor
from entailgraph.themes.corpus import Corpus
from entailgraph.themes.counting import Tally

# A specific theme has this share of its members in the general one, and at most this size.
INSIDE, _SMALLER = 0.8, 0.75


def nest(
    tallies: Sequence[Tally], corpus: Corpus, executor: Executor
) -> tuple[list[Tally], dict[Link, float]]:
    """The tallies, and for each step from a specific theme to a general one, the share of its
    members that the general one had counted by itself. A codebook's themes nest as it says."""
    themes = [tally.theme for tally in tallies]
    meanings = meanings_of([theme.statement for theme in themes], executor)
    follows = meanings.against(meanings) > 0
    members = [set(np.flatnonzero(tally.members).tolist()) for tally in tallies]
    steps: dict[Link, float] = {}
    for lower, upper in permutations(range(len(themes)), 2):
        specific, general = themes[lower], themes[upper]
        if specific.kind != general.kind or specific.code or general.code or not members[lower]:
            continue
        share = len(members[lower] & members[upper]) / len(members[lower])
        is_part = share >= INSIDE and len(members[lower]) <= _SMALLER * len(members[upper])
        # Where customers wrote the label, the general theme's count has already judged it.
        is_said = len(corpus.saying(specific.statement, specific.kind)) > 0
        if (is_part and follows[lower, upper]) or (is_said and members[lower] < members[upper]):
            steps[lower, upper] = share
    for lower, specific in enumerate(themes):
        named = [at for at, one in enumerate(themes) if one.code == specific.parent]
        # A parent that is a bare subject is two themes, and takes each side's children.
        same_side = [at for at in named if themes[at].kind == specific.kind]
        steps |= {(lower, upper): 1.0 for upper in same_side or named[: len(named) == 1]}
    nested = list(tallies)
    for lower in _specific_first(len(themes), steps):
        for upper in (upper for source, upper in steps if source == lower):
            odds = np.maximum(nested[upper].odds, nested[lower].odds)
            nested[upper] = replace(nested[upper], odds=odds)
    return nested, steps


def _specific_first(count: int, steps: dict[Link, float]) -> list[int]:
    below = {upper: [a for a, b in steps if b == upper] for upper in range(count)}
    return list(TopologicalSorter(below).static_order())
