"""Turns a distance into a label: one threshold for two labels, two for three."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from entailgraph.engines.explainable.settings import Decision
from entailgraph.engines.protocol import LABELS
from entailgraph.errors import InputError

Floats = NDArray[np.float64]

_SOFTNESSES = np.geomspace(0.01, 3, 30)


def completed(decision: Decision, default: float) -> Decision:
    """The decision with defaults for what its settings left out."""
    thresholds = decision.thresholds or (default,)
    labels = decision.labels or (LABELS if len(thresholds) > 1 else ("entailment", "unknown"))
    is_ordered = list(thresholds) == sorted(thresholds)
    if not is_ordered or not len(set(labels)) == len(labels) == len(thresholds) + 1:
        raise InputError(
            f"decision has the thresholds {list(thresholds)} for the labels {list(labels)}. Give"
            " one threshold for two labels, or two rising ones for three."
        )
    return decision.model_copy(update={"labels": labels, "thresholds": thresholds})


def scores(decision: Decision, distance: float) -> dict[str, float]:
    """Each label is the likeliest between its thresholds."""
    row = _probabilities(np.array([distance]), decision.thresholds, decision.softness)[0]
    return dict.fromkeys(LABELS, 0.0) | dict(zip(decision.labels, row.tolist(), strict=True))


def learn_decision(distances: Floats, labels: Sequence[str], highest: float = np.inf) -> Decision:
    """The thresholds with the fewest errors. Nothing farther than `highest` is entailed."""
    gold = np.array(labels)
    others = sorted(
        set(labels) - {"entailment"}, key=lambda one: (distances[gold == one].mean(), one)
    )
    order = ["entailment", *others]
    ranks = np.array([order.index(label) for label in labels])
    cuts = np.linspace(distances.min() - 0.01, np.quantile(distances, 0.99) + 0.01, 200)
    # Counting errors softly puts a threshold in the middle of a flat stretch, and not at a fluke.
    width = max(float(distances.std()), 1e-3) / 6
    below = (1 + np.tanh((cuts[:, None] - distances) / width)) / 2
    right = [below[:, ranks == rank].sum(1) for rank in range(len(order))]
    gains = [near - far for near, far in pairwise(right)]
    if len(gains) == 1:
        chosen = [cuts[gains[0].argmax()]]
    else:
        both = np.where(cuts[:, None] <= cuts, gains[0][:, None] + gains[1], -np.inf)
        chosen = [cuts[at] for at in np.unravel_index(both.argmax(), both.shape)]
    chosen[0] = min(chosen[0], highest)
    limits = [round(float(cut), 4) for cut in chosen]

    def loss(softness: float) -> float:
        chances = _probabilities(distances, limits, softness)[np.arange(len(ranks)), ranks]
        return float(-np.log(chances + 1e-3).sum())

    softness = round(float(min(_SOFTNESSES, key=loss)), 4)
    return Decision.model_validate({"labels": order, "thresholds": limits, "softness": softness})


def two_way(distances: Floats, entails: NDArray[np.bool_], highest: float = np.inf) -> Decision:
    return learn_decision(distances, np.where(entails, "entailment", "unknown").tolist(), highest)


def _probabilities(distances: Floats, thresholds: Sequence[float], softness: float) -> Floats:
    past = (distances[:, None] - np.array(thresholds)) / softness
    return np.asarray(softmax(np.insert(past.cumsum(1), 0, 0, axis=1), axis=1))
