"""Entailment as an analyst of feedback means it: a request and its complaint are one point.

The encoder that counts themes estimates every pair. An adapted NLI model reads only those that the
estimate leaves open, and a logistic model combines the two with the pair's shared words.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.special import expit, logit

from entailgraph.engines.neural import SAME_WORDING, NeuralEngine
from entailgraph.engines.protocol import Judgment, Pair
from entailgraph.engines.windows import Classifier, WindowScores
from entailgraph.errors import ModelError
from entailgraph.language.negation import skeleton
from entailgraph.models import adapters
from entailgraph.models.catalog import NLI_ENGLISH, NLI_MULTILINGUAL
from entailgraph.models.meanings import THEME_ENCODER, Meanings, meanings_of
from entailgraph.runtime.arrays import Floats
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.texts import canonical, digest

FEATURES = ("bias", "reading", "estimate", "covered", "extends", "italian")
MODELS = {"english": NLI_ENGLISH.name, "multilingual": NLI_MULTILINGUAL.name}
SURE_NO, SURE_YES = -3.0, 3.0

_SHOWN = ("reading", "estimate", "covered", "extends")
_OPPOSED = -9.0
# The encoder blurs a long text, so its estimate is no ground to skip reading one.
_LONG_WORDS = 60


@dataclass(frozen=True)
class FeedbackEngine:
    """`weights` holds, for each of `MODELS`, a coefficient for each of `FEATURES`."""

    encoder: Path
    reader: NeuralEngine
    weights: dict[str, dict[str, float]]

    @classmethod
    def from_folder(cls, folder: Path = adapters.SHIPPED) -> "FeedbackEngine":
        """The engine that `train` wrote. Adapters that the folder lacks are the shipped ones."""

        def file(name: str, shipped: Path | None = None) -> Path:
            own = folder / f"{name}.safetensors"
            return own if own.is_file() else shipped or adapters.SHIPPED / own.name

        try:
            stored = json.loads((folder / "engine.json").read_bytes())["weights"]
            # Folders from before 0.3.0 treat Italian as they do German.
            given = {side: {"italian": 0.0} | stored[side] for side in MODELS}
            weights = {side: {f: float(given[side][f]) for f in FEATURES} for side in MODELS}
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(
                f"{folder / 'engine.json'} is not as `entailgraph train` writes it ({error!r})."
            ) from error
        classifiers = (
            Classifier(model, adapters.AdapterFile.at(file(side))) for side, model in MODELS.items()
        )
        return cls(file("encoder", THEME_ENCODER), NeuralEngine(*classifiers), weights)

    @property
    def identity(self) -> str:
        encoder = adapters.AdapterFile.at(self.encoder).fingerprint
        return f"feedback {digest(encoder, self.reader.identity, json.dumps(self.weights))}"

    def judge(self, pairs: Sequence[Pair]) -> list[Judgment]:
        pairs = self.estimated(pairs)
        readings = self.reader.read([pair for pair in pairs if is_open(pair)])
        return [self._judgment(pair, readings.get(pair)) for pair in pairs]

    def estimated(self, pairs: Sequence[Pair]) -> list[Pair]:
        """The pairs as the models were trained to read them, each with its estimate."""
        pairs = [
            replace(p, text=canonical(p.text), hypothesis=canonical(p.hypothesis)) for p in pairs
        ]
        lacking = [at for at, pair in enumerate(pairs) if pair.estimate is None]
        if lacking:
            sides = [side for at in lacking for side in (pairs[at].text, pairs[at].hypothesis)]
            meanings = meanings_of(sides, Executor(), self.encoder)
            for at, estimate in zip(lacking, estimates(meanings[::2], meanings[1::2]), strict=True):
                pairs[at] = replace(pairs[at], estimate=float(estimate))
        return list(pairs)

    def _judgment(self, pair: Pair, reading: WindowScores | None) -> Judgment:
        if pair.text == pair.hypothesis:
            return SAME_WORDING
        estimate = pair.estimate or 0.0
        evidence: dict[str, object] = {"estimate": round(estimate, 3)}
        against = float(estimate == _OPPOSED and _share_a_word(pair))
        odds = estimate
        if reading:
            found = features(pair, reading)
            weights = self.weights[side_of(pair)]
            odds = sum(weights[name] * value for name, value in found.items())
            evidence = {name: round(value, 3) for name, value in found.items() if name in _SHOWN}
            evidence["window"] = list(reading.window)
            rest = reading.scores["contradiction"] + reading.scores["unknown"]
            against = reading.scores["contradiction"] / max(rest, 1e-9)
        if _negates(pair):
            odds, against = min(odds, _OPPOSED), 1.0
        chance = float(expit(odds))
        scores = {
            "entailment": chance,
            "contradiction": (1 - chance) * against,
            "unknown": (1 - chance) * (1 - against),
        }
        otherwise = "contradiction" if against > 0.5 else "unknown"
        return Judgment("entailment" if odds > 0 else otherwise, scores, evidence)


def estimates(texts: Meanings, hypotheses: Meanings) -> Floats:
    """The encoder's log-odds, row by row. Praise and a complaint never entail each other."""
    opposed = texts.stances() * hypotheses.stances() < 0
    return np.where(opposed, np.float32(_OPPOSED), texts.paired(hypotheses))


def is_open(pair: Pair) -> bool:
    """Whether the estimate leaves the pair to the NLI model."""
    if pair.text == pair.hypothesis or pair.estimate is None:
        return False
    if _is_long(pair):
        return True
    if pair.estimate >= SURE_YES:
        # The encoder is weakest at seeing that a near copy adds something, or denies it.
        text, hypothesis = skeleton(pair.text), skeleton(pair.hypothesis)
        return not (hypothesis[0] <= text[0] and hypothesis[1] == text[1])
    return pair.estimate > SURE_NO


def side_of(pair: Pair) -> str:
    return "english" if pair.language == "en" else "multilingual"


def features(pair: Pair, reading: WindowScores) -> dict[str, float]:
    text, hypothesis = skeleton(pair.text)[0], skeleton(pair.hypothesis)[0]
    odds = float(logit(np.clip(reading.scores["entailment"], 1e-4, 1 - 1e-4)))
    return {
        "bias": 1.0,
        "reading": odds,
        "estimate": odds if _is_long(pair) else pair.estimate or 0.0,
        "covered": len(text & hypothesis) / max(1, len(hypothesis)),
        "extends": float(text < hypothesis),
        "italian": float(pair.language == "it"),
    }


def _is_long(pair: Pair) -> bool:
    return pair.text.count(" ") > _LONG_WORDS


def _negates(pair: Pair) -> bool:
    text, hypothesis = skeleton(pair.text), skeleton(pair.hypothesis)
    return text[0] == hypothesis[0] and text[1] != hypothesis[1]


def _share_a_word(pair: Pair) -> bool:
    return any(word in pair.text for word in re.findall(r"\w{4,}", pair.hypothesis))
