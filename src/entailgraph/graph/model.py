"""The entailment graph, as projects keep it and the API returns it."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from entailgraph.graph.display import node_html
from entailgraph.language.fragment import Span

Link = tuple[int, int]
"""An ordered pair of statements, by their places in a build."""


@dataclass(frozen=True, order=True)
class Mention:
    """Where an interaction makes a statement: [start, end) in code points of its text."""

    interaction: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Estimate:
    """A count corrected by a reviewed random sample, with its 95% interval."""

    count: int
    low: int
    high: int
    precision: float | None
    """In the sample, the share of the counted rows that make the point."""
    recall: float | None
    """In the sample, the share of the rows that make the point that are counted."""
    sample: int


@dataclass(frozen=True)
class Node:
    """Statements that entail each other."""

    id: str
    label: str
    kind: str
    """complaint (requests too), praise or remark."""
    statements: tuple[str, ...]
    interactions: tuple[str, ...]
    """Those that state it, or anything that entails it."""
    mentions: tuple[Mention, ...]
    """Where it is stated. Its more specific nodes hold the rest of the evidence."""
    form: float
    """From 0 to 1: how well the label reads alone."""
    hidden: bool = False
    pinned: bool = False
    code: str | None = None
    """Its code in the analyst's codebook."""
    estimate: Estimate | None = None
    by_model: bool = False
    """Whether a language model's answers, and no person's sample, stand behind the figures."""

    @property
    def review(self) -> str:
        return "model-reviewed" if self.by_model else "checked" if self.estimate else "unchecked"

    @property
    def count(self) -> int:
        return len(self.interactions)

    def _repr_html_(self) -> str:
        return node_html(self)


@dataclass(frozen=True)
class Edge:
    """From a specific node to a more general one."""

    source: str
    target: str
    confidence: float
    origin: str
    """modifier, engine, user, or estimate where only the counting model saw the pair."""


@dataclass(frozen=True)
class Topic:
    id: str
    label: str
    interactions: tuple[str, ...]
    top: tuple[str, ...] = ()
    """The nodes that best sum it up."""


@dataclass(frozen=True)
class Rows:
    """What became of every row that was read."""

    used: int = 0
    skipped: dict[str, int] = field(default_factory=dict)

    @property
    def read(self) -> int:
        return self.used + sum(self.skipped.values())


@dataclass(frozen=True)
class Graph:
    """Transitive and acyclic, with its edges reduced. `top` lists the themes, largest first."""

    rows: Rows
    topics: tuple[Topic, ...]
    nodes: dict[str, Node]
    edges: tuple[Edge, ...]
    top: tuple[str, ...]

    def children(self, node: str) -> list[Edge]:
        """The edges from the next more specific nodes, largest first."""
        return self._adjacent[0].get(node, [])

    def parents(self, node: str) -> list[Edge]:
        """The edges to the next more general nodes, largest first."""
        return self._adjacent[1].get(node, [])

    def below(self, node: str) -> list[Node]:
        """The node and all that entail it, nearest first."""
        found = {node: self.nodes[node]}
        waiting = [node]
        for current in waiting:
            for edge in self.children(current):
                if edge.source not in found:
                    found[edge.source] = self.nodes[edge.source]
                    waiting.append(edge.source)
        return list(found.values())

    def mentions(self, node: str) -> list[Mention]:
        """Where the node, or anything that entails it, is stated. Its own come first."""
        return [mention for one in self.below(node) for mention in one.mentions]

    @property
    def themes(self) -> list[Node]:
        return [self.nodes[key] for key in self.top]

    def is_new(self, node: Node) -> bool:
        """Whether it is a theme that was found beside those of a codebook."""
        is_found = node.id in self.top and not (node.code or node.pinned)
        return is_found and any(theme.code for theme in self.themes)

    @cached_property
    def uncovered(self) -> tuple[str, ...]:
        """The interactions that no statement of the summary covers."""
        covered = {one for node in self.top for one in self.nodes[node].interactions}
        return tuple(one for t in self.topics for one in t.interactions if one not in covered)

    @cached_property
    def _adjacent(self) -> tuple[dict[str, list[Edge]], dict[str, list[Edge]]]:
        def size(node: str) -> tuple[int, float]:
            return -self.nodes[node].count, -self.nodes[node].form

        into, out_of = defaultdict(list), defaultdict(list)
        for edge in sorted(self.edges, key=lambda edge: size(edge.source)):
            into[edge.target].append(edge)
        for edge in sorted(self.edges, key=lambda edge: size(edge.target)):
            out_of[edge.source].append(edge)
        return into, out_of
