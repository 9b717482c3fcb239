"""The entailment graph inside each theme, and among the statements that are under none."""

from collections import defaultdict
from collections.abc import Sequence, Set

import numpy as np

from entailgraph.graph.candidates import likeliest
from entailgraph.graph.evidence import Evidence
from entailgraph.graph.merger import Merger, estimated_pairs, sides
from entailgraph.graph.model import Link
from entailgraph.graph.optimiser import Arc, Order, optimise
from entailgraph.graph.statements import Wording
from entailgraph.models.profiles import Profiles
from entailgraph.progress import stage

_READS = 1200
_READS_A_STATEMENT = 0.03
# A small file spreads these pairs over its statements.
_PAIRS = 3000
_MOST_HYPOTHESES = 2000
_ALL_MEET, _FEW, _MOST_WORDS = 100, 1500, 10


def link_inside(
    wordings: Sequence[Wording], lattice: Set[Link], homes: Sequence[Set[int]], merger: Merger
) -> tuple[Order, Profiles]:
    """Order the wordings. `homes` has the themes that count all of a wording's mentions.

    No edge leads into a theme from outside it, so no edge changes a theme's count.
    """
    is_small = len(wordings) <= _FEW
    compared = [at for at, one in enumerate(wordings) if _is_compared(one, is_small)]
    compared = compared or [0]
    chosen = [wordings[at] for at in compared]
    profiles = merger.profiles([one.text for one in chosen])
    # In a small file every statement meets all others on its side.
    groups = [set() if len(chosen) <= _ALL_MEET else homes[at] for at in compared]
    with stage("Choosing pairs"):
        links = [
            (a, b)
            for a, b in _candidates(chosen, groups, profiles)
            if homes[compared[a]] >= homes[compared[b]]
            # Alone, "too expensive" says nothing about tickets or any other thing.
            if chosen[a].nouns or not chosen[b].nouns
            if lattice.isdisjoint({(compared[a], compared[b]), (compared[b], compared[a])})
        ]
    texts, languages = [one.text for one in chosen], [one.language for one in chosen]
    pairs = estimated_pairs(texts, languages, profiles, _by_stake(links, chosen, profiles))
    pairs = merger.affordable(pairs, _READS + int(_READS_A_STATEMENT * len(chosen)))
    verdicts = merger.judge_links(pairs, profiles)
    with stage("Ordering the graph"):
        row_of = np.zeros(len(wordings), dtype=np.intp)
        row_of[compared] = range(len(compared))
        known = set(compared)
        # A step inside a lattice borrows the profile of one that was compared.
        for one, other in sorted({*lattice, *((b, a) for a, b in lattice)}):
            if one in known and other not in known:
                row_of[other] = row_of[one]
        judged = {(compared[a], compared[b]): odds for (a, b), odds in verdicts.items()}
        taken = sides([one.key for one in wordings], [0] * len(wordings))
        evidence = Evidence(profiles[row_of], judged, taken)
        fixed = dict.fromkeys(sorted(lattice), Arc(1.0, "modifier"))
        return optimise(evidence, fixed), profiles[row_of]


def _is_compared(wording: Wording, is_small: bool) -> bool:
    """The others are linked through their lattices, or sit directly under their themes."""
    if len(wording.mentions) > 1:
        return True
    if is_small:
        return wording.is_whole or wording.is_base
    return wording.is_base and wording.key.count(" ") < _MOST_WORDS


def _candidates(
    wordings: Sequence[Wording], homes: Sequence[Set[int]], profiles: Profiles
) -> set[Link]:
    groups: dict[tuple[str, int], list[int]] = defaultdict(list)
    for at, (wording, themes) in enumerate(zip(wordings, homes, strict=True)):
        for theme in themes or [-1]:
            groups[wording.side, theme].append(at)
    links: set[Link] = set()
    for group in groups.values():
        popular = sorted(group, key=lambda at: -wordings[at].appeal)[:_MOST_HYPOTHESES]
        count = max(2, _PAIRS // len(wordings))
        links |= likeliest(profiles, np.array(group), np.array(popular), count)
    return links | {(b, a) for a, b in links if profiles[b : b + 1].paired(profiles[a : a + 1]) > 0}


def _by_stake(links: list[Link], wordings: Sequence[Wording], profiles: Profiles) -> list[Link]:
    """Likely edges between statements that many people make come first."""

    def stake(link: Link) -> float:
        voices = len(wordings[link[0]].mentions) * len(wordings[link[1]].mentions)
        return float(np.log(voices) + 8 * profiles.vectors[link[0]] @ profiles.vectors[link[1]])

    return sorted(sorted(links), key=stake, reverse=True)
