"""Learns from reviewed rows what the counting function gets wrong on this file.

Each theme's log-odds gain a slope, an offset, and a linear term in a fragment's meaning and words.
A row makes a point if any of its fragments does, so nobody has to mark the words.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from entailgraph.runtime.arrays import Floats, Indices
from entailgraph.themes.corpus import Corpus

FOLDS = 4
# How far each kind of weight is expected to move, in log-odds.
SPREADS = {"meaning": 2.0, "words": 2.0, "context": 1.0, "offset": 1.0, "slope": 0.15}
_LOWEST = -9.0


@dataclass(frozen=True)
class Learned:
    odds: Floats
    """Fragments by themes."""
    row_odds: Floats
    """Interactions by themes."""
    unseen_odds: Floats
    """Reviewed interactions by themes, each from a model that was not trained on it."""


def learn(corpus: Corpus, odds: Floats, reviewed: Indices, answers: Floats) -> Learned:
    """`answers` has 1, 0 or NaN for each `reviewed` interaction, in order, and each theme."""
    themes = odds.shape[1]
    features = _features(corpus)
    rows = np.flatnonzero(np.isin(corpus.owners, reviewed))
    starts = np.flatnonzero(np.diff(corpus.owners[rows], prepend=-1))
    odds = odds.clip(_LOWEST)
    # The model for all the answers and one for each fold are fitted side by side.
    folds = np.arange(len(reviewed)) % FOLDS
    hidden = [np.where((folds == fold)[:, None], np.nan, answers) for fold in range(FOLDS)]
    used = np.flatnonzero(abs(features[rows]).sum(0))
    own, base = features[rows][:, used], np.tile(odds[rows], FOLDS + 1)
    weights, slopes = _fitted(own, base, starts, np.hstack([answers, *hidden]))
    fitted = _pooled(base * slopes + own @ weights, starts).reshape(len(reviewed), -1, themes)
    learned = odds * slopes[:themes] + features[:, used] @ weights[:, :themes]
    everyone = np.flatnonzero(np.diff(corpus.owners, prepend=-1))
    return Learned(learned, _pooled(learned, everyone), fitted[np.arange(len(reviewed)), folds + 1])


def _features(corpus: Corpus) -> "sparse.csr_array[np.float32]":
    from sklearn.feature_extraction.text import TfidfTransformer

    vectors = corpus.meanings.vectors
    members = sparse.csr_array((np.ones(len(corpus), "f4"), (corpus.owners, range(len(corpus)))))
    views = {
        "meaning": vectors - vectors.mean(0),
        "words": TfidfTransformer().fit_transform(corpus.words),
        "context": TfidfTransformer(sublinear_tf=True).fit_transform(members @ corpus.words)[
            corpus.owners
        ],
        "offset": np.ones((len(corpus), 1)),
    }
    parts = [sparse.csr_array(view * SPREADS[name]) for name, view in views.items()]
    return sparse.csr_array(sparse.hstack(parts, format="csr", dtype=np.float32))


def _fitted(
    features: "sparse.csr_array[np.float32]", base: Floats, starts: Indices, answers: Floats
) -> tuple[Floats, Floats]:
    """The likeliest weights and slopes. The weights lie in the span of the reviewed fragments,
    which is far smaller than the vocabulary."""
    dense = features.toarray()
    strengths, directions = np.linalg.eigh(dense @ dense.T)
    kept = strengths > 1e-2
    compact = directions[:, kept] * np.sqrt(strengths[kept])
    is_known, truth = np.isfinite(answers), np.nan_to_num(answers)
    sizes = np.diff(starts, append=len(base))

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        values = flat.reshape(-1, base.shape[1]).astype(np.float32)
        odds = base * (1 + SPREADS["slope"] * values[0]) + compact @ values[1:]
        pooled = _pooled(odds, starts)
        errors = np.repeat((expit(pooled) - truth) * is_known, sizes, axis=0)
        errors *= np.exp(odds - np.repeat(pooled, sizes, axis=0))
        slope = SPREADS["slope"] * (errors * base).sum(0)
        surprise = ((np.logaddexp(0, pooled) - truth * pooled) * is_known).sum(dtype=float)
        return surprise + flat @ flat / 2, np.vstack([slope, compact.T @ errors]).ravel() + flat

    start = np.zeros((1 + compact.shape[1]) * base.shape[1])
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 30, "maxcor": 4})
    values = found.x.reshape(-1, base.shape[1]).astype(np.float32)
    weights = dense.T @ (directions[:, kept] / np.sqrt(strengths[kept]) @ values[1:])
    return weights, 1 + SPREADS["slope"] * values[0]


def _pooled(odds: Floats, starts: Indices) -> Floats:
    """A soft maximum over each interaction's fragments."""
    pooled: Floats = np.log(np.add.reduceat(np.exp(odds.clip(-40, 40)), starts))
    return pooled
