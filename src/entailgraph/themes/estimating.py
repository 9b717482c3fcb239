"""Corrects a count by a reviewed random sample: prediction-powered inference, with the weight on
the predictions tuned as in PPI++ (Angelopoulos, Duchi and Zrnic, 2023)."""

import math

import numpy as np
from numpy.typing import NDArray

from entailgraph.graph.model import Estimate
from entailgraph.runtime.arrays import Floats

LEAST_SAMPLE = 20
_Z = 1.96
# A small sample may hold no mistake at all, so the interval allows for this many unseen ones.
UNSEEN = 1.0


def estimate(
    truth: NDArray[np.bool_], predicted: Floats, unreviewed: Floats, confirmed: int, cut: float
) -> Estimate | None:
    """`truth` and `predicted` are the random sample's answers, and its chances from a model that
    never saw them. `unreviewed` has the other rows' chances, and `confirmed` is the number of
    reviewed rows that make the point. Rows with a chance over `cut` are counted."""
    size, rest = len(truth), len(unreviewed)
    if size < LEAST_SAMPLE and rest:
        return None
    spread = float(np.var(predicted))
    agreement = float(np.mean((truth - truth.mean()) * predicted))
    # Shrunk towards 1: a handful of members says little about the slope.
    weight = float(np.clip((size * agreement + 1) / (size * spread + 1), 0, 1.5))
    errors = truth - weight * predicted
    share = weight * float(unreviewed.sum()) / max(1, rest) + float(errors.mean())
    variance = (float(errors.var()) + UNSEEN / size) * (1 / size + 1 / max(1, rest))
    margin = _Z * math.sqrt(variance)
    count, low, high = (
        confirmed + round(rest * min(1.0, max(0.0, value)))
        for value in (share, share - margin, max(share, 0) + margin)
    )
    counted = predicted > cut
    right = int((counted & truth).sum())
    precision, recall = (
        round(right / int(n), 2) if n else None for n in (counted.sum(), truth.sum())
    )
    return Estimate(count, low, high, precision, recall, size)
