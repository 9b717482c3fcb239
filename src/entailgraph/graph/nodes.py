"""Gives nodes ids that last from build to build."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from entailgraph.graph.model import Edge, Node
from entailgraph.runtime.texts import canonical


def with_lasting_ids(
    nodes: Iterable[Node], edges: Iterable[Edge], old_nodes: Sequence[Node], last_number: int
) -> tuple[dict[str, Node], tuple[Edge, ...], Mapping[str, str]]:
    """The nodes, largest first, their edges, and the new id for each working one.

    An old id goes to the node with most of its statements. New ones start above `last_number`,
    so that no id is ever used twice.
    """
    ordered = sorted(nodes, key=lambda node: (-node.count, node.label, node.kind))
    old_of = {key: node.id for node in old_nodes for key in _claims(node)}
    claims = Counter(
        (node.id, old_of[key]) for node in ordered for key in _claims(node) if key in old_of
    )
    # A theme keeps its id, however its other wordings regroup.
    old_labels = {(node.statements[0], node.kind): node.id for node in old_nodes}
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
    ids |= {working: f"n{at}" for at, working in enumerate(fresh, last_number + 1)}
    place = {node.id: at for at, node in enumerate(ordered)}
    renamed = tuple(
        replace(edge, source=ids[edge.source], target=ids[edge.target])
        for edge in sorted(edges, key=lambda edge: (place[edge.source], place[edge.target]))
    )
    return {ids[node.id]: replace(node, id=ids[node.id]) for node in ordered}, renamed, ids


def _claims(node: Node) -> list[tuple[str, str]]:
    return [(canonical(text), side) for text in node.statements for side in (node.kind, "")]
