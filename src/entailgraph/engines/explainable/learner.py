"""A linear model over named features, fitted by logistic regression."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from entailgraph.engines.explainable.thresholds import Floats
from entailgraph.wording import digest

Features = Mapping[str, float]

_SPARSE = "wording: "
_FEWEST_USES = 2
_MOST_FEATURES = 50_000
_FEWEST_TO_TUNE = 100
# Each is how freely dense features may be weighted, and how freely the wording.
_STRENGTHS = [(0.3, 0.0), (0.01, 0.0), (0.1, 0.1), (0.1, 1.0)]


@dataclass(frozen=True, eq=False)
class LinearModel:
    labels: tuple[str, ...]
    features: tuple[str, ...]
    weights: Floats
    """A row for each feature, a column for each label."""
    bias: Floats
    means: Floats
    """Each feature's usual value, which a contribution is measured from."""

    @cached_property
    def identity(self) -> str:
        return digest(*self.labels, *self.features, self.weights.tobytes(), self.bias.tobytes())

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.features)}

    def scores(self, features: Features) -> dict[str, float]:
        known = [name for name in features if name in self._rows]
        values = np.array([features[name] for name in known])
        logits = self.bias + values @ self.weights[[self._rows[name] for name in known]]
        powers = np.exp(logits - logits.max())
        return dict(zip(self.labels, (powers / powers.sum()).tolist(), strict=True))

    def contributions(self, features: Features, label: str, rival: str) -> dict[str, float]:
        """What each feature adds to the log-odds of `label` against `rival`."""
        first, second = self.labels.index(label), self.labels.index(rival)
        rows = {name: self._rows[name] for name in features if name in self._rows}
        return {
            name: float(
                (features[name] - self.means[row])
                * (self.weights[row, first] - self.weights[row, second])
            )
            for name, row in rows.items()
        }


def fit_model(
    rows: Sequence[Features], labels: Sequence[str], *, is_balanced: bool, seed: int
) -> LinearModel:
    """`is_balanced` makes every label count alike, however rare."""
    from sklearn.feature_extraction import DictVectorizer

    uses = Counter(name for row in rows for name in row)
    kept = {
        name
        for name, count in uses.most_common(_MOST_FEATURES)
        if count >= _FEWEST_USES or not name.startswith(_SPARSE)
    }
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform([{n: v for n, v in row.items() if n in kept} for row in rows])
    names = np.array(vectoriser.feature_names_)
    is_sparse = np.char.startswith(names, _SPARSE)
    dense = matrix[:, ~is_sparse].toarray()
    means, spreads = np.zeros(len(names)), np.ones(len(names))
    means[~is_sparse] = dense.mean(0)
    # The floor keeps a feature that fired once from being blown up.
    spreads[~is_sparse] = np.maximum(dense.std(0), 0.1)
    problem = _Problem(
        (dense - means[~is_sparse]) / spreads[~is_sparse],
        matrix[:, is_sparse],
        np.array(labels),
        is_balanced,
    )
    strength = problem.best_strength(seed)
    fitted = problem.fit(strength, np.arange(len(labels)))
    order = np.concatenate([np.flatnonzero(~is_sparse), np.flatnonzero(is_sparse)])
    order = order[: fitted.coef_.shape[1]]
    factors = np.sqrt(np.where(is_sparse, strength[1], strength[0])) / spreads
    weights, bias = fitted.coef_.T * factors[order, None], fitted.intercept_
    if len(fitted.classes_) == 2:
        weights, bias = weights * [-0.5, 0.5], bias * [-0.5, 0.5]
    bias = bias - means[order] @ weights
    classes, features = tuple(fitted.classes_.tolist()), tuple(names[order].tolist())
    return LinearModel(classes, features, np.ascontiguousarray(weights), bias, means[order])


@dataclass(frozen=True)
class _Problem:
    dense: Floats
    sparse: Any
    labels: Any
    is_balanced: bool

    def best_strength(self, seed: int) -> tuple[float, float]:
        from sklearn.model_selection import StratifiedKFold

        count = len(self.labels)
        if not self.dense.shape[1]:
            return _STRENGTHS[-1]
        if count < _FEWEST_TO_TUNE or min(Counter(self.labels).values()) < 3:
            return 1.0, 0.1
        folds = list(
            StratifiedKFold(3, shuffle=True, random_state=seed).split(self.dense, self.labels)
        )
        return min(
            _STRENGTHS,
            key=lambda one: sum(self._loss(one, *f) for f in folds[: 1 if count > 2000 else 3]),
        )

    def fit(self, strength: tuple[float, float], rows: Any) -> Any:
        from sklearn.linear_model import LogisticRegression

        model = LogisticRegression(
            class_weight="balanced" if self.is_balanced else None, max_iter=1000, tol=3e-4
        )
        return model.fit(self._matrix(strength, rows), self.labels[rows])

    def _loss(self, strength: tuple[float, float], training: Any, held_out: Any) -> float:
        from sklearn.metrics import log_loss

        model = self.fit(strength, training)
        chances = model.predict_proba(self._matrix(strength, held_out))
        return float(log_loss(self.labels[held_out], chances, labels=model.classes_))

    def _matrix(self, strength: tuple[float, float], rows: Any) -> Any:
        from scipy.sparse import csr_array, hstack

        dense = self.dense[rows] * strength[0] ** 0.5
        if not strength[1]:
            return dense
        return hstack([csr_array(dense), self.sparse[rows] * strength[1] ** 0.5], format="csr")
