"""Finds each relation's patterns in labelled questions, by evolutionary search.

A pattern is a subsequence of one question's words. Its fitness is the F1, over all the questions,
of the relation's patterns so far together with it.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from entailgraph.engines.evolution import cheapest_subset
from entailgraph.runtime.arrays import Floats, Indices
from entailgraph.runtime.progress import stage

Pattern = tuple[str, ...]
Mined = dict[Pattern, float]
"""A relation's patterns, each with the share of its questions that have the relation."""

_SEEDS_A_RELATION = 12
_MOST_WORDS = 24
_GENERATIONS = 4
# F1 alone would let "the" stand for any common relation.
_LEAST_PRECISION = 0.65
_FOLDS = 3
# Of two patterns that find the same questions, the shorter is likelier to find new ones.
_COST_OF_A_WORD = 1e-5


class SubsequenceIndex:
    """Questions as words, searchable for subsequences."""

    def __init__(self, questions: Sequence[Sequence[str]]) -> None:
        self.words = questions
        self._width = 1 + max(map(len, questions), default=0)
        places: dict[str, list[int]] = {}
        for row, words in enumerate(questions):
            for at, word in enumerate(words, 1):
                places.setdefault(word, []).append(row * self._width + at)
        self._places = {word: np.array(found) for word, found in places.items()}
        self._ends = lru_cache(maxsize=20_000)(self._find_ends)

    def containing(self, pattern: Pattern) -> Indices:
        return self._ends(pattern) // self._width

    def _find_ends(self, pattern: Pattern) -> Indices:
        """Where the pattern's earliest occurrence ends, in each question that has one."""
        if not pattern:
            return np.arange(len(self.words)) * self._width
        before = self._ends(pattern[:-1])
        if (places := self._places.get(pattern[-1])) is None or not len(before):
            return before[:0]
        following = places[np.searchsorted(places, before, side="right").clip(max=len(places) - 1)]
        is_found = (following > before) & (following // self._width == before // self._width)
        ends: Indices = following[is_found]
        return ends


def mine(questions: SubsequenceIndex, labels: Floats) -> list[Mined]:
    """The patterns of each column of `labels`."""
    found = []
    with stage("Searching for patterns", labels.shape[1]) as advance:
        for column in labels.T:
            found.append(_cover(questions, column > 0))
            advance(1)
    return found


def precisions(questions: SubsequenceIndex, mined: Sequence[Mined]) -> Floats:
    """Questions × relations: the precision of the best pattern that each question contains."""
    found = np.zeros((len(questions.words), len(mined)), dtype=np.float32)
    for column, patterns in enumerate(mined):
        for pattern, precision in patterns.items():
            rows = questions.containing(pattern)
            found[rows, column] = np.maximum(found[rows, column], precision)
    return found


def held_out_precisions(questions: SubsequenceIndex, labels: Floats) -> Floats:
    """The same, by patterns from other questions. A question's own would flatter the search."""
    found = np.zeros_like(labels)
    for fold in range(_FOLDS):
        is_held = np.arange(len(labels)) % _FOLDS == fold
        mined = mine(SubsequenceIndex(list(compress(questions.words, ~is_held))), labels[~is_held])
        found[is_held] = precisions(
            SubsequenceIndex(list(compress(questions.words, is_held))), mined
        )
    return found


def _cover(questions: SubsequenceIndex, is_right: NDArray[np.bool_]) -> Mined:
    """Each search starts from a question that the patterns so far miss."""
    patterns: Mined = {}
    is_found = np.zeros_like(is_right)
    wanted, found, hits = int(is_right.sum()), 0, 0

    def f1_with(pattern: Pattern) -> float:
        rows = questions.containing(pattern)
        if is_right[rows].sum() < _LEAST_PRECISION * len(rows):
            return 0.0
        new = rows[~is_found[rows]]
        return 2 * (hits + int(is_right[new].sum())) / (wanted + found + len(new))

    def evolve(words: Sequence[str]) -> Pattern:
        def cost(kept: tuple[bool, ...]) -> float:
            pattern = tuple(compress(words, kept))
            return _COST_OF_A_WORD * len(pattern) - f1_with(pattern) if pattern else 1.0

        places = range(len(words))
        runs = [[0 <= at - start < size for at in places] for size in (1, 2) for start in places]
        starts = sorted(runs, key=lambda run: cost(tuple(run)))[:8]
        kept = cheapest_subset(
            cost, len(words), starts=starts, population=12, generations=_GENERATIONS
        )
        return tuple(compress(words, kept))

    searches = 0
    for seed in np.random.default_rng(0).permutation(np.flatnonzero(is_right)).tolist():
        if is_found[seed] or not questions.words[seed]:
            continue
        pattern = evolve(questions.words[seed][:_MOST_WORDS])
        rows = questions.containing(pattern)
        # A pattern that finds only its own question has learned that question by heart.
        is_general = is_right[rows].sum() > 1 or wanted == 1
        if pattern and is_general and f1_with(pattern) > 2 * hits / (wanted + found):
            patterns[pattern] = round(float(is_right[rows].sum()) / (len(rows) + 1), 3)
            is_found[rows] = True
            found, hits = int(is_found.sum()), int((is_found & is_right).sum())
        if (searches := searches + 1) == _SEEDS_A_RELATION:
            break
    return patterns
