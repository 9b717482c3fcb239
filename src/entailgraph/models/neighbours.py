"""Nearest neighbours among unit vectors."""

import numpy as np
from numpy.typing import NDArray

# Exact search is quadratic, and quicker than building an index up to about here.
_EXACT_UP_TO = 60_000
_ROWS_AT_ONCE = 256
# For this many, repeated maxima are several times quicker than a partition.
_FEW = 16


def nearest(vectors: NDArray[np.float32], count: int) -> NDArray[np.intp]:
    """For each vector, its `count` nearest in no special order. It is among them itself."""
    count = min(count, len(vectors))
    if len(vectors) > _EXACT_UP_TO:
        return _approximately(vectors, count)
    found = np.empty((len(vectors), count), dtype=np.intp)
    for start in range(0, len(vectors), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        found[rows] = highest(vectors[rows] @ vectors.T, count)
    return found


def highest(scores: NDArray[np.float32], count: int) -> NDArray[np.intp]:
    """The columns of each row's `count` highest scores. Where too few are finite, some repeat."""
    count = min(count, scores.shape[1])
    if count > _FEW:
        return np.argpartition(scores, -count, axis=1)[:, -count:]
    left, found = scores.copy(), []
    for _ in range(count):
        found.append(left.argmax(1))
        left[np.arange(len(left)), found[-1]] = -np.inf
    return np.stack(found, axis=1)


def _approximately(vectors: NDArray[np.float32], count: int) -> NDArray[np.intp]:
    from usearch.index import Index

    index = Index(ndim=vectors.shape[1], metric="cos", dtype="i8")
    # Several threads would build a different index each time.
    index.add(np.arange(len(vectors)), vectors, threads=1)
    return np.asarray(index.search(vectors, count).keys, dtype=np.intp).clip(0, len(vectors) - 1)
