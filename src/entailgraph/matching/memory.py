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
from entailgraph.models.profiles import Floats, Indices

_WORD_SHARES = (0.1, 0.5, 0.85)
_RIDGE = 0.12
_TEXTS_TO_CHOOSE_ON = 1500
_LEAST_TO_CHOOSE_ON = 100
# Solving is cubic, so more texts than this are dealt into parts whose scores are averaged.
_TEXTS_A_PART = 12_000


@dataclass(frozen=True)
class Recall:
    """For each text: its score for every label, and its likeness to the nearest stored text."""

    scores: Floats
    familiarity: Floats

    def __getitem__(self, rows: Indices) -> "Recall":
        return Recall(self.scores[rows], self.familiarity[rows])


@dataclass(frozen=True)
class Memory:
    """`word_share` is how far likeness rests on words, and not on meaning.

    A higher `curve` favours the nearest texts. Near 0, each word votes alone, which suits texts
    that combine several labels.
    """

    space: Space
    points: Points
    votes: Floats
    word_share: float
    curve: float

    @classmethod
    def fit(
        cls, counts: Sparse, vectors: Floats, labels: Floats, *, curve: float
    ) -> "tuple[Memory, Recall, Recall]":
        """The memory, and how it would recall each text without that text, and without its label.

        The last is for texts with one label: it shows what a text about something new looks like.
        """
        space = Space.around(counts, vectors)
        points = space.place(counts, vectors)
        order = np.random.default_rng(0).permutation(len(points))
        sample = order[:_TEXTS_TO_CHOOSE_ON]
        share = _best_share(points[sample], labels[sample], curve)
        votes = np.empty_like(labels)
        new, unknown = (Recall(np.zeros_like(labels), np.zeros_like(labels[:, 0])) for _ in "ab")
        parts = np.array_split(order, 1 + (len(order) - 1) // _TEXTS_A_PART)
        for part in parts:
            some, first = points[part], labels[part].argmax(1)
            groups = [np.flatnonzero(first == label) for label in np.unique(first)]
            kernel = _kernel(products(some.words, some.words.T.tocsr()), some, some, share, curve)
            np.fill_diagonal(kernel, 0)
            new.familiarity[part] = kernel.max(1)
            for group in groups:
                unknown.familiarity[part[group]] = (kernel[group] * (first != first[group[0]])).max(
                    1
                )
            inverse = _inverse(kernel)
            votes[part] = solved = inverse @ labels[part]
            new.scores[part] = labels[part] - solved / inverse.diagonal()[:, None]
            for group in groups:
                missed = linalg.solve(inverse[np.ix_(group, group)], solved[group], assume_a="pos")
                unknown.scores[part[group]] = labels[part[group]] - missed
        votes /= len(parts)
        return cls(space, points, votes, share, curve), new, unknown

    def recall(self, points: Points) -> Recall:
        """Scores are near 1 for a label that fits, and near 0 when nothing stored is alike."""
        kernel = _kernel(
            products(points.words, self._by_gram), points, self.points, self.word_share, self.curve
        )
        return Recall(kernel @ self.votes, kernel.max(1))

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
            "kernel": np.array([self.word_share, self.curve]),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Memory":
        words = unpacked("words", arrays)
        rarity = np.full(words.shape[1], arrays["rarity"][-1], dtype=np.float32)
        rarity[np.unique(words.indices)] = arrays["rarity"][:-1]
        space, points = Space(rarity, arrays["centre"]), Points(words, arrays["vectors"])
        return cls(space, points, arrays["votes"], *arrays["kernel"].tolist())


def _kernel(
    by_words: Floats, rows: Points, columns: Points, word_share: float, curve: float
) -> Floats:
    """1 for the same text and 0 for unrelated ones. It overwrites `by_words`, which is large."""
    by_words *= curve * word_share
    by_words += (curve * (1 - word_share) * rows.vectors) @ columns.vectors.T
    np.expm1(by_words, out=by_words)
    by_words /= np.expm1(curve)
    return by_words


def _inverse(kernel: Floats) -> Floats:
    np.fill_diagonal(kernel, 1 + _RIDGE)
    inverse: Floats = linalg.inv(kernel, overwrite_a=True, check_finite=False, assume_a="pos")
    return inverse


def _best_share(points: Points, labels: Floats, curve: float) -> float:
    """Error codes and product names call for words; free paraphrase calls for meaning."""
    if len(points) < _LEAST_TO_CHOOSE_ON or labels.sum() < 3 * labels.any(0).sum():
        return _WORD_SHARES[1]
    by_words = products(points.words, points.words.T.tocsr())

    def separation(share: float) -> float:
        inverse = _inverse(_kernel(by_words.copy(), points, points, share, curve))
        scores = labels - inverse @ labels / inverse.diagonal()[:, None]
        worst_right = np.where(labels > 0, scores, 1.0).min(1)
        best_wrong = np.where(labels > 0, 0.0, scores).max(1)
        return float(np.tanh((worst_right - best_wrong) / (3 * scores.std() + 1e-6)).mean())

    return max(_WORD_SHARES, key=separation)
