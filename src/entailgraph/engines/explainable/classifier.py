"""The `classifier` engine: a learner over any scoring components, for any set of labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from entailgraph.engines.explainable.base import ExplainableEngine
from entailgraph.engines.explainable.comparison import Comparison
from entailgraph.engines.explainable.components import COMPONENTS, Component, EngineScores, Vector
from entailgraph.engines.explainable.learner import Features, LinearModel, fit_model
from entailgraph.engines.neural import NeuralEngine
from entailgraph.engines.protocol import LABELS, MIXED, Judgment
from entailgraph.engines.training.labels import is_standard
from entailgraph.errors import InputError
from entailgraph.progress import stage
from entailgraph.wording import digest

WORD_COMPONENTS = ("overlap", "distances", "structure", "phenomena", "proof", "lengths", "wording")
BUILT_IN: dict[str, Component] = {
    **COMPONENTS,
    "neural": EngineScores(NeuralEngine()),
    "neural-reversed": EngineScores(NeuralEngine(), is_reversed=True),
}

# Across languages, shared words say too little.
_ACROSS_LANGUAGES = ("neural", "neural-reversed")
_PAIRS_AT_ONCE = 256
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

    def decide(self, comparisons: Sequence[Comparison]) -> list[Judgment]:
        rows = self._features(comparisons)
        model = self.model or self._untrained()
        return [_judgment(model, features) for features in rows]

    def learn(self, comparisons: Sequence[Comparison], labels: Sequence[str]) -> Self:
        names = tuple(self.components)
        crossing = sum(one.pair.language == MIXED for one in comparisons)
        if not self.settings.components and crossing * 2 > len(comparisons):
            names += _ACROSS_LANGUAGES
        engine = self.changed(components=names)
        rows: list[Features] = []
        with stage("Scoring pairs", len(comparisons)) as advance:
            for start in range(0, len(comparisons), _PAIRS_AT_ONCE):
                rows += engine._features(comparisons[start : start + _PAIRS_AT_ONCE])
                advance(len(comparisons[start : start + _PAIRS_AT_ONCE]))
        if not any(rows):
            raise InputError(
                f"The components {', '.join(names)} score none of these pairs. Add others."
            )
        seed = self.settings.training.seed
        return replace(
            engine, model=fit_model(rows, labels, is_balanced=not is_standard(labels), seed=seed)
        )

    def _features(self, comparisons: Sequence[Comparison]) -> list[Features]:
        rows: list[dict[str, float]] = [{} for _ in comparisons]
        for name, component in self.components.items():
            key = ("component", component.identity)
            known: list[dict[str, Vector]] = [
                one.remembered(key, lambda _: {}) for one in comparisons
            ]
            new = [at for at, kept in enumerate(known) if not kept]
            vectors = component.vectors([comparisons[at] for at in new]) if new else []
            for at, vector in zip(new, vectors, strict=True):
                known[at]["vector"] = vector
            for row, kept in zip(rows, known, strict=True):
                row.update({f"{name}: {key}": value for key, value in kept["vector"].items()})
        return list(rows)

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


def _judgment(model: LinearModel, features: Features) -> Judgment:
    scores = model.scores(features)
    label, rival = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    shares = model.contributions(features, label, rival)
    largest = sorted(shares, key=lambda name: -abs(shares[name]))[:_MOST_SHOWN]
    evidence = {
        "scores": {name: round(score, 4) for name, score in scores.items()},
        "against": rival,
        "features": [
            {
                "feature": name,
                "value": round(features[name], 3),
                "contribution": round(shares[name], 3),
            }
            for name in largest
            if shares[name]
        ],
    }
    unlisted = dict.fromkeys(LABELS, 0.0) if is_standard(model.labels) else {}
    return Judgment(label, unlisted | scores, evidence)
