"""How strongly labelled texts vouch for each of their labels on a new text.

Kernel ridge regression: it has one exact solution, takes any number of labels a text, and gives
each text's score with that text left out for free. Calibration is fitted on those.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg

from entailgraph.matching.folder import Arrays
from entailgraph.matching.space import Points, Space, Sparse, packed, products, unpacked
from entailgraph.models.profiles import Floats

_WORD_SHARES = (0.1, 0.5, 0.85)
_CURVE = 0.7
_RIDGE = 0.12
_TEXTS_TO_CHOOSE_ON = 1500
_LEAST_TO_CHOOSE_ON = 100
# Solving is cubic, so more texts than this are dealt into parts whose scores are averaged.
_TEXTS_A_PART = 12_000


@dataclass(frozen=True)
class Memory:
    """`word_share` is how far likeness rests on words, and not on meaning."""

    space: Space
    points: Points
    votes: Floats
    word_share: float

    @classmethod
    def fit(cls, counts: Sparse, vectors: Floats, labels: Floats) -> "tuple[Memory, Floats]":
        """The memory, and each text's scores as if it had not been among the texts."""
        space = Space.around(counts, vectors)
        points = space.place(counts, vectors)
        order = np.random.default_rng(0).permutation(len(points))
        sample = order[:_TEXTS_TO_CHOOSE_ON]
        share = _best_share(points[sample], labels[sample])
        votes, held_out = np.empty_like(labels), np.empty_like(labels)
        parts = np.array_split(order, 1 + (len(order) - 1) // _TEXTS_A_PART)
        for part in parts:
            some = points[part]
            kernel = _kernel(products(some.words, some.words.T.tocsr()), some, some, share)
            votes[part], held_out[part] = _solve(kernel, labels[part])
        return cls(space, points, votes / len(parts), share), held_out

    def scores(self, points: Points) -> Floats:
        """Near 1 for a label that fits, and near 0 for all when nothing stored is alike."""
        by_words = products(points.words, self._by_gram)
        return _kernel(by_words, points, self.points, self.word_share) @ self.votes

    @cached_property
    def _by_gram(self) -> Sparse:
        return self.points.words.T.tocsr()

    def arrays(self) -> Arrays:
        seen = np.unique(self.points.words.indices)
        return packed("words", self.points.words) | {
            "vectors": self.points.vectors,
            "rarity": np.append(self.space.rarity[seen], self.space.rarity.max()),
            "centre": self.space.centre,
            "votes": self.votes,
            "word_share": np.array([self.word_share]),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Memory":
        words = unpacked("words", arrays)
        rarity = np.full(words.shape[1], arrays["rarity"][-1], dtype=np.float32)
        rarity[np.unique(words.indices)] = arrays["rarity"][:-1]
        space, points = Space(rarity, arrays["centre"]), Points(words, arrays["vectors"])
        return cls(space, points, arrays["votes"], float(arrays["word_share"][0]))


def _kernel(by_words: Floats, rows: Points, columns: Points, word_share: float) -> Floats:
    """1 for the same text and 0 for unrelated ones. It overwrites `by_words`, which is large."""
    by_words *= _CURVE * word_share
    by_words += (_CURVE * (1 - word_share) * rows.vectors) @ columns.vectors.T
    np.expm1(by_words, out=by_words)
    by_words /= np.expm1(_CURVE)
    return by_words


def _solve(kernel: Floats, labels: Floats) -> tuple[Floats, Floats]:
    kernel[np.diag_indices_from(kernel)] += _RIDGE
    inverse = linalg.inv(kernel, overwrite_a=True, check_finite=False, assume_a="pos")
    votes = inverse @ labels
    return votes, labels - votes / inverse.diagonal()[:, None]


def _best_share(points: Points, labels: Floats) -> float:
    """Error codes and product names call for words; free paraphrase calls for meaning."""
    if len(points) < _LEAST_TO_CHOOSE_ON or labels.sum() < 3 * labels.any(0).sum():
        return _WORD_SHARES[1]
    by_words = products(points.words, points.words.T.tocsr())

    def separation(share: float) -> float:
        _, scores = _solve(_kernel(by_words.copy(), points, points, share), labels)
        worst_right = np.where(labels > 0, scores, 1.0).min(1)
        best_wrong = np.where(labels > 0, 0.0, scores).max(1)
        return float(np.tanh((worst_right - best_wrong) / (3 * scores.std() + 1e-6)).mean())

    return max(_WORD_SHARES, key=separation)
