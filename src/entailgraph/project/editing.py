"""Turns what an analyst asks for into a correction, or says why it cannot be one."""

import difflib
from collections.abc import Sequence
from typing import Any

from entailgraph.errors import InputError
from entailgraph.graph.corrections import Action, Correction
from entailgraph.graph.model import Graph, Mention, Node
from entailgraph.project.records import Contents
from entailgraph.runtime.texts import canonical
from entailgraph.sources.files import checked_text
from entailgraph.sources.interaction import Interaction
from entailgraph.sources.table import listed

_MOST_CHARACTERS = 1000


def find_node(graph: Graph, name: str) -> Node:
    """A node by its id, its label or one of its statements."""
    if node := graph.nodes.get(name) or graph.nodes.get(f"n{name.lower().removeprefix('n')}"):
        return node
    # Where several match, a theme wins, then a label, then the largest.
    nodes = list(reversed(graph.nodes.values()))
    by_text: dict[str, Node] = {}
    for some in (nodes, [graph.nodes[key] for key in reversed(graph.top)]):
        by_text |= {canonical(text): one for one in some for text in one.statements}
        by_text |= {canonical(one.label): one for one in some}
    if node := by_text.get(canonical(name)):
        return node
    close = difflib.get_close_matches(
        canonical(name), [canonical(one.label) for one in nodes[-5000:]], 3
    )
    hint = f" Did you mean {listed(close)}?" if close else " `entailgraph show` lists ids."
    raise InputError(f"There is no node {name!r}.{hint}")


def typed_text(text: str) -> str:
    """A label or statement that someone typed."""
    text = " ".join(checked_text(text, "The statement").split())
    if not any(map(str.isalnum, text)) or len(text) > _MOST_CHARACTERS:
        raise InputError(f"A statement needs words, and at most {_MOST_CHARACTERS:,} characters.")
    return text


def on_node(action: Action, node: Node, **details: Any) -> Correction:
    if action == "unpin" and not node.pinned:
        raise InputError(f"{node.id} ({node.label!r}) is not pinned.")
    return Correction(action, _keys(node), nodes=(node.id,), **details)


def on_pair(action: Action, graph: Graph, name: str, other: str, text: str) -> Correction:
    first, second = find_node(graph, name), find_node(graph, other)
    if first is second:
        raise InputError(f"Both are the same node, {first.id}. Name two different ones.")
    if action == "add-edge" and second in graph.below(first.id):
        raise InputError(
            f"{second.id} already entails {first.id}, so this edge would make them the same."
            " Merge them, or remove the edge between them first."
        )
    parents = [edge.target for edge in graph.parents(first.id)]
    for parent in parents:
        # Reports draw one edge across a hidden node.
        if graph.nodes[parent].hidden:
            parents += [one.target for one in graph.parents(parent) if one.target not in parents]
    if action == "remove-edge" and second.id not in parents:
        raise InputError(
            f"There is no edge from {first.id} to {second.id}. Its edges go to:"
            f" {', '.join(parents) or 'no node'}."
        )
    return Correction(action, _keys(first), _keys(second), text, (first.id, second.id))


def on_members(action: Action, node: Node, rows: Sequence[Interaction]) -> Correction:
    """An included interaction is quoted whole: nobody has said which of its words count."""
    for row in rows:
        if action == "exclude" and row.id not in node.interactions:
            raise InputError(f"{node.id} ({node.label!r}) does not count {row.id!r}.")
        if action == "include" and row.id in node.interactions:
            raise InputError(f"{node.id} ({node.label!r}) already counts {row.id!r}.")
        if not row.text.strip():
            raise InputError(f"{row.id!r} has no text ({row.skipped}), so no theme can count it.")
    members = tuple(sorted({Mention(row.id, ((0, len(row.text)),)) for row in rows}))
    return on_node(action, node, members=members)


def on_topic(contents: Contents, name: str, label: str) -> Correction:
    assert contents.graph and contents.shown
    for old, topic in zip(contents.graph.topics, contents.shown.topics, strict=False):
        if canonical(name) in (topic.id, canonical(topic.label)):
            return Correction("rename-topic", (canonical(old.label),), text=label, nodes=(old.id,))
    raise InputError(f"There is no topic {name!r}. `entailgraph show PROJECT topics` lists them.")


def splitting(node: Node, statements: Sequence[str]) -> Correction:
    leaving = tuple(dict.fromkeys(map(canonical, statements)))
    staying = tuple(key for key in _keys(node) if key not in leaving)
    if not leaving or not staying or not set(leaving) <= set(_keys(node)):
        raise InputError(
            f"Name some, but not all, of the statements of {node.id}: {listed(node.statements)}."
        )
    return Correction("split", leaving, staying)


def _keys(node: Node) -> tuple[str, ...]:
    return tuple(map(canonical, node.statements))
