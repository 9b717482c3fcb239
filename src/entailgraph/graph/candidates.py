"""Chooses the pairs worth an engine's time. Their number grows linearly with the statements."""

import numpy as np

from entailgraph.engines.feedback import SURE_NO
from entailgraph.graph.model import Link
from entailgraph.models import neighbours
from entailgraph.models.meanings import Meanings
from entailgraph.runtime.arrays import Indices

# A topic spreads these pairs over its statements, so up to 140 are compared with all others.
_DENSE_PAIRS = 20_000
_ROWS_AT_ONCE = 512


def pairs_in_topic(meanings: Meanings) -> set[Link]:
    """Among statements on one subject: each with the hypotheses that it may entail."""
    everyone = np.arange(len(meanings))
    return likeliest(meanings, everyone, everyone, max(8, _DENSE_PAIRS // max(1, len(meanings))))


def likeliest(meanings: Meanings, texts: Indices, hypotheses: Indices, count: int) -> set[Link]:
    """For each text, its `count` nearest hypotheses among those that the encoder leaves open."""
    pairs: set[Link] = set()
    others = meanings[hypotheses]
    for start in range(0, len(texts), _ROWS_AT_ONCE):
        rows = texts[start : start + _ROWS_AT_ONCE]
        some = meanings[rows]
        cosines = some.vectors @ others.vectors.T
        is_open = some.against(others, cosines) > SURE_NO
        scores = np.where(is_open & (rows[:, None] != hypotheses), cosines, -np.inf)
        columns = neighbours.highest(scores, count)
        at, places = np.nonzero(np.isfinite(np.take_along_axis(scores, columns, 1)))
        pairs.update(zip(rows[at].tolist(), hypotheses[columns[at, places]].tolist(), strict=True))
    return pairs
