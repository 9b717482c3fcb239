"""Trains an explainable engine on a user's pairs, and reports on some that it has not seen."""

import random
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

from entailgraph.engines.checking import judge_all, to_pairs
from entailgraph.engines.explainable import storage
from entailgraph.engines.explainable.base import ExplainableEngine
from entailgraph.engines.explainable.classifier import ClassifierEngine
from entailgraph.engines.protocol import Judgment, Pair
from entailgraph.engines.training.labels import (
    as_scored,
    is_standard,
    require_variety,
    standardised,
)
from entailgraph.runtime.texts import canonical
from entailgraph.sources.items import PairRow

Split = tuple[list[int], list[int]]
"""The numbers of the pairs to train on, and of those to test on."""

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
    rows = standardised(rows, own_labels=isinstance(engine, ClassifierEngine))
    pairs, labels = to_pairs(rows, lang), [row.label for row in rows]
    require_variety(labels)
    storage.save(engine.fit(pairs, labels), output)
    names = tuple(sorted(set(labels)))
    wordings = [(canonical(pair.text), canonical(pair.hypothesis)) for pair in pairs]
    seen, unseen = split = cross_validation(wordings, _FOLDS)[0]
    if len(pairs) < _FEWEST_TO_HOLD_OUT or {labels[at] for at in seen} != set(names):
        return FittingReport(len(pairs), names)

    def accuracy(judgments: Iterable[Judgment]) -> float:
        found = zip(judgments, unseen, strict=True)
        return fmean(as_scored(one.label, names) == labels[at] for one, at in found)

    after = accuracy(held_out_judgments(engine, pairs, labels, [split]).values())
    has_default = is_standard(labels) and not isinstance(engine, ClassifierEngine)
    before = accuracy(judge_all(engine, [pairs[at] for at in unseen])) if has_default else None
    return FittingReport(len(pairs), names, len(unseen), before, after)


def cross_validation(groups: Sequence[Hashable], count: int) -> list[Split]:
    """`count` splits of some items, in each of which the items of one group stay together."""
    distinct = list(dict.fromkeys(groups))
    random.Random(0).shuffle(distinct)
    folds = {group: at % count for at, group in enumerate(distinct)}
    own = np.array([folds[group] for group in groups])
    return [
        (np.flatnonzero(own != fold).tolist(), np.flatnonzero(own == fold).tolist())
        for fold in range(count)
    ]


def held_out_judgments(
    engine: ExplainableEngine, pairs: Sequence[Pair], labels: Sequence[str], splits: Sequence[Split]
) -> dict[int, Judgment]:
    """For each test pair's number, the judgment of an engine trained on its split."""
    found: dict[int, Judgment] = {}
    for seen, unseen in splits:
        require_variety(taught := [labels[at] for at in seen])
        trained = engine.fit([pairs[at] for at in seen], taught)
        found.update(zip(unseen, judge_all(trained, [pairs[at] for at in unseen]), strict=True))
    return found
