"""What every view and export is made from: a graph, its rows, and the columns to show."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from entailgraph.graph.model import Edge, Graph
from entailgraph.project.project import Project
from entailgraph.project.scale import Scale
from entailgraph.report.columns import grouping_columns
from entailgraph.sources.interaction import Interaction
from entailgraph.themes.theme import Theme


@dataclass(frozen=True)
class Report:
    title: str
    graph: Graph
    interactions: Mapping[str, Interaction]
    columns: Sequence[str]
    is_masked: bool = False
    scale: Scale | None = None
    codebook: Mapping[str, Theme] = field(default_factory=dict)
    """The themes as they were counted, by their nodes' ids."""
    question: str = ""
    """The one question whose answers it is narrowed to."""

    @cached_property
    def used(self) -> list[Interaction]:
        return [row for row in self.interactions.values() if not row.skipped]

    @cached_property
    def dates(self) -> dict[str, str]:
        """Of the used interactions that have one."""
        return {row.id: row.date for row in self.used if row.date}

    def ratings(self, ids: Iterable[str] | None = None) -> list[float]:
        """By default, those of the used interactions."""
        rows = self.used if ids is None else (self.interactions[key] for key in ids)
        return [row.rating for row in rows if row.rating is not None]


def private(project: Project) -> Report:
    """For the analyst's own screen: nothing is masked, and no model is loaded."""
    rows = project.interactions
    columns = list(grouping_columns(rows.values()))
    return Report(title_of(project), project.graph, rows, columns, scale=project.rating_scale)


def title_of(project: Project) -> str:
    return project.path.stem if project.path else "Feedback"


def without_hidden(report: Report) -> Report:
    """A hidden node's quotes and more specific nodes pass to the nodes above it."""
    graph = report.graph
    hidden = {node.id for node in graph.nodes.values() if node.hidden}
    if not hidden:
        return report
    nodes = {key: node for key, node in graph.nodes.items() if key not in hidden}
    for key in sorted(hidden):
        for target in _shown_parents(graph, key):
            mentions = {*nodes[target].mentions, *graph.nodes[key].mentions}
            nodes[target] = replace(nodes[target], mentions=tuple(sorted(mentions)))
    shown = replace(
        graph,
        nodes=nodes,
        edges=tuple(edge for key in nodes for edge in _shown_parents(graph, key).values()),
        top=tuple(key for key in graph.top if key in nodes),
        topics=tuple(
            replace(topic, top=tuple(key for key in topic.top if key in nodes))
            for topic in graph.topics
        ),
    )
    return replace(report, graph=shown)


def _shown_parents(graph: Graph, node: str) -> dict[str, Edge]:
    """The edges to the nearest nodes that are not hidden. A bridge is as sure as its worst part."""
    found: dict[str, Edge] = {}
    bridges: dict[str, Edge] = {}
    for edge in graph.parents(node):
        if not graph.nodes[edge.target].hidden:
            found[edge.target] = edge
            continue
        for target, onward in _shown_parents(graph, edge.target).items():
            weakest = min(edge, onward, key=lambda one: (one.origin != "estimate", one.confidence))
            bridges[target] = replace(weakest, source=node, target=target)
    if not bridges:
        return found
    found = bridges | found
    implied: set[str] = set()
    waiting = list(found)
    for current in waiting:
        further = {edge.target for edge in graph.parents(current)} - implied
        implied |= further
        waiting += further
    return {target: edge for target, edge in found.items() if target not in implied}
