"""The `edit` and `tree-edit` engines: a distance, and thresholds on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from entailgraph.engines.explainable import scripts, thresholds
from entailgraph.engines.explainable.base import ExplainableEngine
from entailgraph.engines.explainable.comparison import Comparison
from entailgraph.engines.explainable.cost_search import search_costs
from entailgraph.engines.explainable.costs import Pricing, inverse_frequencies
from entailgraph.engines.explainable.settings import Decision
from entailgraph.engines.protocol import Judgment

# A pair that shares next to nothing is never entailed, whatever the training pairs were.
FARTHEST_ENTAILED = 0.75

_DEFAULT_THRESHOLD = 0.3
_UNPRICED = {"lcs": scripts.common_subsequence, "rouge": scripts.rouge}


@dataclass(frozen=True)
class EditEngine(ExplainableEngine):
    default_algorithm: ClassVar[str] = "tokens"

    @property
    def algorithm(self) -> str:
        return self.settings.algorithm or self.default_algorithm

    @property
    def decision(self) -> Decision:
        return thresholds.completed(self.settings.decision, _DEFAULT_THRESHOLD)

    def pricing(self, comparison: Comparison) -> Pricing:
        return Pricing(self.settings.costs, self.settings.frequencies, comparison)

    def script(self, comparison: Comparison) -> scripts.Script:
        return scripts.cheapest_script(self.pricing(comparison), self.algorithm)

    def measure(self, comparison: Comparison) -> tuple[float, dict[str, Any]]:
        """The distance, from 0 to 1, and the evidence for it."""
        if self.algorithm in _UNPRICED:
            return _UNPRICED[self.algorithm](comparison)
        script = self.script(comparison)
        return script.distance, {"script": script.described()}

    def decide(self, comparisons: Sequence[Comparison]) -> list[Judgment]:
        decision = self.decision
        return [
            Judgment.likeliest(
                thresholds.scores(decision, distance),
                {
                    "distance": round(distance, 4),
                    "thresholds": list(decision.thresholds),
                    **evidence,
                },
            )
            for distance, evidence in map(self.measure, comparisons)
        ]

    def learn(self, comparisons: Sequence[Comparison], labels: Sequence[str]) -> Self:
        engine = self.with_learned_costs(comparisons, labels)
        distances = np.array([engine.distance(one) for one in comparisons])
        return engine.changed(
            decision=thresholds.learn_decision(distances, labels, FARTHEST_ENTAILED)
        )

    def distance(self, comparison: Comparison) -> float:
        if self.algorithm in _UNPRICED:
            return _UNPRICED[self.algorithm](comparison)[0]
        return self.script(comparison).distance

    def with_learned_costs(self, comparisons: Sequence[Comparison], labels: Sequence[str]) -> Self:
        engine = self
        if self.settings.costs.weighting == "idf":
            sides = (side for one in comparisons for side in (one.text, one.hypothesis))
            engine = self.changed(frequencies=inverse_frequencies(sides))
        if self.algorithm in _UNPRICED or not self.settings.training.costs:
            return engine
        found = [engine.script(one) for one in comparisons]
        pricings = [engine.pricing(one) for one in comparisons]
        entails = np.array(labels) == "entailment"
        return engine.changed(costs=search_costs(found, pricings, entails, self.settings.training))


@dataclass(frozen=True)
class TreeEditEngine(EditEngine):
    default_algorithm: ClassVar[str] = "tree"
