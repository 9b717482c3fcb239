"""A linear model over named features, fitted by logistic regression."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import softmax

from entailgraph.engines.explainable.thresholds import Floats
from entailgraph.runtime.texts import digest

Features = Mapping[str, float]

_SPARSE = "wording: "
_FEWEST_USES = 2
_MOST_FEATURES = 50_000
_FEWEST_TO_TUNE = 100
_SCORING = "neg_log_loss"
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
        return dict(zip(self.labels, softmax(logits).tolist(), strict=True))

    def contributions(self, features: Features, label: str, rival: str) -> dict[str, float]:
        """What each feature adds to the log-odds of `label` against `rival`."""
        first, second = self.labels.index(label), self.labels.index(rival)
        gaps = self.weights[:, first] - self.weights[:, second]
        rows = {name: self._rows[name] for name in features if name in self._rows}
        return {n: float((features[n] - self.means[row]) * gaps[row]) for n, row in rows.items()}


def fit_model(
    rows: Sequence[Features], labels: Sequence[str], *, is_balanced: bool, seed: int
) -> LinearModel:
    """`is_balanced` makes every label count alike, however rare."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, cross_val_score

    names, matrix, means, spreads = _standardised(rows)
    is_sparse = np.char.startswith(names, _SPARSE)
    weighting = "balanced" if is_balanced else None
    model = LogisticRegression(class_weight=weighting, max_iter=1000, tol=3e-4)

    def scaled(strength: tuple[float, float]) -> tuple[Any, Floats]:
        factors = np.sqrt(np.where(is_sparse, strength[1], strength[0]))
        return matrix.multiply(factors).tocsr()[:, factors > 0], factors

    def fit_held_out(strength: tuple[float, float]) -> float:
        splitter = StratifiedKFold(3, shuffle=True, random_state=seed)
        folds = list(splitter.split(matrix, labels))[: 1 if len(labels) > 2000 else 3]
        losses = cross_val_score(model, scaled(strength)[0], labels, cv=folds, scoring=_SCORING)
        return float(losses.sum())

    if is_sparse.all():
        strength = _STRENGTHS[-1]
    elif len(labels) < _FEWEST_TO_TUNE or min(Counter(labels).values()) < 3:
        strength = 1.0, 0.1
    else:
        strength = max(_STRENGTHS, key=fit_held_out)
    inputs, factors = scaled(strength)
    model.fit(inputs, labels)
    used = factors > 0
    weights, bias = model.coef_.T * (factors / spreads)[used, None], model.intercept_
    if len(model.classes_) == 2:
        weights, bias = weights * [-0.5, 0.5], bias * [-0.5, 0.5]
    bias = bias - means[used] @ weights
    classes, features = tuple(model.classes_.tolist()), tuple(names[used].tolist())
    return LinearModel(classes, features, np.ascontiguousarray(weights), bias, means[used])


def _standardised(rows: Sequence[Features]) -> tuple[Any, Any, Floats, Floats]:
    """The features' names, matrix, means and spreads. The wording stays sparse, and unscaled."""
    from scipy.sparse import csr_array, hstack
    from sklearn.feature_extraction import DictVectorizer

    uses = Counter(name for row in rows for name in row).most_common(_MOST_FEATURES)
    words = {name for name, count in uses if name.startswith(_SPARSE) and count >= _FEWEST_USES}
    measures = sorted(name for name, _ in uses if not name.startswith(_SPARSE))
    dense = np.array([[row.get(name, 0.0) for name in measures] for row in rows])
    # The floor keeps a feature that fired once from being blown up.
    means, spreads = dense.mean(0), np.maximum(dense.std(0), 0.1)
    sparse = DictVectorizer().fit([dict.fromkeys(words, 1)]).transform(rows)
    return (
        np.array([*measures, *sorted(words)]),
        hstack([csr_array((dense - means) / spreads), sparse], format="csr"),
        np.append(means, np.zeros(len(words))),
        np.append(spreads, np.ones(len(words))),
    )
