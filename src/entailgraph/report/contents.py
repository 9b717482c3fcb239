"""What a report may hold: the one place where text is masked and columns are left out."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count

from entailgraph.graph.model import Edge, Graph, Mention
from entailgraph.project.project import Project
from entailgraph.report.columns import chosen_columns
from entailgraph.report.masking import is_address, masked, without_words, words_in
from entailgraph.sources.interaction import Interaction

_PLACE = re.compile(r"\b(?:row|line|message|item|record) [\d,]+$")


@dataclass(frozen=True)
class Report:
    title: str
    graph: Graph
    interactions: Mapping[str, Interaction]
    columns: Sequence[str]
    is_masked: bool = False


def shareable(project: Project, *, mask: bool, columns: Sequence[str] | None) -> Report:
    """The project without file names and unused columns, and with personal data masked."""
    graph, rows = project.graph, project.interactions
    kept = chosen_columns(rows.values(), columns)
    clean: Callable[[str], str] = cache(masked) if mask else str
    aliases = _aliases(rows) if mask else {}
    interactions = [
        replace(
            row,
            id=aliases.get(row.id, row.id),
            text=clean(row.text),
            topic=clean(row.topic),
            origin="".join(_PLACE.findall(row.origin)),
            columns={name: clean(row.columns.get(name, "")) for name in kept},
        )
        for row in rows.values()
    ]
    return Report(
        title=clean(title_of(project)),
        graph=_masked_graph(graph, rows, clean, aliases) if mask else graph,
        interactions={row.id: row for row in interactions},
        columns=kept,
        is_masked=mask,
    )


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
            weakest = min(edge, onward, key=lambda one: one.confidence)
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


def _aliases(rows: Mapping[str, Interaction]) -> dict[str, str]:
    """Stand-ins for ids that are addresses. They are counted off, since a hash can be guessed."""
    free = (alias for number in count(1) if (alias := f"masked-{number}") not in rows)
    return {key: next(free) for key in sorted(rows) if is_address(key)}


def _masked_graph(
    graph: Graph,
    rows: Mapping[str, Interaction],
    clean: Callable[[str], str],
    aliases: Mapping[str, str],
) -> Graph:
    def renamed(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(aliases.get(one, one) for one in ids) if aliases else ids

    nodes, labels = {}, {}
    for key, node in graph.nodes.items():
        label, *statements = map(clean, (node.label, *node.statements))
        sources = {rows[mention.interaction].text for mention in node.mentions}
        # A statement can keep a piece of a number that no pattern would know by itself.
        if touched := [text for text in sources if clean(text) != text]:
            pieces = words_in(touched) - words_in(map(clean, sources))
            label, *statements = (without_words(text, pieces) for text in (label, *statements))
            labels[node.label] = label
        nodes[key] = replace(
            node,
            label=label,
            statements=tuple(statements),
            interactions=renamed(node.interactions),
            mentions=tuple(
                Mention(aliases[one.interaction], one.spans) if one.interaction in aliases else one
                for one in node.mentions
            ),
        )
    topics = tuple(
        replace(
            topic,
            label=labels.get(topic.label) or clean(topic.label),
            interactions=renamed(topic.interactions),
        )
        for topic in graph.topics
    )
    return replace(graph, nodes=nodes, topics=topics)
