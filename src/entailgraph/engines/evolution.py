"""Seeded population search, by SciPy's differential evolution."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np


def minimise(
    cost: Callable[[tuple[float, ...]], float],
    bounds: Sequence[tuple[float, float]],
    *,
    starts: Sequence[Sequence[float]] = (),
    population: int = 20,
    generations: int = 30,
    seed: int = 0,
) -> tuple[float, ...]:
    """The cheapest genes found within `bounds`, never dearer than any of `starts`.

    `cost` is called once for each distinct set of genes.
    """
    from scipy.optimize import differential_evolution

    if not bounds:
        return ()
    random = np.random.default_rng(seed)
    low, high = np.array(bounds, dtype=float).T
    # SciPy's mutations draw on five members.
    first = random.uniform(low, high, (max(population, len(starts), 5), len(bounds)))
    for row, start in zip(first, starts, strict=False):
        row[:] = np.clip(start, low, high)
    remembered = cache(cost)
    found = differential_evolution(
        lambda genes: remembered(tuple(genes.tolist())),
        bounds,
        init=first,
        maxiter=generations,
        tol=0,
        atol=-1,  # A population whose costs are all equal is on a plateau, and not yet done.
        polish=False,
        seed=random,
    )
    return tuple(found.x.tolist())


def cheapest_subset(
    cost: Callable[[tuple[bool, ...]], float],
    size: int,
    *,
    starts: Sequence[Sequence[bool]] = (),
    population: int = 20,
    generations: int = 30,
    seed: int = 0,
) -> tuple[bool, ...]:
    """The same for `size` binary genes, such as which words of a sentence to keep."""
    remembered = cache(cost)

    def bits(genes: Sequence[float]) -> tuple[bool, ...]:
        return tuple(gene > 0.5 for gene in genes)

    # Genes stay real underneath: rounded ones soon agree, and leave no differences to mutate by.
    genes = minimise(
        lambda genes: remembered(bits(genes)),
        [(0.0, 1.0)] * size,
        starts=[[0.75 if bit else 0.25 for bit in start] for start in starts],
        population=population,
        generations=generations,
        seed=seed,
    )
    return bits(genes)
