"""Turns what an analyst asks for into a correction, or says why it cannot be one."""

import difflib
from collections.abc import Sequence
from dataclasses import replace

from entailgraph.errors import InputError
from entailgraph.graph.corrections import Action, Correction
from entailgraph.graph.model import Graph, Node
from entailgraph.sources.files import checked_text
from entailgraph.sources.table import listed
from entailgraph.wording import canonical

_MOST_CHARACTERS = 1000


def find_node(graph: Graph, name: str) -> Node:
    """A node by its id, its label or one of its statements."""
    if node := graph.nodes.get(name) or graph.nodes.get(f"n{name.lower().removeprefix('n')}"):
        return node
    by_text = {canonical(text): one for one in graph.nodes.values() for text in one.statements}
    by_text |= {canonical(one.label): one for one in reversed(graph.nodes.values())}
    if node := by_text.get(canonical(name)):
        return node
    close = difflib.get_close_matches(canonical(name), list(by_text)[:5000], 3)
    hint = f" Did you mean {listed(close)}?" if close else " `entailgraph show` lists ids."
    raise InputError(f"There is no node {name!r}.{hint}")


def typed_text(text: str) -> str:
    """A label or statement that someone typed."""
    text = " ".join(checked_text(text, "The statement").split())
    if not any(map(str.isalnum, text)) or len(text) > _MOST_CHARACTERS:
        raise InputError(f"A statement needs words, and at most {_MOST_CHARACTERS:,} characters.")
    return text


def on_node(action: Action, node: Node, text: str = "") -> Correction:
    if action == "unpin" and not node.pinned:
        raise InputError(f"{node.id} ({node.label!r}) is not pinned.")
    return Correction(action, _keys(node), text=text)


def on_pair(action: Action, graph: Graph, first: Node, second: Node) -> Correction:
    if first is second:
        raise InputError(f"Both are the same node, {first.id}. Name two different ones.")
    if action == "add-edge" and second in graph.below(first.id):
        raise InputError(
            f"{second.id} already entails {first.id}, so this edge would make them the same."
            " Merge them, or remove the edge between them first."
        )
    parents = [edge.target for edge in graph.parents(first.id)]
    if action == "remove-edge" and second.id not in parents:
        raise InputError(
            f"There is no edge from {first.id} to {second.id}. Its edges go to:"
            f" {', '.join(parents) or 'no node'}."
        )
    return Correction(action, _keys(first), _keys(second))


def splitting(node: Node, statements: Sequence[str]) -> Correction:
    leaving = tuple(dict.fromkeys(map(canonical, statements)))
    staying = tuple(key for key in _keys(node) if key not in leaving)
    if not leaving or not staying or not set(leaving) <= set(_keys(node)):
        raise InputError(
            f"Name some, but not all, of the statements of {node.id}: {listed(node.statements)}."
        )
    return Correction("split", leaving, staying)


def without_statements(corrections: Sequence[Correction], gone: set[str]) -> tuple[Correction, ...]:
    """The corrections with no trace of statements that only deleted interactions made."""
    kept = []
    for correction in corrections:
        first, second = (
            tuple(key for key in side if key not in gone)
            for side in (correction.first, correction.second)
        )
        if first and bool(second) == bool(correction.second):
            kept.append(replace(correction, first=first, second=second))
    return tuple(kept)


def _keys(node: Node) -> tuple[str, ...]:
    return tuple(map(canonical, node.statements))
