"""Hubs: the well-formed statements that many others seem to entail."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from entailgraph.graph import summary, topics
from entailgraph.graph.affinity import SAME, Affinity, parts
from entailgraph.graph.statements import Wording
from entailgraph.models.profiles import Floats, Indices
from entailgraph.wording import digest

_ELIGIBLE = 3000
_SAMPLE = 12_000
_LEADING = 60
_STATEMENTS_A_HUB = 150
_MOST_HUBS = 2000
_LEAST_AGREEMENT = 0.4
_ENOUGH_ECHOES = 20


@dataclass(frozen=True)
class Hubs:
    leading: Indices
    """Together they cover most, and each has a subject of its own."""
    others: Indices
    """The popular ones among the rest, for the levels above and below."""


def choose_hubs(wordings: Sequence[Wording], affinity: Affinity, subjects: topics.Subjects) -> Hubs:
    """`subjects` has a row for each wording. `affinity` learns those of the leading hubs."""
    profiles = affinity.profiles
    appeal = np.array([one.appeal for one in wordings], dtype=np.float32)
    appeal *= np.maximum(profiles.share("complaint"), profiles.share("praise"))
    eligible = np.argsort(-appeal, kind="stable")[:_ELIGIBLE]
    # By digest, so that the sample hardly changes when rows are added.
    whole = [at for at, one in enumerate(wordings) if one.is_whole]
    sample = np.array(sorted(whole, key=lambda at: digest(wordings[at].key))[:_SAMPLE])
    voices = np.array([len(wordings[at].mentions) for at in sample], dtype=np.float32)

    guesses = np.concatenate([affinity.against(rows, eligible) for rows in parts(sample)])
    is_agreed = (guesses > 0) & (profiles[sample].against(profiles[eligible]) > 0)
    # "The flight may go up" shares its one word with thousands, and follows from none of them.
    agreement = is_agreed.sum(0) / (guesses > 0).sum(0).clip(1)
    is_borne_out = agreement >= _LEAST_AGREEMENT
    echoes = (is_agreed.T & (profiles[eligible].against(profiles[sample]) > 0)) @ voices
    merit = appeal[eligible] ** 2 * agreement * np.sqrt(echoes.clip(max=_ENOUGH_ECHOES))

    own = subjects.vectors[sample]
    centres = topics.unit(is_agreed.T @ own)
    guesses += subjects.pull(own @ centres.T)
    follows = np.ascontiguousarray(guesses.T > 0)
    places = _covering(follows, merit * is_borne_out, profiles.vectors[eligible], own, subjects)
    leading = eligible[places]

    popularity = np.sqrt(voices @ is_agreed) * appeal[eligible]
    ranked = eligible[is_borne_out][np.argsort(-popularity[is_borne_out], kind="stable")]
    wanted = max(len(wordings) // _STATEMENTS_A_HUB, min(150, 5 + len(wordings) // 8))
    others = _unlike(affinity, leading, ranked, min(wanted, _MOST_HUBS))
    affinity.settle(leading, centres[places], subjects)
    return Hubs(leading, others)


def _covering(
    follows: NDArray[np.bool_],
    merit: Floats,
    vectors: Floats,
    own: Floats,
    subjects: topics.Subjects,
) -> list[int]:
    """The places of the rows that would make the summary, if the guesses held."""
    headlines = []
    for at in np.flatnonzero(merit).tolist():
        followers = np.flatnonzero(follows[at])
        worth = merit[at] * summary.sharpness(subjects.focus(own[followers]))
        members = frozenset(followers.tolist()) if worth else frozenset()
        headlines.append(summary.Headline(at, members, float(worth), vectors[at], False))
    return [headline.node for headline in summary.rank(headlines, most=_LEADING, least=3)]


def _unlike(affinity: Affinity, taken: Indices, ranked: Indices, wanted: int) -> Indices:
    """The first of `ranked` that say the same as no earlier one, and as none of the `taken`."""
    everyone = np.concatenate([taken, ranked[~np.isin(ranked, taken)]])
    if not len(everyone):
        return everyone
    entails = np.concatenate([affinity.against(rows, everyone) > SAME for rows in parts(everyone)])
    is_same = entails & entails.T
    is_free = is_same[: len(taken)].sum(0) == 0
    is_free[: len(taken)] = False
    chosen: list[int] = []
    while len(chosen) < wanted and is_free.any():
        chosen.append(at := int(is_free.argmax()))
        is_free &= ~is_same[at]
        is_free[at] = False
    return everyone[chosen]
