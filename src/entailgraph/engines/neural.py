"""Strict entailment, as a pretrained NLI model judges it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from entailgraph.engines.protocol import Judgment, Pair
from entailgraph.engines.windows import Classifier, WindowScores
from entailgraph.models.adapters import AdapterFile
from entailgraph.models.catalog import NLI_ENGLISH, NLI_MULTILINGUAL
from entailgraph.runtime.texts import canonical

_ENGLISH, _MULTILINGUAL = Classifier(NLI_ENGLISH.name), Classifier(NLI_MULTILINGUAL.name)

SAME_WORDING = Judgment(
    "entailment", {"entailment": 1.0, "contradiction": 0.0, "unknown": 0.0}, {"same_wording": True}
)


@dataclass(frozen=True)
class NeuralEngine:
    """One model for English pairs, and one for all others."""

    english: Classifier = _ENGLISH
    multilingual: Classifier = _MULTILINGUAL

    @classmethod
    def from_model(cls, name: str) -> "NeuralEngine":
        """Any NLI model, by hub name or folder, for every language."""
        return cls(Classifier(name), Classifier(name))

    @classmethod
    def from_folder(cls, folder: Path) -> "NeuralEngine":
        """The default models with the adapters that `train` wrote."""

        def adapted(side: str, default: Classifier) -> Classifier:
            path = folder / f"{side}.safetensors"
            return Classifier(default.model, AdapterFile.at(path)) if path.is_file() else default

        return cls(adapted("english", cls.english), adapted("multilingual", cls.multilingual))

    @property
    def identity(self) -> str:
        return f"neural {self.english.identity} {self.multilingual.identity}"

    def classifier_for(self, language: str) -> Classifier:
        return self.english if language == "en" else self.multilingual

    def read(self, pairs: Sequence[Pair]) -> dict[Pair, WindowScores]:
        readings: dict[Pair, WindowScores] = {}
        for classifier in dict.fromkeys((self.english, self.multilingual)):
            chosen = [
                p for p in dict.fromkeys(pairs) if self.classifier_for(p.language) == classifier
            ]
            found = classifier.read([(pair.text, pair.hypothesis) for pair in chosen])
            readings.update(zip(chosen, found, strict=True))
        return readings

    def judge(self, pairs: Sequence[Pair]) -> list[Judgment]:
        readings = self.read([p for p in pairs if canonical(p.text) != canonical(p.hypothesis)])
        return [
            self._judgment(pair, readings[pair]) if pair in readings else SAME_WORDING
            for pair in pairs
        ]

    def _judgment(self, pair: Pair, reading: WindowScores) -> Judgment:
        evidence = {
            "model": self.classifier_for(pair.language).model,
            "scores": {label: round(score, 4) for label, score in reading.scores.items()},
            "window": list(reading.window),
        }
        return Judgment.likeliest(reading.scores, evidence)
