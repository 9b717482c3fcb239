"""Sums, counts and ranks joint assignments without listing them, by variable elimination.

The work grows with the largest group of variables that constrain each other, and not with the
number of assignments.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Factor = NDArray[Any]


@dataclass(frozen=True)
class _Bucket:
    scope: tuple[int, ...]
    """The eliminated variable, then those that outlive it, in the order of elimination."""
    table: Factor
    message: Factor
    """The table with its first axis reduced."""


class Network:
    """Variables with weighted values, and tables of the pairs of values that may co-occur."""

    def __init__(
        self, weights: Sequence[Factor], allowed: Mapping[tuple[int, int], Factor]
    ) -> None:
        self._weights = list(weights)
        self._allowed: dict[tuple[int, int], Factor] = {}
        for (first, second), table in allowed.items():
            # A variable with one value links nothing, so settled choices cost nothing.
            if table.shape[0] == 1:
                self._weights[second] = self._weights[second] * table[0]
            elif table.shape[1] == 1:
                self._weights[first] = self._weights[first] * table[:, 0]
            elif not table.all():
                self._allowed[first, second] = table
        self.widest: tuple[int, set[int]] = 1, set()
        """The size of the largest table that the work needs, and its variables."""
        self._order = self._smallest_first()
        self._place = {variable: place for place, variable in enumerate(self._order)}

    def count(self) -> int:
        buckets = self._eliminate("count")
        return prod(int(bucket.message) for bucket in buckets if len(bucket.scope) == 1)

    def marginals(self) -> list[Factor] | None:
        """Each value's probability, or None if no assignment is allowed."""
        joints: dict[int, tuple[tuple[int, ...], Factor]] = {}
        found = list(self._weights)
        for bucket in reversed(self._eliminate("sum")):
            variable, *rest = bucket.scope
            if not bucket.message.any():
                return None
            joint = bucket.table / np.where(bucket.message > 0, bucket.message, 1)
            if rest:
                scope, above = joints[rest[0]]
                joint = joint * above.sum(tuple(a for a, v in enumerate(scope) if v not in rest))
            joints[variable] = bucket.scope, joint
            found[variable] = joint.reshape(len(joint), -1).sum(1)
        return found

    def ranked(self) -> Iterator[list[int]]:
        """Every allowed assignment, as a value for each variable, heaviest first."""
        buckets = self._eliminate("max")[::-1]
        depth = {bucket.scope[0]: at for at, bucket in enumerate(buckets)}
        # A prefix's loss is that of its best completion, so the search never backtracks.
        waiting: list[tuple[float, int, tuple[int, ...]]] = [(0.0, 0, ())]
        while waiting:
            loss, _, values = heapq.heappop(waiting)
            if len(values) == len(buckets):
                yield [values[depth[variable]] for variable in range(len(buckets))]
                continue
            bucket = buckets[len(values)]
            row = np.moveaxis(bucket.table, 0, -1)[
                tuple(values[depth[v]] for v in bucket.scope[1:])
            ]
            for value in np.flatnonzero(row).tolist():
                step = float(np.log(row.max() / row[value]))
                heapq.heappush(waiting, (loss + step, -len(values) - 1, (*values, value)))

    def _smallest_first(self) -> list[int]:
        near: dict[int, set[int]] = {}
        for first, second in self._allowed:
            near.setdefault(first, set()).add(second)
            near.setdefault(second, set()).add(first)
        sizes = [len(weights) for weights in self._weights]
        order = [variable for variable in range(len(sizes)) if variable not in near]
        cost = {variable: prod(sizes[v] for v in near[variable]) for variable in sorted(near)}
        while cost:
            order.append(variable := min(cost, key=cost.__getitem__))
            if (size := cost.pop(variable) * sizes[variable]) > self.widest[0]:
                self.widest = size, {variable, *near[variable]}
            for other in near[variable]:
                near[other] = (near[other] | near[variable]) - {variable, other}
                cost[other] = prod(sizes[v] for v in near[other])
        return order

    def _eliminate(self, how: Literal["sum", "max", "count"]) -> list[_Bucket]:
        waiting: dict[int, list[tuple[tuple[int, ...], Factor]]] = {v: [] for v in self._order}
        for pair, table in self._allowed.items():
            is_ordered = self._place[pair[0]] < self._place[pair[1]]
            factor = (pair, table) if is_ordered else (pair[::-1], table.T)
            waiting[factor[0][0]].append(factor)
        buckets = []
        for variable in self._order:
            linked = {variable}.union(*(scope for scope, _ in waiting[variable]))
            scope = tuple(sorted(linked, key=self._place.__getitem__))
            table = self._weights[variable]
            if how == "count":  # Python's integers, since counts outgrow 64 bits.
                table = (table > 0).astype(int).astype(object)
            table = table.reshape(-1, *[1] * (len(scope) - 1))
            for own, other in waiting[variable]:
                table = table * other.reshape(
                    [len(self._weights[v]) if v in own else 1 for v in scope]
                )
            message = np.asarray(table.max(0) if how == "max" else table.sum(0), table.dtype)
            buckets.append(_Bucket(scope, table, message))
            if len(scope) > 1:
                scaled = message if how == "count" else message / (message.max() or 1)
                waiting[scope[1]].append((scope[1:], scaled))
        return buckets
