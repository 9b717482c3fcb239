"""From signals to each label's chance, with an engine's word on the labels in doubt."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from entailgraph.engines.protocol import Pair
from entailgraph.engines.ranking.judge import Judge
from entailgraph.runtime.arrays import Floats

Signals = dict[str, Floats]
"""Each is texts × labels, or one column for all labels. Its name is that of its weight."""
PairAt = Callable[[int, int], Pair]
"""What the engine is asked about a text's row and a label's column."""

_MOST_READ = 3
_DOUBT = (0.05, 0.9)
_MOST_PAIRS_TO_FIT_ON = 200
# The share of texts that are expected to have no known label.
_UNKNOWN = 0.1
# Each weight may move from its default by about this share of it, and by 1 more.
_FREEDOM = 0.3
_ABSENT = -1e4


@dataclass(frozen=True)
class Ranker:
    """Where labels `compete`, at most one is right, and what a row lacks to 1 is for none."""

    weights: Mapping[str, float]
    judge: Judge
    compete: bool

    def chances(self, signals: Signals, pair_at: PairAt | None = None) -> Floats:
        """Texts × labels. The engine is asked only if there is a `pair_at`."""
        logits = self._logits(_with_bias(signals))
        if pair_at:
            logits += self._logits(self._judged(logits, self._in_doubt(logits), pair_at))
        return self._chances(logits)

    def fit(
        self, signals: Signals, labels: Floats, pair_at: PairAt, unknown: Signals | None = None
    ) -> "Ranker":
        """From texts in random order, with signals as if each text were new.

        `unknown` has their signals as if their labels were new too.
        """
        signals, unknown = _with_bias(signals), _with_bias(unknown or signals)
        fitted = self._fitted(signals, unknown, labels, np.zeros_like(labels))
        logits = fitted._logits(signals)
        doubts = self._in_doubt(logits)
        # Whole rows only, so that no label gains by its rival going unread.
        rows = min((row for row, _ in doubts[_MOST_PAIRS_TO_FIT_ON:]), default=len(labels))
        judged = self._judged(logits[:rows], [one for one in doubts if one[0] < rows], pair_at)
        return fitted._fitted(judged, judged, labels[:rows], logits[:rows])

    def _logits(self, signals: Signals) -> Floats:
        weights = np.array([self.weights[name] for name in signals], np.float32)
        return _stacked(signals) @ weights

    def _chances(self, logits: Floats) -> Floats:
        chances: Floats = np.exp(self._log_chances(logits)[:, :-1]).reshape(logits.shape)
        return chances

    def _log_chances(self, logits: Floats) -> Floats:
        """A row for each contest, with "none" in its last column. A lone label has its own."""
        contests = logits if self.compete else logits.reshape(-1, 1)
        logs: Floats = log_softmax(np.pad(contests, ((0, 0), (0, 1))), axis=1)
        return logs

    def _in_doubt(self, logits: Floats) -> list[tuple[int, int]]:
        chances = self._chances(logits)
        best = np.argsort(-chances, kind="stable")[:, : _MOST_READ if self.judge.engine else 0]
        places = ((row, column) for row, columns in enumerate(best.tolist()) for column in columns)
        return [place for place in places if _DOUBT[0] < chances[place] < _DOUBT[1]]

    def _judged(
        self, logits: Floats, doubts: Sequence[tuple[int, int]], pair_at: PairAt
    ) -> Signals:
        read, entailed = np.zeros_like(logits), np.zeros_like(logits)
        chances = self.judge.chances([pair_at(*place) for place in doubts])
        for place, chance in zip(doubts, chances, strict=True):
            read[place], entailed[place] = 1, chance
        return {"read": read, "entailed": entailed}

    def _fitted(
        self, signals: Signals, unknown: Signals, labels: Floats, offsets: Floats
    ) -> "Ranker":
        """With the likeliest weights for these signals, given that they stay near today's."""
        stacked = _stacked(signals)
        targets = np.stack([labels.ravel(), 1 - labels.ravel()], axis=1)
        if self.compete:
            # No text lacks a label, so each also stands in for one that does, with its own hidden.
            stacked = np.concatenate([stacked, _stacked(unknown)])
            offsets = np.concatenate([offsets, offsets + _ABSENT * labels])
            targets = np.pad(labels / labels.sum(1, keepdims=True), ((0, len(labels)), (0, 1)))
            targets[len(labels) :, -1] = _UNKNOWN
        flat = stacked.reshape(-1, len(signals)).astype(np.float64)
        defaults = np.array([self.weights[name] for name in signals])
        freedom = 1 + _FREEDOM * np.abs(defaults)

        def cost(steps: Floats) -> tuple[float, Floats]:
            moved = (flat @ (defaults + freedom * steps)).reshape(offsets.shape)
            logs = self._log_chances(offsets + moved)
            slopes = (np.exp(logs) * targets.sum(1, keepdims=True) - targets)[:, :-1].ravel()
            surprise = -(logs * targets).sum()
            return float(surprise + steps @ steps / 2), freedom * (slopes @ flat) + steps

        steps = minimize(cost, np.zeros(len(defaults)), jac=True, method="L-BFGS-B").x
        found = zip(signals, np.round(defaults + freedom * steps, 3).tolist(), strict=True)
        return replace(self, weights={**self.weights, **dict(found)})


def _with_bias(signals: Signals) -> Signals:
    return {"bias": np.ones((1, 1), np.float32), **signals}


def _stacked(signals: Signals) -> Floats:
    return np.stack(np.broadcast_arrays(*signals.values()), axis=2)
