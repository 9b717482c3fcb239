"""Chooses the pairs worth an engine's time. Their number grows linearly with the statements."""

import numpy as np

from entailgraph import neighbours
from entailgraph.graph.model import Link
from entailgraph.models.profiles import Floats, Indices, Profiles

# Estimates, in log-odds.
_POSSIBLE = -1.5
_LIKELY = 0.5
_SAME = 1.0

# Small inputs spread these pairs over their statements, so up to 140 are compared with all others.
_DENSE_PAIRS = 20_000
_STATEMENTS_A_HUB = 30
_MOST_HUBS = 2000
_HUBS_A_STATEMENT = 2
_LINKS_A_HUB = 8
_SAMPLE = 8000
_ROWS_AT_ONCE = 2048


def candidate_pairs(profiles: Profiles, appeal: Floats) -> set[Link]:
    """Ordered pairs that may be entailments. `appeal` says how good a hub each would be."""
    everyone = np.arange(len(profiles))
    if len(profiles) < 2:
        return set()
    share = _DENSE_PAIRS // len(profiles)
    if share >= len(profiles):
        return _closest(profiles, everyone, everyone, share, _POSSIBLE)
    hubs = _choose_hubs(profiles, appeal)
    pairs = _closest(profiles, everyone, hubs, _HUBS_A_STATEMENT, _LIKELY)
    pairs |= _closest(profiles, hubs, hubs, _LINKS_A_HUB, _POSSIBLE / 2)
    if share > 3:
        pairs |= _closest(profiles, everyone, everyone, share, _POSSIBLE / 2)
    pairs |= _twins(profiles)
    return pairs | _reversed(profiles, pairs)


def _closest(
    profiles: Profiles, texts: Indices, hypotheses: Indices, count: int, floor: float
) -> set[Link]:
    """For each text, the most similar hypotheses among those estimated above `floor`.

    By similarity, since the highest estimates go to the vaguest hypotheses, which transitivity
    reaches anyway.
    """
    pairs: set[Link] = set()
    among = profiles[hypotheses]
    for start in range(0, len(texts) if len(hypotheses) else 0, _ROWS_AT_ONCE):
        rows = texts[start : start + _ROWS_AT_ONCE]
        is_possible = (profiles[rows].against(among) > floor) & (rows[:, None] != hypotheses)
        similarity = np.where(is_possible, profiles[rows].vectors @ among.vectors.T, -np.inf)
        for row, (text, columns) in enumerate(
            zip(rows, neighbours.highest(similarity, count), strict=True)
        ):
            chosen = hypotheses[columns[is_possible[row, columns]]]
            pairs.update((int(text), hypothesis) for hypothesis in chosen.tolist())
    return pairs


def _choose_hubs(profiles: Profiles, appeal: Floats) -> Indices:
    """Well-formed statements that many others seem to entail, no two of them alike."""
    eligible = np.argsort(-appeal, kind="stable")[:_SAMPLE]
    sample = profiles[:: 1 + len(profiles) // _SAMPLE]
    support = np.concatenate(
        [
            (sample.against(profiles[part]) > _LIKELY).sum(0)
            for part in np.array_split(eligible, 1 + len(eligible) // _ROWS_AT_ONCE)
        ]
    )
    ranked = eligible[np.argsort(-np.sqrt(support) * appeal[eligible], kind="stable")]
    wanted = min(_MOST_HUBS, 20 + len(profiles) // _STATEMENTS_A_HUB)
    others = profiles[ranked]
    is_free = np.ones(len(ranked), dtype=bool)
    hubs: list[int] = []
    while len(hubs) < wanted and is_free.any():
        at = int(is_free.argmax())
        hubs.append(int(ranked[at]))
        hub = others[at : at + 1]
        is_free &= np.minimum(hub.against(others)[0], others.against(hub)[:, 0]) < _SAME
        is_free[at] = False
    return np.array(hubs, dtype=np.intp)


def _twins(profiles: Profiles) -> set[Link]:
    """Each statement with its nearest neighbours, where they seem to say the same."""
    pairs: set[Link] = set()
    for others in neighbours.nearest(profiles.vectors, 3).T:
        mutual = np.minimum(profiles.paired(profiles[others]), profiles[others].paired(profiles))
        pairs.update((at, int(others[at])) for at in np.flatnonzero(mutual > _SAME).tolist())
    return {(text, hypothesis) for text, hypothesis in pairs if text != hypothesis}


def _reversed(profiles: Profiles, pairs: set[Link]) -> set[Link]:
    """The other direction of each pair that may be an equivalence."""
    ends = np.array(sorted(pairs), dtype=np.intp).reshape(-1, 2)[:, ::-1]
    found: set[Link] = set()
    for part in np.array_split(ends, 1 + len(ends) // 50_000):
        is_likely = profiles[part[:, 0]].paired(profiles[part[:, 1]]) > _LIKELY
        found.update(map(tuple, part[is_likely].tolist()))
    return found
