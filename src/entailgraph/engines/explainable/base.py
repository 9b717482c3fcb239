"""What the explainable engines have in common."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar, Self

from entailgraph.engines.explainable import thresholds
from entailgraph.engines.explainable.comparison import Comparer, Comparison
from entailgraph.engines.explainable.settings import Decision, Settings
from entailgraph.engines.explainable.steps import COSTS
from entailgraph.engines.protocol import LABELS, MIXED, Judgment, Pair
from entailgraph.errors import InputError
from entailgraph.language.tables import TABLES
from entailgraph.runtime.progress import in_batches
from entailgraph.runtime.texts import canonical, digest

logger = logging.getLogger(__name__)


MOST_TEXT_CHARACTERS = 50_000
MOST_HYPOTHESIS_CHARACTERS = 5_000

# Raise it when a change to the code changes judgments, so that projects judge their pairs again.
_REVISION = "3"
_SURE = 0.98


@dataclass(frozen=True)
class ExplainableEngine(ABC):
    settings: Settings
    comparer: Comparer

    languages: ClassVar[tuple[str, ...]] = (*TABLES, MIXED)
    default_threshold: ClassVar[float] = 0.3

    @abstractmethod
    def judgment(self, comparison: Comparison) -> Judgment: ...

    @abstractmethod
    def learn(self, comparisons: Sequence[Comparison], labels: Sequence[str]) -> Self: ...

    @property
    def identity(self) -> str:
        settings = self.settings.model_dump_json(exclude={"analysis", "training"})
        return f"{self.settings.engine} {digest(_REVISION, settings, self.comparer.identity)}"

    @property
    def decision(self) -> Decision:
        return thresholds.completed(self.settings.decision, self.default_threshold)

    @property
    def step_costs(self) -> dict[str, float]:
        return COSTS | self.settings.steps

    @property
    def has_standard_labels(self) -> bool:
        return True

    @property
    def reads_words_only(self) -> bool:
        """If so, a text that shares nothing with a hypothesis cannot bear on it."""
        return True

    def judge(self, pairs: Sequence[Pair]) -> list[Judgment]:
        found = {
            pair: certain("entailment", {"same_wording": True}, 1.0)
            for pair in pairs
            if self.has_standard_labels and canonical(pair.text) == canonical(pair.hypothesis)
        }
        readable = [pair for pair in self.readable(pairs) if pair not in found]
        for pair, one in zip(readable, self.compare(readable), strict=True):
            judgment = self.judgment(one)
            is_groundless = self.has_standard_labels and self.reads_words_only and one.is_unrelated
            if is_groundless and judgment.label != "unknown":
                judgment = certain("unknown", {**judgment.evidence, "unrelated": True})
            found[pair] = judgment
        return [found.get(p) or certain("unknown", {"unread": self._scope(p)}) for p in pairs]

    def fit(self, pairs: Sequence[Pair], labels: Sequence[str]) -> Self:
        """A new engine, trained on these pairs."""
        readable = set(self.readable(pairs))
        kept = [(p, label) for p, label in zip(pairs, labels, strict=True) if p in readable]
        comparisons = in_batches("Analysing pairs", [pair for pair, _ in kept], self.compare)
        return self.learn(comparisons, [label for _, label in kept])

    def changed(self, **settings: Any) -> Self:
        return replace(self, settings=self.settings.model_copy(update=settings))

    def readable(self, pairs: Sequence[Pair]) -> list[Pair]:
        """A stray pair in another language is answered unknown; a batch of them is refused."""
        readable = [pair for pair in pairs if pair.language in self.languages]
        for message in {self._scope(p) for p in pairs if p.language not in self.languages}:
            if not readable:
                raise InputError(f"{message} Choose another engine, or correct it with --lang.")
            _warn_once(f"{message} Such pairs are left unknown.")
        return readable

    def _scope(self, pair: Pair) -> str:
        names = [TABLES[code].name for code in self.languages if code in TABLES]
        return (
            f"The {self.settings.engine} engine reads only {', '.join(names)}, and a pair's"
            f" language is {pair.language!r}."
        )

    def compare(self, pairs: Sequence[Pair]) -> list[Comparison]:
        for pair in pairs:
            sides = (pair.text, MOST_TEXT_CHARACTERS), (pair.hypothesis, MOST_HYPOTHESIS_CHARACTERS)
            for side, limit in sides:
                if len(side) > limit:
                    raise InputError(
                        f"{side[:40]!r}... has {len(side):,} characters, over the"
                        f" {self.settings.engine} engine's limit of {limit:,}. Split it, or use"
                        " the neural engine."
                    )
        return self.comparer.compare(pairs)


def certain(label: str, evidence: dict[str, Any], confidence: float = _SURE) -> Judgment:
    rest = (1 - confidence) / 2
    return Judgment(label, {one: confidence if one == label else rest for one in LABELS}, evidence)


@cache
def _warn_once(message: str) -> None:
    logger.warning(message)
