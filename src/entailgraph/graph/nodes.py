"""Turns groups of statements into nodes: a label, a count and a lasting id for each."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

import numpy as np

from entailgraph.graph import summary
from entailgraph.graph.corrections import Constraints
from entailgraph.graph.model import Edge, Node
from entailgraph.graph.optimiser import Order
from entailgraph.graph.statements import Wording, commonest
from entailgraph.graph.topics import unit
from entailgraph.models.profiles import KINDS, Profiles


@dataclass(frozen=True)
class KnownIds:
    """The last graph's node for each canonical statement, and the highest number ever given."""

    of_statement: Mapping[str, str] = field(default_factory=dict)
    last_number: int = 0


@dataclass(frozen=True)
class Named:
    nodes: dict[str, Node]
    edges: tuple[Edge, ...]
    headlines: list[summary.Headline]


def name_groups(
    order: Order,
    wordings: Sequence[Wording],
    profiles: Profiles,
    constraints: Constraints,
    pinned: Set[int],
    known: KnownIds,
) -> Named:
    """The nodes, largest first, with their edges and their claims to a place in the summary."""
    language = commonest(Counter(wording.language for wording in wordings))
    covered, cohesion = _rolled_up(order, wordings, profiles)
    for members in order.members.values():
        _best_first(members, wordings, profiles, language, pinned)
    groups = sorted(order.members, key=lambda g: (-len(covered[g]), order.members[g][0]))
    ids = _lasting_ids(groups, order, wordings, known)
    nodes: dict[str, Node] = {}
    headlines = []
    for group in groups:
        members = order.members[group]
        first = members[0]
        renamed = [label for at, label in constraints.labels.items() if at in members]
        node = nodes[ids[group]] = Node(
            id=ids[group],
            label=renamed[-1] if renamed else wordings[first].text,
            kind=_kind(members, wordings, profiles),
            statements=tuple(wordings[at].text for at in members),
            interactions=tuple(sorted(covered[group])),
            mentions=tuple(sorted({one for at in members for one in wordings[at].mentions})),
            form=1.0 if renamed else wordings[first].form,
            hidden=not constraints.hidden.isdisjoint(members),
            pinned=not pinned.isdisjoint(members),
        )
        if not node.hidden and node.count:
            substance = max(0.05, _substance(profiles, first))
            worth = 1.0 if node.pinned else summary.worth(node.form, substance, cohesion[group])
            vector, is_praise = profiles.vectors[first], node.kind == "praise"
            headlines.append(summary.Headline(node.id, covered[group], worth, vector, is_praise))
    edges = tuple(
        Edge(ids[group], ids[parent], round(arc.confidence, 4), arc.origin)
        for group in groups
        for parent, arc in order.parents[group].items()
    )
    return Named(nodes, edges, headlines)


def _rolled_up(
    order: Order, wordings: Sequence[Wording], profiles: Profiles
) -> tuple[dict[int, set[str]], dict[int, float]]:
    """Each group's interactions, and how alike the fragments under it are."""
    covered: dict[int, set[str]] = {group: set() for group in order.members}
    sums = np.zeros_like(profiles.vectors)
    counts = np.zeros(len(profiles))
    for group, members in order.members.items():
        sayers = {mention.interaction for at in members for mention in wordings[at].mentions}
        reached = [group, *order.ancestors[group]]
        for target in reached:
            covered[target] |= sayers
        whole = [at for at in members if wordings[at].is_whole]
        sums[reached] += profiles.vectors[whole].sum(0)
        counts[reached] += len(whole)
    lengths = np.linalg.norm(sums, axis=1) / counts.clip(1)
    return covered, {group: float(lengths[group]) for group in order.members}


def _substance(profiles: Profiles, at: int) -> float:
    """How likely the statement is to name a problem, a wish or something good."""
    return float(profiles.share("complaint")[at] + profiles.share("praise")[at])


def _best_first(
    members: list[int],
    wordings: Sequence[Wording],
    profiles: Profiles,
    language: str,
    pinned: Set[int],
) -> None:
    """Sort a group's statements by how well each would stand for all."""
    if len(members) == 1:
        return
    centre = unit(profiles.vectors[members].sum(0))

    def merit(at: int) -> float:
        wording = wordings[at]
        return (
            2 * math.log(wording.form + 0.01)
            + math.log(_substance(profiles, at) + 0.1)
            + 0.4 * math.log(1 + len(wording.mentions))
            + 6 * float(profiles.vectors[at] @ centre)
            + 2 * (wording.language == language)
            + 100 * (at in pinned)
        )

    members.sort(key=merit, reverse=True)


def _kind(members: list[int], wordings: Sequence[Wording], profiles: Profiles) -> str:
    kinds = sum((wordings[at].kinds for at in members), Counter[str]())
    kind = commonest(kinds) if kinds else KINDS[int(profiles.kinds[members[0]].argmax())]
    return {"complaint": kind, "venting": "complaint", "praise": kind}.get(kind, "remark")


def _lasting_ids(
    groups: list[int], order: Order, wordings: Sequence[Wording], known: KnownIds
) -> dict[int, str]:
    """An old id goes to the group with most of its statements. No id is ever used twice."""
    claims = Counter(
        (group, known.of_statement[wordings[at].key])
        for group in groups
        for at in order.members[group]
        if wordings[at].key in known.of_statement
    )
    ids: dict[int, str] = {}
    taken: set[str] = set()
    for (group, old), _ in claims.most_common():
        if group not in ids and old not in taken:
            ids[group] = old
            taken.add(old)
    fresh = (group for group in groups if group not in ids)
    return ids | {group: f"n{at}" for at, group in enumerate(fresh, known.last_number + 1)}
