"""From signals to each issue's chance, with the engine's word on the candidates in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from entailgraph.engines.protocol import Pair, shared_language
from entailgraph.matching.calibration import fit_one_or_none, one_or_none
from entailgraph.matching.messages import Message
from entailgraph.matching.reading import Judge
from entailgraph.matching.signals import SIGNALS, Encoded, Index
from entailgraph.models.profiles import Floats, Indices

READINGS = ("read", "entailed")
DEFAULT_WEIGHTS = {
    "bias": -5.0,
    "examples": 6.0,
    "words": 4.0,
    "coverage": 2.0,
    "meaning": 8.0,
    "familiarity": 2.0,
    "read": -0.3,
    "entailed": 1.5,
}
# With examples, an issue's description matters less.
_DEFAULTS_WITH_EXAMPLES = DEFAULT_WEIGHTS | {"examples": 11.0, "words": 2.0, "meaning": 4.5}

# Leaving out one of fewer examples than this would make examples look useless.
_LEAST_EXAMPLES = 3
_MOST_TO_CALIBRATE_ON = 2000
_MOST_PAIRS_TO_READ = 200


@dataclass(frozen=True)
class Ranker:
    descriptions: Sequence[Message]
    index: Index
    weights: dict[str, float]
    judge: Judge

    @classmethod
    def fit(cls, stored: Encoded, labels: Floats, judge: Judge) -> "Ranker":
        """`stored` holds a description for each issue, and then the examples."""
        issues = labels.shape[1]
        is_typical = labels[issues:] @ (labels[issues:].sum(0) >= _LEAST_EXAMPLES) > 0
        examples = np.random.default_rng(0).permutation(issues + np.flatnonzero(is_typical))
        sample = examples[:_MOST_TO_CALIBRATE_ON] if len(examples) else np.arange(1)
        index, signals, unknown = Index.build(stored, labels, sample)
        defaults = _DEFAULTS_WITH_EXAMPLES if len(labels) > issues else DEFAULT_WEIGHTS
        ranker = cls(stored.messages[:issues], index, defaults, judge)
        if not len(examples):
            return ranker
        labels = labels[sample]
        first = fit_one_or_none(
            signals, labels, ranker._vector(SIGNALS), np.zeros_like(labels), unknown
        )
        logits = signals @ first
        doubts = judge.in_doubt(one_or_none(logits))
        # Whole rows only, so that no candidate gains by its rival going unread.
        rows = doubts[_MOST_PAIRS_TO_READ][0] if len(doubts) > _MOST_PAIRS_TO_READ else len(sample)
        readings = ranker._read(stored, sample[:rows], [one for one in doubts if one[0] < rows])
        second = fit_one_or_none(readings, labels[:rows], ranker._vector(READINGS), logits[:rows])
        weights = zip((*SIGNALS, *READINGS), (*first, *second), strict=True)
        return replace(ranker, weights={name: round(float(value), 3) for name, value in weights})

    def chances(self, new: Encoded, *, reads: bool = True) -> Floats:
        """Messages × issues. What a row lacks to 1 is the chance of no known issue."""
        logits = self.index.signals(new) @ self._vector(SIGNALS)
        doubts = self.judge.in_doubt(one_or_none(logits)) if reads else []
        readings = self._read(new, np.arange(len(logits)), doubts)
        return one_or_none(logits + readings @ self._vector(READINGS))

    def _read(self, encoded: Encoded, chosen: Indices, doubts: list[tuple[int, int]]) -> Floats:
        """Whether a message's best passage entails the description: rows × issues × `READINGS`."""
        best = {row: self.index.best_passages(encoded, chosen[row]) for row in dict(doubts)}
        pairs = []
        for row, issue in doubts:
            message, description = encoded.messages[chosen[row]], self.descriptions[issue]
            language = shared_language(message.language, description.language)
            passage = message.passages[best[row][issue]]
            pairs.append(Pair(passage.text, description.text, language))
        readings = np.zeros((len(chosen), len(self.descriptions), len(READINGS)), dtype=np.float32)
        for place, chance in zip(doubts, self.judge.chances(pairs), strict=True):
            readings[place] = 1, chance
        return readings

    def _vector(self, names: Sequence[str]) -> Floats:
        return np.array([self.weights[name] for name in names], dtype=np.float32)
