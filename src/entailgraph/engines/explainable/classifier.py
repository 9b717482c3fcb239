"""The `classifier` engine: a learner over any scoring components, for any set of labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from entailgraph.engines.explainable.base import ExplainableEngine
from entailgraph.engines.explainable.comparison import Comparison
from entailgraph.engines.explainable.components import COMPONENTS, Component, EngineScores
from entailgraph.engines.explainable.learner import Features, LinearModel, fit_model
from entailgraph.engines.neural import NeuralEngine
from entailgraph.engines.protocol import LABELS, MIXED, Judgment, Pair
from entailgraph.engines.training.labels import is_standard
from entailgraph.errors import InputError
from entailgraph.runtime.progress import in_batches
from entailgraph.runtime.texts import digest

WORD_COMPONENTS = ("overlap", "distances", "structure", "phenomena", "proof", "lengths", "wording")
BUILT_IN: dict[str, Component] = {
    **COMPONENTS,
    "neural": EngineScores(NeuralEngine()),
    "neural-reversed": EngineScores(NeuralEngine(), is_reversed=True),
}

# Across languages, shared words say too little.
_ACROSS_LANGUAGES = ("neural", "neural-reversed")
_MOST_SHOWN = 10
# Before training: weights for entailment, contradiction and unknown.
_UNTRAINED = {
    "overlap: missing": (-7.0, -7.0, 0.0),
    "overlap: weakest word": (-2.0, -1.0, 0.0),
    "overlap: missing names": (-2.0, -1.0, 0.0),
    "structure: mean detour": (-0.3, -0.3, 0.0),
    "phenomena: negation": (-5.0, 6.5, 0.0),
    "phenomena: antonym": (-5.0, 6.0, 0.0),
    "phenomena: number": (-5.0, 6.5, 0.0),
    "phenomena: modality": (-4.5, -3.0, 0.0),
    "proof: move": (-5.0, -2.0, 0.0),
    "proof: swap": (-8.0, 0.0, 0.0),
    "proof: widen": (-8.0, -8.0, 0.0),
}
_UNTRAINED_BIAS = (3.2, -4.0, 0.0)


@dataclass(frozen=True)
class ClassifierEngine(ExplainableEngine):
    others: Mapping[str, Component] = field(default_factory=dict)
    """The components that the settings name and that are not built in."""
    model: LinearModel | None = None

    @property
    def components(self) -> dict[str, Component]:
        known = {**BUILT_IN, **self.others}
        return {name: known[name] for name in self.settings.components or WORD_COMPONENTS}

    @property
    def identity(self) -> str:
        parts = [component.identity for component in self.components.values()]
        return f"{super().identity} {digest(*parts, self.model.identity if self.model else '')}"

    @property
    def has_standard_labels(self) -> bool:
        return self.model is None or is_standard(self.model.labels)

    @property
    def reads_words_only(self) -> bool:
        return not any(isinstance(one, EngineScores) for one in self.components.values())

    def compare(self, pairs: Sequence[Pair]) -> list[Comparison]:
        """Components score all the pairs at once, and each comparison remembers its scores."""
        return self._scored(super().compare(pairs))

    def judgment(self, comparison: Comparison) -> Judgment:
        model, features = self.model or self._untrained, self._features(comparison)
        scores = model.scores(features)
        label, rival = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
        shares = model.contributions(features, label, rival)
        largest = sorted(filter(shares.get, shares), key=lambda name: -abs(shares[name]))
        evidence = {
            "scores": {name: round(score, 4) for name, score in scores.items()},
            "against": rival,
            "features": [
                {"feature": n, "value": round(features[n], 3), "contribution": round(shares[n], 3)}
                for n in largest[:_MOST_SHOWN]
            ],
        }
        unlisted = dict.fromkeys(LABELS, 0.0) if is_standard(model.labels) else {}
        return Judgment(label, unlisted | scores, evidence)

    def learn(self, comparisons: Sequence[Comparison], labels: Sequence[str]) -> Self:
        names = tuple(self.components)
        crossing = sum(one.pair.language == MIXED for one in comparisons)
        if not self.settings.components and crossing * 2 > len(comparisons):
            names += _ACROSS_LANGUAGES
        engine = self.changed(components=names)
        rows = list(map(engine._features, in_batches("Scoring pairs", comparisons, engine._scored)))
        if not any(rows):
            raise InputError(
                f"The components {', '.join(names)} score none of these pairs. Add others."
            )
        seed, is_balanced = self.settings.training.seed, not is_standard(labels)
        return replace(engine, model=fit_model(rows, labels, is_balanced=is_balanced, seed=seed))

    def _scored(self, comparisons: Sequence[Comparison]) -> list[Comparison]:
        for name, component in self.components.items():
            key = self._memo_keys[name]
            if new := [one for one in comparisons if key not in one.memo]:
                for one, vector in zip(new, component.vectors(new), strict=True):
                    one.memo[key] = vector
        return list(comparisons)

    def _features(self, comparison: Comparison) -> Features:
        return {
            f"{name}: {feature}": value
            for name, key in self._memo_keys.items()
            for feature, value in comparison.memo[key].items()
        }

    @cached_property
    def _memo_keys(self) -> dict[str, str]:
        return {name: f"component {one.identity}" for name, one in self.components.items()}

    @cached_property
    def _untrained(self) -> LinearModel:
        """Other engines' scores, where there are any; else weights on the plainest features."""
        engines = [
            name
            for name, one in self.components.items()
            if isinstance(one, EngineScores) and not one.is_reversed
        ]
        weights = {
            f"{name}: {label}": tuple((label == other) / len(engines) / 2 for other in LABELS)
            for name in engines
            for label in LABELS
        }
        if not weights and "overlap" not in self.components:
            raise InputError(
                "Untrained, the classifier needs `overlap` or an engine among its components."
                " Add one, or run `entailgraph train`."
            )
        bias = np.zeros(len(LABELS)) if weights else np.array(_UNTRAINED_BIAS)
        chosen = weights or _UNTRAINED
        return LinearModel(
            LABELS, tuple(chosen), np.array([*chosen.values()]), bias, np.zeros(len(chosen))
        )
