"""Chooses themes that cover what is said, the largest things first."""

import heapq
from collections.abc import Sequence

import numpy as np

from entailgraph.themes.corpus import Corpus, Mask
from entailgraph.themes.counting import Tally
from entailgraph.themes.proposals import FEW, Proposal
from entailgraph.themes.theme import Theme

LEAST_SHARE = 0.004
# A theme needs this share of members that no earlier one fits as well, by this many log-odds.
NEW_SHARE, BETTER = 0.5, 0.5
# A label whose members average less fits none of them well.
LEAST_ODDS = 0.9
MOST_ALIKE = 0.5
_FEW_ODDS = 2.0
# From fewer people, a point under a chosen theme is a statement there, and no theme of its own.
_SEVERAL = 3


def choose(proposals: Sequence[Proposal], corpus: Corpus, taken: Mask) -> list[Theme]:
    """Each next theme fits most of what is left, weighed by its worth. The fragments `taken` by
    lasting themes are not left. A proposal that repeats earlier ones ends up beneath them."""
    fitted, least = np.where(taken, np.inf, 0), _least(corpus)

    # Among a few rows, a label's sure fit to its own author must not outweigh another voice.
    most_odds = _FEW_ODDS if least == 1 else np.inf

    def is_new(one: Proposal) -> Mask:
        so_far = fitted[one.members]
        if corpus.count(one.members) < _SEVERAL:
            return so_far <= 0
        return (so_far <= 0) | (one.odds > so_far + BETTER)

    def gain(one: Proposal) -> float:
        return float(one.worth * one.odds[is_new(one)].clip(max=most_odds).sum())

    waiting = [
        (-gain(one), at)
        for at, one in enumerate(proposals)
        if one.is_verdict or one.odds.mean() >= LEAST_ODDS
    ]
    heapq.heapify(waiting)
    chosen: list[Theme] = []
    while waiting:
        expected, at = heapq.heappop(waiting)
        one = proposals[at]
        new = one.members[is_new(one)]
        if corpus.count(new) < least or len(new) < NEW_SHARE * len(one.members):
            continue
        if gain(one) < -expected:
            heapq.heappush(waiting, (-gain(one), at))
        else:
            fitted[one.members] = np.maximum(fitted[one.members], one.odds)
            chosen.append(one.theme)
    return chosen


def distinct(new: Sequence[Tally], lasting: Sequence[Tally], corpus: Corpus) -> list[Tally]:
    """The new themes that, once counted, are large enough and no twin of an earlier one."""
    kept = list(lasting)
    for tally in new:
        own = tally.members
        others = (one.members for one in kept if one.theme.kind == tally.theme.kind)
        if corpus.count(own) >= _least(corpus) and all(
            (own & other).sum() <= MOST_ALIKE * (own | other).sum() for other in others
        ):
            kept.append(tally)
    return kept[len(lasting) :]


def _least(corpus: Corpus) -> int:
    interactions = int(corpus.owners[-1]) + 1
    return 1 if interactions <= FEW else max(3, round(LEAST_SHARE * interactions))
