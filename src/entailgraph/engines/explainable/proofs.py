"""Beam search for the cheapest proof. `align` and `transform` allow it different steps."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from heapq import nsmallest

from entailgraph.engines.explainable.commitments import commitments
from entailgraph.engines.explainable.comparison import Comparison
from entailgraph.engines.explainable.counterparts import CounterpartFinder
from entailgraph.engines.explainable.goals import GoalPart, Tie, goal_of, is_at
from entailgraph.engines.explainable.steps import COSTS, REVERSING, Counterpart, Step, Steps
from entailgraph.engines.explainable.ties import TieFinder
from entailgraph.runtime.progress import checkpoint

_BEAM = 16


@dataclass(frozen=True)
class Proof:
    cost: float
    steps: Steps
    matches: dict[GoalPart, Counterpart]

    @property
    def reversals(self) -> list[Step]:
        """Conjuncts repeat their predicate's steps, which count once."""
        return list(dict.fromkeys(step for step in self.steps if step.kind in REVERSING))

    @property
    def scale(self) -> float:
        """A longer hypothesis needs more steps, even when it follows."""
        return math.sqrt(max(1, len(self.matches)))

    def amounts(self) -> dict[str, float]:
        """How much of each kind of step it takes."""
        found = dict.fromkeys(COSTS, 0.0)
        for step in self.steps:
            found[step.kind] += step.amount
        return found

    def cost_of_opposite(self, costs: Mapping[str, float]) -> float:
        """Without its reversing steps, it proves a contradiction of the hypothesis."""
        return sum(costs[s.kind] * s.amount for s in self.steps if s.kind not in REVERSING)


class ProofSpace:
    """Every way to supply the nodes and ties of one pair's hypothesis. Costs play no part here."""

    def __init__(self, comparison: Comparison) -> None:
        text = commitments(comparison.text, comparison.knowledge)
        hypothesis = commitments(comparison.hypothesis, comparison.knowledge)
        self.goal = goal_of(hypothesis)
        matcher = CounterpartFinder(comparison, text, hypothesis)
        self.matches = {node: matcher.matches(node) for node in self.goal.nodes}
        self.tie_steps = cache(TieFinder(text).steps)
        self.closing: dict[GoalPart, list[tuple[Tie, GoalPart]]] = {
            node: [] for node in self.goal.nodes
        }
        """The ties whose later end each node is, each with its dependent's node."""
        for tie in self.goal.ties:
            for dependent in (node for node in self.goal.nodes if is_at(node, tie.dependent)):
                later = max(tie.head, dependent, key=self.goal.nodes.index)
                self.closing[later].append((tie, dependent))


def space_of(comparison: Comparison) -> ProofSpace:
    return comparison.remembered("proofs", ProofSpace)


def cheapest_proof(comparison: Comparison, costs: Mapping[str, float]) -> Proof | None:
    """Only the kinds of step in `costs` are taken."""
    checkpoint()
    space = space_of(comparison)

    def price(taken: Iterable[Step]) -> float:
        return sum(costs.get(step.kind, math.inf) * step.amount for step in taken)

    beam = [Proof(0.0, (), {})]
    for node in space.goal.nodes:
        options = []
        for match in space.matches[node]:
            for proof in beam if price(match.steps) < math.inf else ():
                chosen = proof.matches | {node: match}
                taken = list(match.steps)
                for tie, dependent in space.closing[node]:
                    taken += space.tie_steps(tie, chosen[tie.head], chosen[dependent])
                if (cost := proof.cost + price(taken)) < math.inf:
                    options.append(Proof(cost, (*proof.steps, *taken), chosen))
        if not (beam := nsmallest(_BEAM, options, key=lambda proof: proof.cost)):
            return None
    return beam[0]


def full_proof(comparison: Comparison, costs: Mapping[str, float]) -> Proof:
    """With a cost for every kind of step, there is always a proof."""
    proof = cheapest_proof(comparison, costs)
    assert proof is not None
    return proof
