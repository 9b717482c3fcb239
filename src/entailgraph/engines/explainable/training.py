"""Trains an explainable engine on a user's pairs, and reports on some that it has not seen."""

import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from entailgraph.engines.checking import judge_all, to_pairs
from entailgraph.engines.explainable import storage
from entailgraph.engines.explainable.base import ExplainableEngine
from entailgraph.engines.explainable.classifier import ClassifierEngine
from entailgraph.engines.protocol import Engine, Pair
from entailgraph.engines.training.labels import (
    as_scored,
    is_standard,
    require_variety,
    standardised,
)
from entailgraph.sources.items import PairRow
from entailgraph.wording import canonical

_FOLDS = 5
_FEWEST_TO_HOLD_OUT = 25


@dataclass(frozen=True)
class FittingReport:
    """Accuracies come from a trial that held pairs out. The saved engine saw every pair."""

    trained_on: int
    labels: tuple[str, ...]
    held_out: int = 0
    before: float | None = None
    after: float | None = None

    def __str__(self) -> str:
        start = f"Trained on {self.trained_on:,} pairs with the labels {', '.join(self.labels)}."
        if self.after is None:
            return f"{start} Too few to hold some out for a trial."
        before = "" if self.before is None else f" (untrained: {self.before:.3f})"
        trial = f"In a trial with {self.held_out:,} held out, accuracy was {self.after:.3f}"
        return f"{start}\n{trial}{before}."


def train(
    engine: ExplainableEngine, rows: Sequence[PairRow], lang: str | None, output: Path
) -> FittingReport:
    storage.check_output(output)
    rows = standardised(rows, own_labels=isinstance(engine, ClassifierEngine))
    pairs, labels = to_pairs(rows, lang), [row.label for row in rows]
    require_variety(labels)
    trained = engine.fit(pairs, labels)
    storage.save(trained, output)
    names = tuple(sorted(set(labels)))
    folds = assign_folds([(canonical(p.text), canonical(p.hypothesis)) for p in pairs], _FOLDS)
    seen = [at for at, fold in enumerate(folds) if fold]
    unseen = [at for at, fold in enumerate(folds) if not fold]
    if len(pairs) < _FEWEST_TO_HOLD_OUT or {labels[at] for at in seen} != set(names):
        return FittingReport(len(pairs), names)
    trial = engine.fit([pairs[at] for at in seen], [labels[at] for at in seen])
    test = [pairs[at] for at in unseen], [labels[at] for at in unseen], names
    has_default = is_standard(labels) and not isinstance(engine, ClassifierEngine)
    before = _accuracy(engine, *test) if has_default else None
    return FittingReport(len(pairs), names, len(unseen), before, _accuracy(trial, *test))


def assign_folds(groups: Sequence[Hashable], count: int, seed: int = 0) -> list[int]:
    """A fold for each item. Items of one group share theirs."""
    distinct = list(dict.fromkeys(groups))
    random.Random(seed).shuffle(distinct)
    folds = {group: at % count for at, group in enumerate(distinct)}
    return [folds[group] for group in groups]


def _accuracy(engine: Engine, pairs: list[Pair], labels: list[str], names: Sequence[str]) -> float:
    found = (as_scored(judgment.label, names) for judgment in judge_all(engine, pairs))
    return fmean(one == label for one, label in zip(found, labels, strict=True))
