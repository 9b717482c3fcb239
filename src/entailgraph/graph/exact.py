"""The best transitive graph by integer programming: the yardstick for `optimiser`."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from entailgraph.errors import InputError

MOST_STATEMENTS = 150


def best_transitive(weights: NDArray[np.float64], *, seconds: float = 60) -> NDArray[np.bool_]:
    """The transitive relation with the greatest total of `weights[source, target]`.

    Of the n³ transitivity constraints, only those that a solution breaks are added.
    """
    size = len(weights)
    if size > MOST_STATEMENTS:
        raise InputError(
            f"The exact optimiser takes topics of up to {MOST_STATEMENTS} statements, not {size}."
            " Split the topic, or use the default optimiser."
        )
    allowed = np.isfinite(weights) & ~np.eye(size, dtype=bool)
    costs = -np.where(allowed, weights, 0).ravel()
    chosen = allowed & (weights > 0)
    triples = np.empty((0, 3), dtype=np.intp)
    while len(broken := _broken_triples(chosen)):
        triples = np.concatenate([triples, broken])
        first, middle, last = triples.T
        columns = np.stack([first * size + middle, middle * size + last, first * size + last], 1)
        rows = np.repeat(np.arange(len(triples)), 3)
        signs = np.tile([1.0, 1.0, -1.0], len(triples))
        matrix = sparse.csr_array((signs, (rows, columns.ravel())), (len(triples), size * size))
        result = milp(
            costs,
            constraints=LinearConstraint(matrix, ub=1),
            integrality=np.ones(size * size),
            bounds=Bounds(0, allowed.ravel().astype(float)),
            options={"time_limit": seconds},
        )
        if not result.success:
            raise InputError(
                f"The exact optimiser found no proof within {seconds:g} seconds for a topic of"
                f" {size} statements. Use the default optimiser."
            )
        chosen = result.x.reshape(size, size) > 0.5
    return chosen


def _broken_triples(chosen: NDArray[np.bool_]) -> NDArray[np.intp]:
    missing = ~chosen & ~np.eye(len(chosen), dtype=bool)
    return np.argwhere(chosen[:, :, None] & chosen[None, :, :] & missing[:, None, :])
