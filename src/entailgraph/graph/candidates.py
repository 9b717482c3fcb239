"""Chooses the pairs worth an engine's time. Their number grows linearly with the statements."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from entailgraph import neighbours
from entailgraph.engines.feedback import SURE_NO
from entailgraph.graph.affinity import SAME, Affinity, parts
from entailgraph.graph.hubs import Hubs
from entailgraph.graph.model import Link
from entailgraph.models.profiles import Floats, Indices, Profiles

# Affinities, in log-odds.
_RELATED = -2.6
_POSSIBLE = -0.7

# A topic spreads these pairs over its statements, so up to 140 are compared with all others.
_DENSE_PAIRS = 20_000
_SMALL_PAIRS = 3000
_HUBS_A_STATEMENT = 2
_LINKS_A_HUB = 6


def is_small(statements: int) -> bool:
    """Whether the engine can read each statement with all that are near it."""
    return statements * 4 <= _SMALL_PAIRS


def pairs_in_topic(profiles: Profiles) -> set[Link]:
    """Among statements on one subject: each with the hypotheses that it may entail."""
    everyone = np.arange(len(profiles))
    count = max(8, _DENSE_PAIRS // max(1, len(profiles)))
    pairs: set[Link] = set()
    for rows in parts(everyone):
        cosines = profiles[rows].vectors @ profiles.vectors.T
        is_possible = profiles[rows].against(profiles, cosines) > SURE_NO
        pairs.update(_best(rows, everyone, np.where(is_possible, cosines, -np.inf), count))
    return pairs


def candidate_pairs(affinity: Affinity, hubs: Hubs) -> set[Link]:
    """Among all the statements of a build."""
    everyone, all_hubs = np.arange(len(affinity.profiles)), np.union1d(hubs.leading, hubs.others)
    if is_small(len(everyone)):
        pairs = _related(affinity, everyone, everyone, _SMALL_PAIRS // len(everyone))
        pairs |= _related(affinity, everyone, all_hubs, _HUBS_A_STATEMENT + 1)
    else:
        pairs = _related(affinity, all_hubs, all_hubs, _LINKS_A_HUB) | _twins(affinity)
        for rows, some in product(parts(everyone), (hubs.leading, hubs.others)):
            guesses = affinity.against(rows, some)
            guesses[guesses <= _POSSIBLE] = -np.inf
            pairs.update(_best(rows, some, guesses, _HUBS_A_STATEMENT))
    return pairs | _reversed(affinity.profiles, pairs)


def _related(affinity: Affinity, texts: Indices, hypotheses: Indices, count: int) -> set[Link]:
    """For each text, the likeliest hypotheses on its subject that the encoder leaves open."""
    pairs: set[Link] = set()
    for rows in parts(texts):
        guesses = affinity.against(rows, hypotheses)
        estimates = affinity.profiles[rows].against(affinity.profiles[hypotheses])
        guesses[(guesses <= _RELATED) | (estimates <= SURE_NO)] = -np.inf
        pairs.update(_best(rows, hypotheses, guesses, count))
    return pairs


def _best(texts: Indices, hypotheses: Indices, scores: Floats, count: int) -> Iterator[Link]:
    if not len(hypotheses):
        return iter(())
    scores[texts[:, None] == hypotheses] = -np.inf
    columns = neighbours.highest(scores, count)
    rows, places = np.nonzero(np.isfinite(np.take_along_axis(scores, columns, 1)))
    return zip(texts[rows].tolist(), hypotheses[columns[rows, places]].tolist(), strict=True)


def _twins(affinity: Affinity) -> set[Link]:
    """Each statement with its nearest neighbours, where they seem to say the same."""
    pairs: set[Link] = set()
    nearest = neighbours.nearest(affinity.profiles.vectors, 3)
    for rows in parts(np.arange(len(nearest))):
        for others in nearest[rows].T:
            mutual = np.minimum(affinity.paired(rows, others), affinity.paired(others, rows))
            chosen = (mutual > SAME) & (rows != others)
            pairs.update(zip(rows[chosen].tolist(), others[chosen].tolist(), strict=True))
    return pairs


def _reversed(profiles: Profiles, pairs: set[Link]) -> set[Link]:
    """The other direction of each pair that may be an equivalence."""
    ends = np.array(sorted(pairs), dtype=np.intp).reshape(-1, 2)[:, ::-1]
    found: set[Link] = set()
    for part in parts(ends):
        is_likely = profiles[part[:, 0]].paired(profiles[part[:, 1]]) > 0
        found.update(map(tuple, part[is_likely].tolist()))
    return found
