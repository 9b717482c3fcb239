"""The `edit` and `tree-edit` engines: a distance, and thresholds on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from entailgraph.engines.explainable import scripts, thresholds
from entailgraph.engines.explainable.base import ExplainableEngine
from entailgraph.engines.explainable.comparison import Comparison
from entailgraph.engines.explainable.cost_search import search_costs
from entailgraph.engines.explainable.costs import Pricing, inverse_frequencies
from entailgraph.engines.protocol import Judgment

# A pair that shares next to nothing is never entailed, whatever the training pairs were.
FARTHEST_ENTAILED = 0.75

_UNPRICED = {"lcs": scripts.common_subsequence, "rouge": scripts.rouge}


@dataclass(frozen=True)
class EditEngine(ExplainableEngine):
    @property
    def algorithm(self) -> str:
        usual = "tree" if self.settings.engine == "tree-edit" else "tokens"
        return self.settings.algorithm or usual

    def script(self, comparison: Comparison) -> scripts.Script:
        pricing = Pricing(self.settings.costs, self.settings.frequencies, comparison)
        return scripts.cheapest_script(pricing, self.algorithm)

    def measure(self, comparison: Comparison) -> tuple[float, dict[str, Any]]:
        """The distance, from 0 to 1, and the evidence for it."""
        if self.algorithm in _UNPRICED:
            return _UNPRICED[self.algorithm](comparison)
        script = self.script(comparison)
        return script.distance, {"script": script.described()}

    def judgment(self, comparison: Comparison) -> Judgment:
        distance, evidence = self.measure(comparison)
        measures = {"distance": round(distance, 4), "thresholds": list(self.decision.thresholds)}
        return Judgment.likeliest(thresholds.scores(self.decision, distance), measures | evidence)

    def learn(self, comparisons: Sequence[Comparison], labels: Sequence[str]) -> Self:
        engine = self.with_learned_costs(comparisons, labels)
        distances = np.array([engine.measure(one)[0] for one in comparisons])
        decision = thresholds.learn_decision(distances, labels, FARTHEST_ENTAILED)
        return engine.changed(decision=decision)

    def with_learned_costs(self, comparisons: Sequence[Comparison], labels: Sequence[str]) -> Self:
        engine = self
        if self.settings.costs.weighting == "idf":
            sides = (side for one in comparisons for side in (one.text, one.hypothesis))
            engine = self.changed(frequencies=inverse_frequencies(sides))
        if self.algorithm in _UNPRICED or not self.settings.training.costs:
            return engine
        found, entails = list(map(engine.script, comparisons)), np.array(labels) == "entailment"
        return engine.changed(costs=search_costs(found, entails, self.settings.training))
