"""Groups of statements, and the evidence that one group entails another."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from entailgraph.graph.model import Link
from entailgraph.models.meanings import SHARPNESS, Meanings

Sides = Mapping[Hashable, bool]

# The encoder is tuned to miss little, so its word alone is discounted.
UNJUDGED_DISCOUNT = 1.0


@dataclass
class Totals:
    """The judged pairs from one group to another, in log-odds."""

    pairs: int = 0
    total: float = 0.0
    beyond_estimates: float = 0.0

    @property
    def mean(self) -> float:
        return self.total / self.pairs if self.pairs else -math.inf

    def add(self, other: "Totals") -> None:
        self.pairs += other.pairs
        self.total += other.total
        self.beyond_estimates += other.beyond_estimates


class Evidence:
    """Starts with a group per statement. A group goes by the number of one of its members.

    A pair counts with the engine's log-odds where it was judged, else with the encoder's estimate.
    Statements that take opposite `sides` on anything can never be linked.
    """

    def __init__(
        self,
        meanings: Meanings,
        judged: Mapping[Link, float],
        sides: Sequence[Sides],
    ) -> None:
        self.members = {at: [at] for at in range(len(meanings))}
        self.group_of = list(range(len(meanings)))
        self.outgoing: dict[int, dict[int, Totals]] = defaultdict(dict)
        self._incoming: dict[int, set[int]] = defaultdict(set)
        self._sides = [dict(taken) for taken in sides]
        self._vectors = meanings.vectors.copy()
        self._reach: list[float] = (meanings.reach - UNJUDGED_DISCOUNT).tolist()
        self._breadth: list[float] = meanings.breadth.tolist()
        judged_totals = {
            link: Totals(1, odds, odds - self._estimate(*link)) for link, odds in judged.items()
        }
        for (source, target), totals in judged_totals.items():
            self.outgoing[source][target] = totals
            self._incoming[target].add(source)

    def total(self, source: int, target: int) -> float:
        """The log-odds summed over every pair from one group to the other."""
        fewer, more = sorted((self._sides[source], self._sides[target]), key=len)
        if any(more.get(matter, side) != side for matter, side in fewer.items()):
            return -math.inf
        return self._estimate(source, target) + self.totals(source, target).beyond_estimates

    def mean(self, source: int, target: int) -> float:
        pairs = len(self.members[source]) * len(self.members[target])
        return self.total(source, target) / pairs

    def weights(self) -> NDArray[np.float64]:
        """`total` for every pair of groups, as a matrix."""
        groups = sorted(self.members)
        return np.array([[self.total(source, target) for target in groups] for source in groups])

    def totals(self, source: int, target: int) -> Totals:
        return self.outgoing[source].get(target) or Totals()

    def join(self, first: int, second: int) -> tuple[int, int]:
        """Make two groups one. Returns the number that stays and the one that goes."""
        gone, kept = sorted((first, second), key=lambda group: (len(self.members[group]), -group))
        for member in self.members[gone]:
            self.group_of[member] = kept
        self.members[kept] += self.members.pop(gone)
        self._sides[kept] |= self._sides[gone]
        self._vectors[kept] += self._vectors[gone]
        self._reach[kept] += self._reach[gone]
        self._breadth[kept] += self._breadth[gone]
        for target, totals in self.outgoing.pop(gone, {}).items():
            self._incoming[target].discard(gone)
            self._add(kept, kept if target == gone else target, totals)
        for source in self._incoming.pop(gone, set()):
            self._add(source, kept, self.outgoing[source].pop(gone))
        return kept, gone

    def _add(self, source: int, target: int, totals: Totals) -> None:
        self.outgoing[source].setdefault(target, Totals()).add(totals)
        self._incoming[target].add(source)

    def _estimate(self, source: int, target: int) -> float:
        # The estimate is linear, so sums over the members give the sum over all their pairs.
        return (
            SHARPNESS * float(np.dot(self._vectors[source], self._vectors[target]))
            + self._reach[source] * len(self.members[target])
            + self._breadth[target] * len(self.members[source])
        )
