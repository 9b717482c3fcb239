"""Turns groups of statements into nodes, and gives nodes ids that last from build to build."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from entailgraph.graph.model import Edge, Node
from entailgraph.graph.optimiser import Order
from entailgraph.graph.statements import Wording
from entailgraph.models.profiles import Profiles
from entailgraph.neighbours import unit
from entailgraph.wording import canonical


@dataclass(frozen=True)
class KnownIds:
    """The last graph's nodes, and the highest number ever given."""

    nodes: Sequence[Node] = field(default_factory=tuple)
    last_number: int = 0


def name_groups(
    order: Order, wordings: Sequence[Wording], profiles: Profiles, language: str
) -> tuple[dict[str, Node], list[Edge]]:
    """A node for each group, named by the group's number and not yet counted."""
    nodes = {}
    for group, members in order.members.items():
        own = [wordings[at] for at in _best_first(members, wordings, profiles, language)]
        nodes[str(group)] = Node(
            id=str(group),
            label=own[0].text,
            kind=own[0].side,
            statements=tuple(wording.text for wording in own),
            interactions=(),
            mentions=tuple(sorted({one for wording in own for one in wording.mentions})),
            form=own[0].form,
        )
    edges = [
        Edge(str(group), str(parent), round(arc.confidence, 4), arc.origin)
        for group, parents in order.parents.items()
        for parent, arc in parents.items()
    ]
    return nodes, edges


def with_lasting_ids(
    nodes: Iterable[Node], edges: Iterable[Edge], known: KnownIds
) -> tuple[dict[str, Node], tuple[Edge, ...], Mapping[str, str]]:
    """The nodes, largest first, their edges, and the new id for each working one.

    An old id goes to the node with most of its statements. No id is ever used twice.
    """
    ordered = sorted(nodes, key=lambda node: (-node.count, node.label, node.kind))
    old_of = {key: node.id for node in known.nodes for key in _claims(node)}
    claims = Counter(
        (node.id, old_of[key]) for node in ordered for key in _claims(node) if key in old_of
    )
    # A theme keeps its id, however its other wordings regroup.
    old_labels = {(node.statements[0], node.kind): node.id for node in known.nodes}
    for node in ordered:
        if old := old_labels.get((node.statements[0], node.kind)):
            claims[node.id, old] += 2 * len(node.statements)
    ids: dict[str, str] = {}
    taken: set[str] = set()
    for (working, old), _ in claims.most_common():
        if working not in ids and old not in taken:
            ids[working] = old
            taken.add(old)
    fresh = [node.id for node in ordered if node.id not in ids]
    ids |= {working: f"n{at}" for at, working in enumerate(fresh, known.last_number + 1)}
    place = {node.id: at for at, node in enumerate(ordered)}
    renamed = tuple(
        replace(edge, source=ids[edge.source], target=ids[edge.target])
        for edge in sorted(edges, key=lambda edge: (place[edge.source], place[edge.target]))
    )
    return {ids[node.id]: replace(node, id=ids[node.id]) for node in ordered}, renamed, ids


def _claims(node: Node) -> list[tuple[str, str]]:
    return [(canonical(text), side) for text in node.statements for side in (node.kind, "")]


def _best_first(
    members: list[int], wordings: Sequence[Wording], profiles: Profiles, language: str
) -> list[int]:
    """A group's statements, by how well each would stand for all."""
    if len(members) == 1:
        return members
    centre = unit(profiles.vectors[members].sum(0))

    def merit(at: int) -> float:
        return (
            2 * math.log(wordings[at].appeal + 0.01)
            + 6 * float(profiles.vectors[at] @ centre)
            + 2 * (wordings[at].language == language)
        )

    return sorted(members, key=merit, reverse=True)
