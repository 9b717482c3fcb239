"""A graph that is being changed. Only the counts that a change can reach are worked out again."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from graphlib import TopologicalSorter
from typing import Any

from entailgraph.graph.model import Edge, Mention, Node


class Draft:
    def __init__(self, nodes: Mapping[str, Node], edges: Iterable[Edge]) -> None:
        self.nodes = dict(nodes)
        self.parents: dict[str, dict[str, Edge]] = defaultdict(dict)
        self.children: dict[str, dict[str, Edge]] = defaultdict(dict)
        for edge in edges:
            self.parents[edge.source][edge.target] = self.children[edge.target][edge.source] = edge
        self._changed: set[str] = set()

    @property
    def edges(self) -> tuple[Edge, ...]:
        return tuple(edge for node in self.nodes for edge in self.parents.get(node, {}).values())

    def above(self, *nodes: str) -> set[str]:
        """These nodes, and all that they entail."""
        return _reach(nodes, self.parents)

    def below(self, *nodes: str) -> set[str]:
        """These nodes, and all that entail them."""
        return _reach(nodes, self.children)

    def mentions(self, node: str) -> set[Mention]:
        """All the evidence for a node."""
        return {mention for one in self.below(node) for mention in self.nodes[one].mentions}

    def put(self, node: Node) -> None:
        self.nodes[node.id] = node
        self._changed.add(node.id)

    def update(self, node: str, **fields: Any) -> None:
        """Change what has no bearing on counts."""
        self.nodes[node] = replace(self.nodes[node], **fields)

    def state(self, node: str, mentions: Iterable[Mention]) -> None:
        """Set a node's own mentions."""
        self.put(replace(self.nodes[node], mentions=tuple(sorted(set(mentions)))))

    def link(self, edge: Edge) -> None:
        if edge.source != edge.target:
            self.parents[edge.source][edge.target] = self.children[edge.target][edge.source] = edge
            self._changed.add(edge.source)

    def unlink(self, source: str, target: str) -> None:
        del self.parents[source][target], self.children[target][source]
        self._changed.add(target)

    def hand_over(self, node: str, heir: str) -> None:
        """Give another node this one's mentions, and the nodes below it."""
        self.state(heir, (*self.nodes[heir].mentions, *self.nodes[node].mentions))
        for child, edge in list(self.children[node].items()):
            if heir not in self.parents[child]:
                self.link(replace(edge, target=heir))

    def remove(self, node: str) -> None:
        for parent in list(self.parents[node]):
            self.unlink(node, parent)
        for child in list(self.children[node]):
            self.unlink(child, node)
        del self.nodes[node]

    def settle(self) -> None:
        """Drop the edges that others imply, and bring the counts up to date."""
        changed = self._changed & self.nodes.keys()
        for node in self.below(*changed):
            if len(self.parents[node]) > 1:
                further = [one for parent in self.parents[node] for one in self.parents[parent]]
                for implied in self.above(*further) & self.parents[node].keys():
                    self.unlink(node, implied)
        stale = self.above(*changed)
        waits_for = {node: self.children[node].keys() & stale for node in stale}
        for node in TopologicalSorter(waits_for).static_order():
            found = {mention.interaction for mention in self.nodes[node].mentions}
            found.update(*(self.nodes[child].interactions for child in self.children[node]))
            self.update(node, interactions=tuple(sorted(found)))
        self._changed.clear()

    def gather(self, node: str, members: Set[Mention], origin: str) -> None:
        """Make `members` the evidence for a node with none. What says only those goes below it."""
        outside = [key for key, one in self.nodes.items() if not members >= set(one.mentions)]
        inside = self.nodes.keys() - self.above(node, *outside)
        inside = {key for key in inside if self.nodes[key].interactions}
        for key in sorted(inside):
            if inside.isdisjoint(self.parents[key]):
                self.link(Edge(key, node, 1.0, origin))
        self.state(node, members - {one for key in inside for one in self.nodes[key].mentions})


def _reach(start: Iterable[str], steps: Mapping[str, Mapping[str, Edge]]) -> set[str]:
    found = set(start)
    waiting = list(found)
    while waiting:
        for other in steps[waiting.pop()]:
            if other not in found:
                found.add(other)
                waiting.append(other)
    return found
