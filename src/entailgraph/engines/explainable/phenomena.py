"""The `phenomena` engine: a base distance, plus one for each phenomenon that bears on the pair."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from entailgraph.engines.explainable import thresholds
from entailgraph.engines.explainable.comparison import Comparison
from entailgraph.engines.explainable.edit import FARTHEST_ENTAILED, EditEngine
from entailgraph.engines.explainable.specialists import Finding, findings
from entailgraph.engines.protocol import Judgment


@dataclass(frozen=True)
class PhenomenaEngine(EditEngine):
    """A contradiction is a pair that would be entailed but for a negation, antonym or number."""

    def found(self, comparison: Comparison) -> list[Finding]:
        return [one for one in findings(comparison) if one.phenomenon in self.settings.phenomena]

    def explained(self, comparison: Comparison) -> Comparison:
        words = {word for finding in self.found(comparison) for word in finding.explains}
        return replace(comparison, absorbed=comparison.absorbed | words) if words else comparison

    def added(self, comparison: Comparison) -> dict[str, float]:
        """The distance that each phenomenon adds."""
        found = self.found(comparison)
        return {
            name: weight * max((f.distance for f in found if f.phenomenon == name), default=0.0)
            for name, weight in self.settings.phenomena.items()
        }

    def learn(self, comparisons: Sequence[Comparison], labels: Sequence[str]) -> Self:
        """Weights rise with the threshold, so that a phenomenon alone still blocks entailment."""
        explained = [self.explained(one) for one in comparisons]
        engine = self.with_learned_costs(explained, labels)
        base = np.array([engine.measure(one)[0] for one in explained])
        entails = np.array(labels) == "entailment"
        plain = [not any(self.added(one).values()) for one in comparisons]
        # The threshold belongs to the pairs that the base distance decides.
        if len(set(entails[plain])) == 2:
            base, entails = base[plain], entails[plain]
        decision = thresholds.two_way(base, entails, FARTHEST_ENTAILED)
        if self.settings.training.costs:
            least = round(decision.thresholds[0] + decision.softness, 4)
            weights = self.settings.phenomena.items()
            engine = engine.changed(phenomena={name: max(one, least) for name, one in weights})
        return engine.changed(decision=decision)

    def judgment(self, comparison: Comparison) -> Judgment:
        decision, found = self.decision, self.found(comparison)
        base, evidence = self.measure(self.explained(comparison))
        added = self.added(comparison)
        distance = base + sum(added.values())
        scores = thresholds.scores(decision, distance)
        if any(finding.contradicts for finding in found):
            otherwise = thresholds.scores(decision, base)["entailment"]
            rest = 1 - scores["entailment"]
            scores |= {"contradiction": rest * otherwise, "unknown": rest * (1 - otherwise)}
        phenomena: list[dict[str, Any]] = [
            {"name": f.phenomenon, "distance": added[f.phenomenon] * f.distance, "note": f.note}
            for f in found
        ]
        measures = {"distance": round(distance, 4), "base_distance": round(base, 4)}
        limits = {"thresholds": list(decision.thresholds)}
        return Judgment.likeliest(scores, measures | limits | {"phenomena": phenomena} | evidence)
