"""Turns local judgments, which contradict each other, into one transitive and acyclic graph.

Every step is weighed over all the pairs that it would make entailed, not only the pair that
suggested it. That is why one wrong judgment cannot fuse two subjects.
"""

import heapq
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import networkx as nx
from scipy.special import expit

from entailgraph.graph.evidence import Evidence
from entailgraph.graph.model import Link


@dataclass(frozen=True)
class Arc:
    confidence: float
    origin: str


@dataclass(frozen=True)
class Order:
    """Groups of equivalent statements, listed from general to specific, with reduced edges."""

    members: dict[int, list[int]]
    parents: dict[int, dict[int, Arc]]
    ancestors: dict[int, set[int]]


def optimise(evidence: Evidence, fixed: Mapping[Link, Arc]) -> Order:
    """The graph that holds the `fixed` edges."""
    known = nx.DiGraph(list(fixed))
    for circle in nx.strongly_connected_components(known):
        first, *others = sorted(circle)
        for other in others:
            evidence.join(evidence.group_of[first], evidence.group_of[other])
    _join_equivalents(evidence, _between_groups(evidence, fixed))
    return _place_groups(evidence, _between_groups(evidence, fixed))


def _between_groups(evidence: Evidence, fixed: Mapping[Link, Arc]) -> "nx.DiGraph[int]":
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(evidence.members)
    for link, arc in fixed.items():
        source, target = (evidence.group_of[statement] for statement in link)
        if source != target:
            graph.add_edge(source, target, arc=arc)
    return graph


def _join_equivalents(evidence: Evidence, fixed: "nx.DiGraph[int]") -> None:
    """Average-link clustering, surest pairs first."""

    def strength(first: int, second: int) -> float:
        judged = min(evidence.totals(first, second).mean, evidence.totals(second, first).mean)
        if judged <= 0:
            return judged
        return min(evidence.mean(first, second), evidence.mean(second, first))

    waiting = [
        (-score, first, second)
        for first in list(evidence.outgoing)
        for second in evidence.outgoing[first]
        if first < second and (score := strength(first, second)) > 0
    ]
    heapq.heapify(waiting)
    while waiting:
        expected, first, second = heapq.heappop(waiting)
        first, second = evidence.group_of[first], evidence.group_of[second]
        if first == second or (score := strength(first, second)) <= 0:
            continue
        if score < -expected:
            heapq.heappush(waiting, (-score, first, second))
        elif not (_leads_to(fixed, first, second) or _leads_to(fixed, second, first)):
            kept, gone = evidence.join(first, second)
            fixed.add_edges_from([(kept, target) for target in fixed.succ[gone]])
            fixed.add_edges_from([(source, kept) for source in fixed.pred[gone]])
            fixed.remove_node(gone)


def _leads_to(fixed: "nx.DiGraph[int]", group: int, other: int) -> bool:
    return bool(fixed.succ[group] and fixed.pred[other]) and nx.has_path(fixed, group, other)


def _place_groups(evidence: Evidence, fixed: "nx.DiGraph[int]") -> Order:
    """Place the groups from general to specific, each under the parents that gain the most."""
    affirmed = fixed.copy()
    affirmed.add_edges_from(
        (source, target)
        for source in evidence.members
        for target, totals in evidence.outgoing[source].items()
        if source != target and totals.mean > 0
    )
    order = Order({}, {}, {})
    for group in _general_first(evidence, affirmed, fixed):
        parents = {parent: data["arc"] for parent, data in fixed[group].items()}
        above = set(parents).union(*(order.ancestors[parent] for parent in parents))
        options = {parent for parent in affirmed[group] if parent in order.members}
        reachable = options.union(*(order.ancestors[parent] for parent in options))
        gains = {target: evidence.total(group, target) for target in reachable - above}
        while options := options - above:
            gain, parent = max(
                (sum(gains[new] for new in sorted((order.ancestors[one] | {one}) - above)), one)
                for one in options
            )
            if gain <= 0:
                break
            parents[parent] = Arc(float(expit(evidence.totals(group, parent).mean)), "engine")
            above |= order.ancestors[parent] | {parent}
        implied = set().union(*(order.ancestors[parent] for parent in parents))
        order.members[group] = sorted(evidence.members[group])
        order.parents[group] = {p: arc for p, arc in sorted(parents.items()) if p not in implied}
        order.ancestors[group] = above
    return order


def _general_first(
    evidence: Evidence, affirmed: "nx.DiGraph[int]", fixed: "nx.DiGraph[int]"
) -> list[int]:
    """An order that respects every fixed edge, and every affirmed one outside a circle."""
    circles = nx.condensation(affirmed)
    depth = {circle: -at for at, circle in enumerate(nx.topological_sort(circles))}
    balance = Counter[int]()
    for source, target in affirmed.edges:
        balance[source] += len(evidence.members[target])
        balance[target] -= len(evidence.members[source])
    circle_of = circles.graph["mapping"]
    return list(
        nx.lexicographical_topological_sort(
            fixed.reverse(copy=False), key=lambda g: (depth[circle_of[g]], balance[g], g)
        )
    )
