"""Beam search for the cheapest proof of a hypothesis. `align` and `transform` price it differently."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from heapq import nsmallest

from entailgraph.engines.explainable.comparison import Comparison
from entailgraph.engines.explainable.goals import Node, Tie, is_at
from entailgraph.engines.explainable.steps import COSTS, Match, Step, Steps

_BEAM = 16


@dataclass(frozen=True)
class Proof:
    cost: float
    steps: tuple[Step, ...]
    matches: dict[Node, Match]

    def amounts(self) -> dict[str, float]:
        """How much of each kind of step it takes."""
        found = dict.fromkeys(COSTS, 0.0)
        for step in self.steps:
            found[step.kind] += step.amount
        return found


def steps_for(comparison: Comparison) -> Steps:
    return comparison.remembered("steps", Steps)


def cheapest_proof(comparison: Comparison, costs: Mapping[str, float]) -> Proof | None:
    """Only the kinds of step in `costs` are taken. With them all, there is always a proof."""
    steps = steps_for(comparison)

    def price(taken: Iterable[Step]) -> float:
        return sum(costs.get(step.kind, math.inf) * step.amount for step in taken)

    beam = [Proof(0.0, (), {})]
    for node in steps.goal.nodes:
        closed = _closed_by(node, steps, beam[0].matches)
        options = []
        for match in steps.matches[node]:
            for proof in beam if price(match.steps) < math.inf else ():
                chosen = proof.matches | {node: match}
                taken = list(match.steps)
                for tie, dependent in closed:
                    taken += steps.tie(tie, chosen[tie.head], chosen[dependent])
                if (cost := proof.cost + price(taken)) < math.inf:
                    options.append(Proof(cost, (*proof.steps, *taken), chosen))
        if not (beam := nsmallest(_BEAM, options, key=lambda proof: proof.cost)):
            return None
    return beam[0]


def _closed_by(node: Node, steps: Steps, placed: Iterable[Node]) -> list[tuple[Tie, Node]]:
    """The ties whose second end this node is, each with its dependent's node."""
    nodes = [*placed, node]
    return [
        (tie, dependent)
        for tie in steps.goal.ties
        if tie.head == node or is_at(node, tie.dependent)
        for dependent in nodes
        if tie.head in nodes and is_at(dependent, tie.dependent) and node in (tie.head, dependent)
    ]
