"""The measures of an engine's judgments against gold labels."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from sklearn import metrics

from entailgraph.engines.protocol import LABELS, Judgment
from entailgraph.engines.training.labels import as_scored, is_standard
from entailgraph.sources.items import PairRow

_RESAMPLES = 1000


@dataclass(frozen=True)
class LabelScores:
    precision: float
    recall: float
    f: float
    pairs: int


@dataclass(frozen=True)
class SubsetScores:
    pairs: int
    accuracy: float
    base_accuracy: float | None = None
    """For a phenomenon: what the base engine alone scores on the same pairs."""


@dataclass(frozen=True)
class PairScores:
    """`accuracy` is over the gold labels, however many. Intervals hold 95% of resamples."""

    engine: str
    pairs: int
    accuracy: float
    accuracy_interval: tuple[float, float]
    two_way_accuracy: float | None
    three_way_accuracy: float | None
    beta: float
    macro_f: float
    macro_f_interval: tuple[float, float]
    labels: dict[str, LabelScores]
    answered: LabelScores | None
    """Over the answers entailment and contradiction together."""
    average_precision: float | None
    mean_average_precision: float | None
    """Over the hypotheses that were put to several texts."""
    confusion: dict[str, dict[str, int]]
    """By gold label, then by the label given."""
    tasks: dict[str, SubsetScores]
    phenomena: dict[str, SubsetScores]


def score_pairs(
    engine: str,
    rows: Sequence[PairRow],
    judgments: Sequence[Judgment],
    beta: float = 1.0,
    base: Sequence[Judgment] | None = None,
) -> PairScores:
    present = {row.label for row in rows}
    gold = np.array([row.label for row in rows])
    given = np.array([as_scored(judgment.label, present) for judgment in judgments])
    standard = is_standard({*present, *given.tolist()})
    names = sorted({*present, *given.tolist()}, key=LABELS.index if standard else None)
    matrix = metrics.confusion_matrix(gold, given, labels=names)
    draws = np.random.default_rng(0).multinomial(len(rows), matrix.ravel() / len(rows), _RESAMPLES)
    resampled = draws.reshape(_RESAMPLES, *matrix.shape)
    in_gold = [name in present for name in names]
    right, entails = gold == given, gold == "entailment"
    chances = np.array([judgment.scores.get("entailment", 0.0) for judgment in judgments])
    is_three_way = standard and present >= set(LABELS[1:])
    base_right = None if base is None else gold == [as_scored(j.label, present) for j in base]

    def over(*labels: str) -> LabelScores:
        precision, recall, f, _ = metrics.precision_recall_fscore_support(
            gold, given, beta=beta, labels=labels, average="micro", zero_division=0
        )
        return LabelScores(precision, recall, f, int(np.isin(gold, labels).sum()))

    counts = [dict(zip(names, row, strict=True)) for row in matrix.tolist()]
    return PairScores(
        engine=engine,
        pairs=len(rows),
        accuracy=float(right.mean()),
        accuracy_interval=_interval(resampled.trace(axis1=1, axis2=2) / len(rows)),
        two_way_accuracy=float(np.mean(entails == (given == "entailment"))) if standard else None,
        three_way_accuracy=float(right.mean()) if is_three_way else None,
        beta=beta,
        macro_f=float(_f(matrix, beta)[in_gold].mean()),
        macro_f_interval=_interval(_f(resampled, beta)[:, in_gold].mean(1)),
        labels={name: over(name) for name in names},
        answered=over(*LABELS[:2]) if is_three_way else None,
        average_precision=_average_precision(entails, chances),
        mean_average_precision=_mean_average_precision(rows, entails, chances),
        confusion=dict(zip(names, counts, strict=True)),
        tasks=_parts([[row.topic] * bool(row.topic) for row in rows], right, None),
        phenomena={} if base is None else _parts([_fired(j) for j in judgments], right, base_right),
    )


def _f(matrices: np.ndarray, beta: float) -> np.ndarray:
    """Each label's F, for a whole stack of confusion matrices at once."""
    right = matrices.diagonal(axis1=-2, axis2=-1)
    weighted = beta**2 * matrices.sum(-1) + matrices.sum(-2)
    return np.asarray((1 + beta**2) * right / np.maximum(weighted, 1e-12))


def _interval(values: np.ndarray) -> tuple[float, float]:
    low, high = np.quantile(values, [0.025, 0.975]).tolist()
    return low, high


def _average_precision(entails: np.ndarray, chances: np.ndarray) -> float | None:
    return float(metrics.average_precision_score(entails, chances)) if entails.any() else None


def _mean_average_precision(
    rows: Sequence[PairRow], entails: np.ndarray, chances: np.ndarray
) -> float | None:
    places = defaultdict(list)
    for at, row in enumerate(rows):
        places[row.hypothesis].append(at)
    several = [own for own in places.values() if len(own) > 1]
    if sum(map(len, several)) * 2 < len(rows):
        return None
    found = [score for own in several if (score := _average_precision(entails[own], chances[own]))]
    return fmean(found) if found else None


def _fired(judgment: Judgment) -> list[str]:
    names = {finding["name"] for finding in judgment.evidence.get("phenomena", ())}
    return [*names, "any"] if names else []


def _parts(
    memberships: Sequence[Sequence[str]], right: np.ndarray, base_right: np.ndarray | None
) -> dict[str, SubsetScores]:
    parts = {}
    for name in sorted({name for names in memberships for name in names}):
        inside = np.array([name in names for names in memberships])
        base = None if base_right is None else float(base_right[inside].mean())
        parts[name] = SubsetScores(int(inside.sum()), float(right[inside].mean()), base)
    return parts
