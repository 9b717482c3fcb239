"""Turns groups of statements into nodes: a label, a count and a lasting id for each."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from entailgraph.graph.corrections import Constraints
from entailgraph.graph.model import Edge, Node
from entailgraph.graph.optimiser import Order
from entailgraph.graph.statements import Wording, commonest
from entailgraph.graph.topics import unit
from entailgraph.models.profiles import KINDS, Floats, Profiles

_SUBSTANCE = {"complaint": "complaint", "praise": "praise", "remark": "complaint"}


@dataclass(frozen=True)
class KnownIds:
    """The last graph's node for each canonical statement, and the highest number ever given."""

    of_statement: Mapping[str, str] = field(default_factory=dict)
    last_number: int = 0


@dataclass(frozen=True)
class Named:
    nodes: dict[str, Node]
    edges: tuple[Edge, ...]
    substance: dict[str, float]
    """How likely each node's label is to name a problem, a wish or something good,
    and to speak for those that it covers."""
    vectors: dict[str, Floats]


def name_groups(
    order: Order,
    wordings: Sequence[Wording],
    profiles: Profiles,
    constraints: Constraints,
    pinned: Set[int],
    known: KnownIds,
) -> Named:
    """The nodes, largest first, with their edges."""
    language = commonest(Counter(wording.language for wording in wordings if wording.is_whole))
    covered, kinds = _rolled_up(order, wordings)
    for members in order.members.values():
        _best_first(members, wordings, profiles, language, pinned)
    groups = sorted(order.members, key=lambda g: (-len(covered[g]), order.members[g][0]))
    ids = _lasting_ids(groups, order, wordings, known)
    nodes: dict[str, Node] = {}
    substance, vectors = {}, {}
    for group in groups:
        members = order.members[group]
        first = members[0]
        renamed = [label for at, label in constraints.labels.items() if at in members]
        node = nodes[ids[group]] = Node(
            id=ids[group],
            label=renamed[-1] if renamed else wordings[first].text,
            kind=_kind(kinds[group], profiles, first),
            statements=tuple(wordings[at].text for at in members),
            interactions=tuple(sorted(covered[group])),
            mentions=tuple(sorted({one for at in members for one in wordings[at].mentions})),
            form=1.0 if renamed else wordings[first].form,
            hidden=not constraints.hidden.isdisjoint(members),
            pinned=not pinned.isdisjoint(members),
        )
        # A wording that one person used is a poor heading for what many others said.
        voices = min(1.0, (1 + len(node.mentions)) / min(1 + node.count, 8))
        substance[node.id] = float(profiles.share(_SUBSTANCE[node.kind])[first]) * voices
        vectors[node.id] = profiles.vectors[first]
    edges = tuple(
        Edge(ids[group], ids[parent], round(arc.confidence, 4), arc.origin)
        for group in groups
        for parent, arc in order.parents[group].items()
    )
    return Named(nodes, edges, substance, vectors)


def _rolled_up(
    order: Order, wordings: Sequence[Wording]
) -> tuple[dict[int, set[str]], dict[int, Counter[str]]]:
    """The interactions, and the kinds of fragment, at or under each group."""
    covered: dict[int, set[str]] = {group: set() for group in order.members}
    kinds = {group: Counter[str]() for group in order.members}
    for group, members in order.members.items():
        sayers = {mention.interaction for at in members for mention in wordings[at].mentions}
        own = Counter(kind for at in members for kind in wordings[at].kinds.elements())
        for target in (group, *order.ancestors[group]):
            covered[target] |= sayers
            kinds[target].update(own)
    return covered, kinds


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
            2 * math.log(wording.appeal + 0.01)
            + math.log(max(profiles.share("complaint")[at], profiles.share("praise")[at]) + 0.1)
            + 6 * float(profiles.vectors[at] @ centre)
            + 2 * (wording.language == language)
            + 100 * (at in pinned)
        )

    members.sort(key=merit, reverse=True)


def _kind(kinds: Counter[str], profiles: Profiles, label: int) -> str:
    kind = commonest(kinds) if kinds else KINDS[int(profiles.kinds[label].argmax())]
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
