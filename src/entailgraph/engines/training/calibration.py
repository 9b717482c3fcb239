"""Fits the feedback engine's coefficients."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from entailgraph.engines.feedback import FEATURES, FeedbackEngine, features, is_open
from entailgraph.engines.protocol import Pair


def fit_weights(
    engine: FeedbackEngine, pairs: Sequence[Pair], entailed: Sequence[bool]
) -> dict[str, float]:
    """Coefficients for the pairs that the estimate leaves open. No adapter may have seen them."""
    labelled = zip(engine.estimated(pairs), entailed, strict=True)
    cases = [(pair, label) for pair, label in labelled if is_open(pair)]
    readings = engine.reader.read([pair for pair, _ in cases])
    found = [features(pair, readings[pair]) for pair, _ in cases]
    table = np.array([[row[name] for name in FEATURES] for row in found])
    model = LogisticRegression(fit_intercept=False).fit(table, [label for _, label in cases])
    return dict(zip(FEATURES, model.coef_[0].round(3).tolist(), strict=True))
