"""The pairs that are judged inside each theme, and among the statements that are under none."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import partial

import numpy as np

from entailgraph.graph.candidates import likeliest
from entailgraph.graph.model import Edge, Link, Node
from entailgraph.graph.ordering import order_by_theme
from entailgraph.graph.scorer import PairScorer, estimated_pairs
from entailgraph.graph.statements import Lattices, Wording
from entailgraph.models.meanings import Meanings
from entailgraph.runtime.arrays import Indices
from entailgraph.runtime.progress import stage

_READS = 1200
_READS_A_STATEMENT = 0.03
# A small file spreads these pairs over its statements.
_PAIRS = 3000
_MOST_TEXTS, _MOST_HYPOTHESES = 5120, 2000
# A theme's statements all share a subject, which the estimate rewards. Edges that pass by less
# than this are mostly false there.
_MARGIN = 0.5
_ALL_MEET, _FEW, _MOST_WORDS = 100, 1500, 10

_Search = tuple[Indices, Meanings, Indices, Indices]
"""Some statements' places and their meanings, and which of them are texts and hypotheses."""


def link_inside(
    lattices: Lattices, homes: Sequence[Set[int]], language: str, scorer: PairScorer
) -> tuple[dict[str, Node], list[Edge]]:
    """Order the wordings. `homes` has the themes that count all of a wording's mentions.

    No edge leads into a theme from outside it, so no edge changes a theme's count.
    """
    is_small = len(homes) <= _FEW
    compared = [at for at, one in enumerate(lattices.wordings) if _is_compared(one, is_small)]
    compared = compared or [0]
    chosen = [lattices.wordings[at] for at in compared]
    meanings = scorer.meanings([one.text for one in chosen])
    rows = np.full(len(homes), -1)
    rows[compared] = range(len(compared))
    steps = rows[np.vstack([lattices.steps, lattices.steps[:, ::-1]])]
    fixed = set(map(tuple, steps[steps.min(1) >= 0].tolist()))
    verdicts = _judged(chosen, [homes[at] for at in compared], fixed, meanings, scorer)
    judged = {(compared[a], compared[b]): odds for (a, b), odds in verdicts.items()}
    # A step inside a lattice borrows the meaning of one that was compared.
    is_lent = (steps[:, 0] >= 0) & (steps[:, 1] < 0)
    np.maximum.at(rows, lattices.steps[:, ::-1].T.ravel()[is_lent], steps[is_lent, 0])
    return order_by_theme(
        lattices, homes, judged, lambda at: meanings[rows[at].clip(0)], language, scorer.executor
    )


def _is_compared(wording: Wording, is_small: bool) -> bool:
    """The others are linked through their lattices, or sit directly under their themes."""
    if len(wording.mentions) > 1:
        return True
    if is_small:
        return wording.is_whole or wording.is_base
    return wording.is_base and wording.key.count(" ") < _MOST_WORDS


def _judged(
    wordings: Sequence[Wording],
    homes: Sequence[Set[int]],
    fixed: Set[Link],
    meanings: Meanings,
    scorer: PairScorer,
) -> dict[Link, float]:
    """Likely edges between statements that many people make are read first."""
    search, stakes = partial(_candidates, max(2, _PAIRS // len(wordings))), {}
    with stage("Choosing pairs"):
        for found in scorer.executor.map(search, _searches(wordings, homes, meanings)):
            for a, b, cosine in found:
                first, second = wordings[a], wordings[b]
                # Alone, "too expensive" says nothing about tickets or any other thing.
                is_named = first.nouns or not second.nouns
                if is_named and homes[a] >= homes[b] and (a, b) not in fixed:
                    stakes[a, b] = math.log(len(first.mentions) * len(second.mentions)) + 8 * cosine
    links = sorted(sorted(stakes), key=stakes.__getitem__, reverse=True)
    texts, languages = [one.text for one in wordings], [one.language for one in wordings]
    pairs = estimated_pairs(texts, languages, meanings, links)
    pairs = scorer.affordable(pairs, _READS + int(_READS_A_STATEMENT * len(wordings)))
    margin = _MARGIN * scorer.is_feedback
    return {link: odds - margin for link, odds in scorer.judge_links(pairs).items()}


def _searches(
    wordings: Sequence[Wording], homes: Sequence[Set[int]], meanings: Meanings
) -> Iterator[_Search]:
    groups: dict[tuple[str, int], list[int]] = defaultdict(list)
    for at, (wording, themes) in enumerate(zip(wordings, homes, strict=True)):
        # In a small file every statement meets all others on its side.
        for theme in themes if themes and len(wordings) > _ALL_MEET else [-1]:
            groups[wording.side, theme].append(at)
    for group in groups.values():
        popular = sorted(group, key=lambda at: -wordings[at].appeal)[:_MOST_HYPOTHESES]
        for start in range(0, len(group), _MOST_TEXTS):
            places = np.union1d(texts := group[start : start + _MOST_TEXTS], popular)
            yield places, meanings[places], places.searchsorted(texts), places.searchsorted(popular)


def _candidates(count: int, search: _Search) -> list[tuple[int, int, float]]:
    """Likely pairs with their cosines. One that is likely backwards too is there both ways."""
    places, meanings, texts, hypotheses = search
    links = np.array(list(likeliest(meanings, texts, hypotheses, count)), np.intp).reshape(-1, 2)
    is_mutual = meanings[links[:, 1]].paired(meanings[links[:, 0]]) > 0
    links = np.vstack([links, links[is_mutual, ::-1]])
    cosines = np.einsum("ij,ij->i", *meanings.vectors[links.T])
    return list(zip(*places[links.T].tolist(), cosines.tolist(), strict=True))
