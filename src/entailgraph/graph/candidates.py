"""Chooses the pairs worth an engine's time. Their number grows linearly with the statements."""

from collections.abc import Iterator

import numpy as np

from entailgraph import neighbours
from entailgraph.engines.feedback import SURE_NO
from entailgraph.graph.affinity import Affinity
from entailgraph.graph.model import Link
from entailgraph.models.profiles import Floats, Indices, Profiles

# Affinities, in log-odds.
_RELATED = -2.6
_POSSIBLE = -0.7
_LIKELY = 0.0
_SAME = 1.5

# A topic spreads these pairs over its statements, so up to 140 are compared with all others.
_DENSE_PAIRS = 20_000
_SMALL_PAIRS = 3000
_STATEMENTS_A_HUB = 70
_LEAST_AGREEMENT = 0.4
_MOST_HUBS = 2000
_HUBS_A_STATEMENT = 3
_LINKS_A_HUB = 6
_SAMPLE = 8000
_ELIGIBLE = 4000
_ROWS_AT_ONCE = 1024


def is_small(statements: int) -> bool:
    """Whether the engine can read each statement with all that are near it."""
    return statements * 4 <= _SMALL_PAIRS


def pairs_in_topic(profiles: Profiles) -> set[Link]:
    """Among statements on one subject: each with the hypotheses that it may entail."""
    everyone = np.arange(len(profiles))
    count = max(8, _DENSE_PAIRS // max(1, len(profiles)))
    pairs: set[Link] = set()
    for rows in _parts(everyone):
        cosines = profiles[rows].vectors @ profiles.vectors.T
        is_possible = profiles[rows].against(profiles, cosines) > SURE_NO
        pairs.update(_best(rows, everyone, np.where(is_possible, cosines, -np.inf), count))
    return pairs


def candidate_pairs(affinity: Affinity, appeal: Floats) -> set[Link]:
    """Among all the statements of a build. `appeal` says how good a hub each would be."""
    everyone = np.arange(len(appeal))
    hubs = _choose_hubs(affinity, appeal)
    if is_small(len(everyone)):
        pairs = _related(affinity, everyone, everyone, _SMALL_PAIRS // len(everyone))
        pairs |= _related(affinity, everyone, hubs, _HUBS_A_STATEMENT)
    else:
        pairs = _related(affinity, hubs, hubs, _LINKS_A_HUB) | _twins(affinity)
        for rows in _parts(everyone):
            guesses = affinity.against(rows, hubs)
            guesses[guesses <= _POSSIBLE] = -np.inf
            pairs.update(_best(rows, hubs, guesses, _HUBS_A_STATEMENT))
    return pairs | _reversed(affinity.profiles, pairs)


def _related(affinity: Affinity, texts: Indices, hypotheses: Indices, count: int) -> set[Link]:
    """For each text, the likeliest hypotheses on its subject that the encoder leaves open."""
    pairs: set[Link] = set()
    for rows in _parts(texts):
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


def _choose_hubs(affinity: Affinity, appeal: Floats) -> Indices:
    """Well-formed statements that many others seem to entail, no two of them alike."""
    eligible = np.argsort(-appeal, kind="stable")[:_ELIGIBLE]
    sample = np.arange(0, len(appeal), 1 + len(appeal) // _SAMPLE)
    guessed, agreed = np.zeros((2, len(eligible)))
    for rows in _parts(sample):
        is_guessed = affinity.against(rows, eligible) > _LIKELY
        estimates = affinity.profiles[rows].against(affinity.profiles[eligible])
        guessed += is_guessed.sum(0)
        agreed += (is_guessed & (estimates > 0)).sum(0)
    # "The flight may go up" shares its one word with thousands, and follows from none of them.
    is_borne_out = agreed >= _LEAST_AGREEMENT * guessed
    merit = np.sqrt(agreed) * appeal[eligible]
    ranked = eligible[is_borne_out][np.argsort(-merit[is_borne_out], kind="stable")]
    if not len(ranked):
        return ranked
    entails = np.concatenate([affinity.against(rows, ranked) > _SAME for rows in _parts(ranked)])
    wanted = min(_MOST_HUBS, max(len(appeal) // _STATEMENTS_A_HUB, min(250, 5 + len(appeal) // 8)))
    is_free = np.ones(len(ranked), dtype=bool)
    hubs: list[int] = []
    while len(hubs) < wanted and is_free.any():
        at = int(is_free.argmax())
        hubs.append(int(ranked[at]))
        is_free &= ~(entails[at] & entails[:, at])
        is_free[at] = False
    return np.array(hubs, dtype=np.intp)


def _twins(affinity: Affinity) -> set[Link]:
    """Each statement with its nearest neighbours, where they seem to say the same."""
    pairs: set[Link] = set()
    nearest = neighbours.nearest(affinity.profiles.vectors, 3)
    for rows in _parts(np.arange(len(nearest))):
        for others in nearest[rows].T:
            mutual = np.minimum(affinity.paired(rows, others), affinity.paired(others, rows))
            chosen = (mutual > _SAME) & (rows != others)
            pairs.update(zip(rows[chosen].tolist(), others[chosen].tolist(), strict=True))
    return pairs


def _reversed(profiles: Profiles, pairs: set[Link]) -> set[Link]:
    """The other direction of each pair that may be an equivalence."""
    ends = np.array(sorted(pairs), dtype=np.intp).reshape(-1, 2)[:, ::-1]
    found: set[Link] = set()
    for part in _parts(ends):
        is_likely = profiles[part[:, 0]].paired(profiles[part[:, 1]]) > 0
        found.update(map(tuple, part[is_likely].tolist()))
    return found


def _parts(rows: Indices) -> Iterator[Indices]:
    return (rows[start : start + _ROWS_AT_ONCE] for start in range(0, len(rows), _ROWS_AT_ONCE))
