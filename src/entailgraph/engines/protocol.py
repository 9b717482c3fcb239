"""What every engine takes and returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

LABELS = ("entailment", "contradiction", "unknown")
MIXED = "mixed"


@dataclass(frozen=True)
class Pair:
    """Does the text entail the hypothesis?"""

    text: str
    hypothesis: str
    language: str = "en"
    """A language's code, or MIXED when the two differ."""
    estimate: float | None = None
    """The encoder's log-odds, where the caller already has them."""


@dataclass(frozen=True)
class Judgment:
    """An engine's answer: the probability of each label, and what it rests on."""

    label: str
    scores: Mapping[str, float]
    evidence: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def likeliest(cls, scores: Mapping[str, float], evidence: Mapping[str, Any]) -> "Judgment":
        return cls(max(scores, key=scores.__getitem__), scores, evidence)

    @property
    def confidence(self) -> float:
        return self.scores[self.label]


@runtime_checkable
class Engine(Protocol):
    """Judges pairs. Projects cache judgments under `identity`, so it must change when they do."""

    @property
    def identity(self) -> str: ...

    def judge(self, pairs: Sequence[Pair]) -> list[Judgment]: ...


def shared_language(first: str, second: str) -> str:
    return first if first == second else MIXED
