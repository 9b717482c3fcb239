"""The `transform` engine: the cheaper the proof, the likelier the entailment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from entailgraph.engines.explainable import thresholds
from entailgraph.engines.explainable.base import ExplainableEngine
from entailgraph.engines.explainable.comparison import Comparison
from entailgraph.engines.explainable.proofs import Proof, full_proof
from entailgraph.engines.explainable.thresholds import Floats
from entailgraph.engines.protocol import Judgment

_ROUNDS = 2
_DEFAULT_THRESHOLD = 0.75
# How firmly learned costs are held to those that training began with.
_PRIOR = 2.0


@dataclass(frozen=True)
class TransformEngine(ExplainableEngine):
    languages: ClassVar[tuple[str, ...]] = ("en",)
    default_threshold: ClassVar[float] = _DEFAULT_THRESHOLD

    def learn(self, comparisons: Sequence[Comparison], labels: Sequence[str]) -> Self:
        """Alternates between finding proofs at the current costs and fitting costs to them."""
        costs, entails = self.step_costs, np.array(labels) == "entailment"
        start = np.array(list(costs.values()))
        for _ in range(_ROUNDS if self.settings.training.costs else 0):
            proofs = [full_proof(one, costs) for one in comparisons]
            amounts = np.array([np.divide(list(p.amounts().values()), p.scale) for p in proofs])
            direct = _are_direct(proofs, entails)
            fitted = _fitted(amounts[direct], entails[direct], start)
            costs = dict(zip(costs, fitted.round(4).tolist(), strict=True))
        proofs = [full_proof(one, costs) for one in comparisons]
        direct = _are_direct(proofs, entails)
        distances = np.array([proof.cost / proof.scale for proof in proofs])[direct]
        return self.changed(steps=costs, decision=thresholds.two_way(distances, entails[direct]))

    def judgment(self, comparison: Comparison) -> Judgment:
        decision, costs = self.decision, self.step_costs
        proof = full_proof(comparison, costs)
        scores = thresholds.scores(decision, proof.cost / proof.scale)
        if proof.reversals:
            opposite = thresholds.scores(decision, proof.cost_of_opposite(costs) / proof.scale)
            against = opposite["entailment"] * (len(proof.reversals) == 1)
            scores = {"entailment": 0.0, "contradiction": against, "unknown": 1 - against}
        evidence = {
            "cost": round(proof.cost, 4),
            "distance": round(proof.cost / proof.scale, 4),
            "thresholds": list(decision.thresholds),
            "proof": [
                {"step": kind, "note": note, "cost": round(costs[kind] * amount, 4)}
                for kind, note, amount in proof.steps
            ],
        }
        return Judgment.likeliest(scores, evidence)


def _are_direct(proofs: Sequence[Proof], entails: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Proofs that reverse something are never entailments, so they teach nothing about costs."""
    direct = np.array([not proof.reversals for proof in proofs])
    return direct if len(set(entails[direct])) == 2 else np.ones_like(direct)


def _fitted(amounts: Floats, entails: NDArray[np.bool_], start: Floats) -> Floats:
    """Logistic regression, with no cost under a fifth of what it was."""
    from scipy.optimize import minimize
    from scipy.special import expit

    def loss(values: Floats) -> tuple[float, Floats]:
        logits = values[0] - amounts @ values[1:]
        errors, drift = expit(logits) - entails, values[1:] - start
        value = (np.logaddexp(0, logits) - entails * logits).sum() + _PRIOR * drift @ drift / 2
        return value, np.array([errors.sum(), *(_PRIOR * drift - errors @ amounts)])

    bounds = [(None, None), *((cost / 5, None) for cost in start)]
    found: Floats = minimize(loss, [_DEFAULT_THRESHOLD, *start], jac=True, bounds=bounds).x[1:]
    return found
