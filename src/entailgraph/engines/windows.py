"""Runs an NLI model on texts of any length, in overlapping windows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, product
from typing import TYPE_CHECKING

from entailgraph.engines.protocol import LABELS
from entailgraph.models import hub
from entailgraph.models.adapters import AdapterFile

if TYPE_CHECKING:
    from entailgraph.models.nli import NliModel

Span = tuple[int, int]

# Models overlook one sentence among hundreds of tokens, so windows are well under their limit.
_WINDOW = 160
_SPECIAL_TOKENS = 16
# Two long texts make thousands of pairs of windows, whose tokens would fill the memory.
_ENCODED_AT_ONCE = 1024


@dataclass(frozen=True)
class WindowScores:
    """The probability of each label, and the part of the text that decided."""

    scores: dict[str, float]
    window: Span


@dataclass(frozen=True)
class Classifier:
    """An NLI model by hub name or folder, with an optional adapter. It loads on first use."""

    model: str
    adapter: AdapterFile | None = None

    @property
    def identity(self) -> str:
        return f"{hub.identity(self.model)}+{self.adapter.fingerprint if self.adapter else ''}"

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[WindowScores]:
        """A hypothesis is entailed when each of its windows follows from a window of the text."""
        if not pairs:
            return []
        model = _load(self, self.identity)
        size = min(_WINDOW, (model.token_limit - _SPECIAL_TOKENS) // 2)
        texts = sorted({side for pair in pairs for side in pair})
        windows = dict(zip(texts, _windows(model, texts, size), strict=True))
        jobs = [
            (at, part, window, (text[slice(*window)], hypothesis[slice(*part)]))
            for at, (text, hypothesis) in enumerate(pairs)
            for part, window in product(windows[hypothesis], windows[text])
        ]
        scores: list[list[float]] = []
        for start in range(0, len(jobs), _ENCODED_AT_ONCE):
            some = [job[3] for job in jobs[start : start + _ENCODED_AT_ONCE]]
            scores += model.logits(model.encode(some)).softmax(1).tolist()
        readings: list[list[WindowScores]] = [[] for _ in pairs]
        for (at, _), group in groupby(zip(jobs, scores, strict=True), key=lambda one: one[0][:2]):
            options = [
                WindowScores(dict(zip(LABELS, row, strict=True)), job[2]) for job, row in group
            ]
            readings[at].append(_most_telling(options))
        return [min(parts, key=lambda part: part.scores["entailment"]) for parts in readings]


@lru_cache(maxsize=3)
def _load(classifier: Classifier, identity: str) -> "NliModel":
    from entailgraph.models.nli import NliModel

    adapters = [classifier.adapter.load()] if classifier.adapter else []
    return NliModel(classifier.model, adapters=adapters)


def _windows(model: "NliModel", texts: list[str], size: int) -> list[list[Span]]:
    found = []
    encodings = model.tokenizer.encode_batch(texts, add_special_tokens=False)
    for text, encoding in zip(texts, encodings, strict=True):
        if len(encoding) <= size:
            found.append([(0, len(text))])
            continue
        offsets = encoding.offsets
        starts = range(0, len(offsets) - size // 3, size - size // 3)
        found.append([(offsets[at][0], offsets[at : at + size][-1][1]) for at in starts])
    return found


def _most_telling(readings: list[WindowScores]) -> WindowScores:
    """A window that entails settles it; failing that, the one that says most against it."""
    best = max(readings, key=lambda reading: reading.scores["entailment"])
    if best.scores["entailment"] > 0.5:
        return best
    return min(readings, key=lambda reading: reading.scores["unknown"])
