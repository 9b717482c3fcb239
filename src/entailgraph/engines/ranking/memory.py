"""How strongly labelled texts vouch for each of their labels on a new text.

Kernel ridge regression: it has one exact solution, takes any number of labels a text, and gives
each text's score with that text left out for free. The ranker is fitted on those.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg, sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from entailgraph.engines.ranking.features import COLUMNS, Features, count_grams
from entailgraph.engines.ranking.folder import Arrays
from entailgraph.engines.ranking.ranker import Signals
from entailgraph.runtime.arrays import Floats

_WORD_SHARES = (0.1, 0.5, 0.85)
_RIDGE = 0.12
_TEXTS_TO_CHOOSE_ON = 1500
_LEAST_TO_CHOOSE_ON = 100
# Solving is cubic, so more texts than this are dealt into parts whose scores are averaged.
_TEXTS_A_PART = 12_000
# The mean of a few texts is mostly themselves, so it is trusted only as they grow in number.
_TEXTS_FOR_A_CENTRE = 30
_SPARSE_PARTS = ("data", "indices", "indptr")


@dataclass(frozen=True)
class Memory:
    """`word_share` is how far likeness rests on words, and not on meaning.

    A higher `curve` favours the nearest texts. Near 0, each word votes alone, which suits texts
    that combine several labels.
    """

    stored: Features
    centre: Floats
    votes: Floats
    word_share: float
    curve: float

    @classmethod
    def fit(
        cls, texts: Sequence[str], vectors: Floats, labels: Floats, *, curve: float
    ) -> "tuple[Memory, Signals, Signals]":
        """The memory, and how it would recall each text without that text, and without its label.

        The last is for texts with one label: it shows what a text about something new looks like.
        """
        centre = vectors.sum(0) / (len(vectors) + _TEXTS_FOR_A_CENTRE)
        words = TfidfTransformer(sublinear_tf=True).fit_transform(count_grams(texts))
        stored = Features(words, normalize(vectors - centre))
        order = np.random.default_rng(0).permutation(len(texts))
        sample = order[:_TEXTS_TO_CHOOSE_ON]
        share = _best_share(stored[sample], labels[sample], curve)
        votes, new, unknown = (np.empty_like(labels) for _ in range(3))
        nearest, nearest_other = (np.empty_like(labels[:, :1]) for _ in range(2))
        parts = np.array_split(order, 1 + (len(order) - 1) // _TEXTS_A_PART)
        for part in parts:
            some, first = stored[part], labels[part].argmax(1)
            kernel = _kernel(some, some, share, curve)
            np.fill_diagonal(kernel, 0)
            nearest[part, 0] = kernel.max(1)
            nearest_other[part, 0] = kernel.max(1, where=first[:, None] != first, initial=0)
            inverse, solved, new[part] = _solved(kernel, labels[part])
            votes[part] = solved / len(parts)
            for group in (np.flatnonzero(first == label) for label in np.unique(first)):
                missed = linalg.solve(inverse[np.ix_(group, group)], solved[group], assume_a="pos")
                unknown[part[group]] = labels[part[group]] - missed
        return (
            cls(stored, centre, votes, share, curve),
            {"examples": new, "familiarity": nearest},
            {"examples": unknown, "familiarity": nearest_other},
        )

    def features(self, texts: Sequence[str], vectors: Floats) -> Features:
        """Without what is common in the stored texts: frequent n-grams, and the mean vector."""
        words = self._rarity.transform(count_grams(texts))
        return Features(words, normalize(vectors - self.centre))

    def recall(self, new: Features) -> Signals:
        """Each label's score, near 1 if it fits, and the likeness to the nearest stored text."""
        kernel = _kernel(new, self.stored, self.word_share, self.curve)
        return {"examples": kernel @ self.votes, "familiarity": kernel.max(1, keepdims=True)}

    @cached_property
    def _rarity(self) -> TfidfTransformer:
        return TfidfTransformer(sublinear_tf=True).fit(self.stored.words)

    def arrays(self) -> Arrays:
        return {f"words.{part}": getattr(self.stored.words, part) for part in _SPARSE_PARTS} | {
            "vectors": self.stored.vectors,
            "centre": self.centre,
            "votes": self.votes,
            "kernel": np.array([self.word_share, self.curve]),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Memory":
        parts = tuple(arrays[f"words.{part}"] for part in _SPARSE_PARTS)
        words = sparse.csr_matrix(parts, shape=(len(arrays["votes"]), COLUMNS))
        words.check_format()
        stored = Features(words, arrays["vectors"])
        return cls(stored, arrays["centre"], arrays["votes"], *arrays["kernel"].tolist())


def _kernel(rows: Features, columns: Features, word_share: float, curve: float) -> Floats:
    """1 for the same text and 0 for unrelated ones. Worked out in place, since it is large."""
    kernel = columns.shared(curve * word_share * rows.words)
    kernel += (curve * (1 - word_share) * rows.vectors) @ columns.vectors.T
    np.expm1(kernel, out=kernel)
    kernel /= np.expm1(curve)
    return kernel


def _solved(kernel: Floats, labels: Floats) -> tuple[Floats, Floats, Floats]:
    """The inverse, each text's votes, and its scores with itself left out."""
    np.fill_diagonal(kernel, 1 + _RIDGE)
    inverse = linalg.inv(kernel, overwrite_a=True, check_finite=False, assume_a="pos")
    votes = inverse @ labels
    return inverse, votes, labels - votes / inverse.diagonal()[:, None]


def _best_share(texts: Features, labels: Floats, curve: float) -> float:
    """Error codes and product names call for words; free paraphrase calls for meaning."""
    if len(labels) < _LEAST_TO_CHOOSE_ON or labels.sum() < 3 * labels.any(0).sum():
        return _WORD_SHARES[1]

    def separation(share: float) -> float:
        *_, scores = _solved(_kernel(texts, texts, share, curve), labels)
        worst_right = np.where(labels > 0, scores, 1.0).min(1)
        best_wrong = np.where(labels > 0, 0.0, scores).max(1)
        return float(np.tanh((worst_right - best_wrong) / (3 * scores.std() + 1e-6)).mean())

    return max(_WORD_SHARES, key=separation)
