"""Weights that turn signals into probabilities. Without data, they stay at their defaults."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, softmax

from entailgraph.models.profiles import Floats

# The share of messages that are expected to be about no known issue.
_UNKNOWN = 0.1
# Each weight may move from its default by about this share of it, and by 1 more.
_FREEDOM = 0.3
_ABSENT = -1e4


def one_or_none(logits: Floats) -> Floats:
    """The chance of each column, where at most one is right. "None" has the logit 0."""
    chances: Floats = softmax(np.pad(logits, ((0, 0), (0, 1))), axis=1)[:, :-1]
    return chances


def fit_one_or_none(
    signals: Floats,
    labels: Floats,
    defaults: Floats,
    offsets: Floats,
    unknown: Floats | None = None,
) -> Floats:
    """Weights for rows × columns × signals.

    No row is about an unknown issue, so each also stands in for one, with its own columns hidden
    and, if given, the `unknown` signals.
    """
    count = len(labels)
    targets = np.zeros((2 * count, labels.shape[1] + 1))
    targets[:count, :-1] = labels / labels.sum(1, keepdims=True)
    targets[count:, -1] = _UNKNOWN

    def loss(logits: Floats) -> tuple[float, Floats]:
        logs = log_softmax(np.pad(logits, ((0, 0), (0, 1))), axis=1)
        slopes = np.exp(logs) * targets.sum(1, keepdims=True) - targets
        return -(logs * targets).sum(), slopes[:, :-1]

    both = np.concatenate([signals, signals if unknown is None else unknown])
    return _fit(both, defaults, np.concatenate([offsets, offsets + _ABSENT * labels]), loss)


def fit_each(signals: Floats, labels: Floats, defaults: Floats, offsets: Floats) -> Floats:
    """Weights where any number of a row's columns may be right."""

    def loss(logits: Floats) -> tuple[float, Floats]:
        return (np.logaddexp(0, logits) - labels * logits).sum(), expit(logits) - labels

    return _fit(signals, defaults, offsets, loss)


def _fit(
    signals: Floats,
    defaults: Floats,
    offsets: Floats,
    loss: Callable[[Any], tuple[float, Floats]],
) -> Floats:
    if not len(signals):
        return defaults
    freedom = 1 + _FREEDOM * np.abs(defaults)
    flat = signals.reshape(-1, len(defaults)).astype(np.float64)

    def cost(steps: Floats) -> tuple[float, Any]:
        value, slopes = loss(offsets + (flat @ (defaults + freedom * steps)).reshape(offsets.shape))
        return value + float(steps @ steps) / 2, freedom * (slopes.ravel() @ flat) + steps

    steps = minimize(cost, np.zeros(len(defaults)), jac=True, method="L-BFGS-B").x
    weights: Floats = np.round(defaults + freedom * steps, 3).astype(np.float32)
    return weights
