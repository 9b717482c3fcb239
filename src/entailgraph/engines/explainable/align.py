"""The `align` engine: answers only when every role of the hypothesis is matched in the text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar, Self

import numpy as np

from entailgraph.engines.explainable import thresholds
from entailgraph.engines.explainable.base import ExplainableEngine, certain
from entailgraph.engines.explainable.comparison import Comparison
from entailgraph.engines.explainable.goals import GoalPart, is_at
from entailgraph.engines.explainable.proofs import Proof, cheapest_proof, full_proof, space_of
from entailgraph.engines.explainable.settings import Decision
from entailgraph.engines.explainable.steps import REVERSING, SOUND
from entailgraph.engines.protocol import Judgment
from entailgraph.language.propositions import Proposition

_MOST_CONFIDENT = 0.9
_FEWEST_TO_LEARN_FROM = 20


@dataclass(frozen=True)
class AlignEngine(ExplainableEngine):
    """The threshold is the most that an alignment may lean on knowledge and loose attachments."""

    languages: ClassVar[tuple[str, ...]] = ("en",)
    default_threshold: ClassVar[float] = 1.0

    def learn(self, comparisons: Sequence[Comparison], labels: Sequence[str]) -> Self:
        proofs = [self._aligned(one) for one in comparisons]
        found = [
            (p.cost, label == "entailment") for p, label in zip(proofs, labels, strict=True) if p
        ]
        costs, entails = np.array(found).reshape(-1, 2).T
        if len(found) < _FEWEST_TO_LEARN_FROM or len(set(entails)) < 2:
            return self
        limit = max(thresholds.two_way(costs, entails).thresholds[0], self.default_threshold / 3)
        return self.changed(decision=Decision(thresholds=(limit,)))

    def _aligned(self, comparison: Comparison, *also: str) -> Proof | None:
        costs = self.step_costs
        proof = cheapest_proof(comparison, {kind: costs[kind] for kind in (*SOUND, *also)})
        return proof if proof and proof.matches else None

    def judgment(self, comparison: Comparison) -> Judgment:
        limit, costs = self.decision.thresholds[0], self.step_costs
        proof = self._aligned(comparison) or self._aligned(comparison, *REVERSING)
        cost = round(proof.cost_of_opposite(costs), 4) if proof else np.inf
        if proof and len(proof.reversals) < 2 and cost <= limit:
            evidence = _evidence(comparison, proof) | {"cost": cost}
            for step in proof.reversals:
                evidence["contradiction"] = f"{step.kind}: {step.note}"
            confidence = _MOST_CONFIDENT - 0.3 * cost / max(limit, 1e-9)
            return certain(
                "contradiction" if proof.reversals else "entailment", evidence, confidence
            )
        nearest = full_proof(comparison, costs)
        gaps = [f"{step.kind}: {step.note}" for step in nearest.steps if step.kind not in SOUND]
        unmatched = gaps or ["the alignment leans on too many uncertain rules"]
        scores = {"entailment": 0.25 / (1 + len(gaps)), "contradiction": 0.05}
        scores["unknown"] = 1 - sum(scores.values())
        return Judgment(
            "unknown", scores, _evidence(comparison, nearest) | {"unmatched": unmatched}
        )


def _evidence(comparison: Comparison, proof: Proof) -> dict[str, Any]:
    space, rows = space_of(comparison), []
    for node, match in proof.matches.items():
        ties = [tie for tie in space.goal.ties if is_at(node, tie.dependent)]
        roles = dict.fromkeys(f"{tie.role} of {_name(tie.head)}" for tie in ties)
        alone = "predicate" if isinstance(node, Proposition) else "subject"
        tying = (space.tie_steps(tie, proof.matches[tie.head], match) for tie in ties)
        rows.append(
            {
                "role": ", ".join(roles) or alone,
                "hypothesis": _name(node),
                "text": str(match.proposition or match.word.text) if match.word else None,
                "through": [step.note for step in chain(match.steps, *tying) if match.word],
            }
        )
    return {"alignment": rows}


def _name(node: GoalPart) -> str:
    return "not " * node.negated + node.predicate if isinstance(node, Proposition) else node.text
