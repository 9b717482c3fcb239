"""A report as plain tables, for spreadsheets and DataFrames."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from entailgraph.graph.model import Graph, Mention, Node
from entailgraph.report.contents import Report
from entailgraph.sources.interaction import Interaction

Cell = str | float | date | None

_KINDS = ("complaint", "praise", "remark")
_TYPICAL_LENGTH = 90
_LONGEST_EXAMPLE = 500


@dataclass(frozen=True)
class Sheet:
    header: Sequence[str]
    rows: list[Sequence[Cell]]


def summary(report: Report) -> Sheet:
    return _nodes(report, summary_nodes(report))


def statements(report: Report) -> Sheet:
    """Every node, the summary's first."""
    nodes = {node.id: node for node in summary_nodes(report)} | report.graph.nodes
    return _nodes(report, nodes.values())


def topics(report: Report) -> Sheet:
    return Sheet(
        ("id", "topic", "count", "share", "mean_rating", "statements"),
        [
            (
                *(topic.id, topic.label, *_figures(report, topic.interactions)),
                "\n".join(report.graph.nodes[node].label for node in topic.top),
            )
            for topic in report.graph.topics
        ],
    )


def edges(report: Report) -> Sheet:
    nodes = report.graph.nodes
    return Sheet(
        ("source", "specific", "target", "general", "confidence", "origin"),
        [
            (
                *(edge.source, nodes[edge.source].label, edge.target, nodes[edge.target].label),
                *(edge.confidence, edge.origin),
            )
            for edge in report.graph.edges
        ],
    )


def quotes(report: Report, nodes: Sequence[Node] | None = None) -> Sheet:
    """A row for each interaction that a node counts. By default, for the summary's nodes."""
    rows: list[Sequence[Cell]] = []
    for node in summary_nodes(report) if nodes is None else nodes:
        nearest: dict[str, Mention] = {}
        for mention in report.graph.mentions(node.id):
            nearest.setdefault(mention.interaction, mention)
        for mention in nearest.values():
            row = report.interactions[mention.interaction]
            words = " … ".join(row.text[start:end] for start, end in mention.spans)
            rows.append((node.id, node.label, row.id, words, row.text, *details(report, row)))
    return Sheet(_header(report, "node", "statement", "interaction", "quote", "text"), rows)


def interactions(report: Report) -> Sheet:
    graph = report.graph
    topic_of = {one: topic.label for topic in graph.topics for one in topic.interactions}
    said: dict[str, list[str]] = {key: [] for key in report.interactions}
    for node in summary_nodes(report):
        for one in node.interactions:
            said[one].append(node.label)
    return Sheet(
        _header(report, "id", "text", "skipped", "topic", "statements"),
        [
            (
                *(row.id, row.text, row.skipped, topic_of.get(row.id, ""), "\n".join(said[row.id])),
                *details(report, row),
            )
            for row in report.interactions.values()
        ],
    )


def rows(report: Report) -> Sheet:
    """What became of the rows. Every share in the other tables is of those used."""
    tally = report.graph.rows
    return Sheet(
        ("rows", "count"),
        [
            ("read", tally.read),
            ("used (shares are of these)", tally.used),
            ("used, and under no statement of the summary", len(report.graph.uncovered)),
            *((f"skipped: {reason}", count) for reason, count in tally.skipped.items()),
        ],
    )


def codebook(report: Report) -> Sheet:
    """What `build --codebook` reads."""
    themes = (report.codebook[node.id] for node in summary_nodes(report))
    return Sheet(
        ("statement", "code", "kind", "parent", "description", "examples", "label"),
        [
            (t.statement, t.code, t.kind, t.parent, t.description, "\n".join(t.examples), t.label)
            for t in themes
        ],
    )


def summary_nodes(report: Report) -> list[Node]:
    return sorted(report.graph.themes, key=lambda node: (_KINDS.index(node.kind), -node.count))


def _nodes(report: Report, nodes: Iterable[Node]) -> Sheet:
    graph = report.graph
    top = set(graph.top)
    return Sheet(
        (
            *("id", "statement", "kind", "count", "share", "mean_rating", "example"),
            *("in_summary", "more_general", "code", "origin", "review", "estimate", "low", "high"),
        ),
        [
            (
                *(node.id, node.label, node.kind, *_figures(report, node.interactions)),
                *(_example(report, node), node.id in top),
                " ".join(edge.target for edge in graph.parents(node.id)),
                *(node.code or "", _origin(graph, node) * (node.id in top), *_review(node)),
            )
            for node in nodes
        ],
    )


def _origin(graph: Graph, node: Node) -> str:
    if node.code or node.pinned:
        return "codebook" if node.code else "pinned"
    return "new" if graph.is_new(node) else "found"


def _review(node: Node) -> tuple[Cell, ...]:
    if found := node.estimate:
        return node.review, found.count, found.low, found.high
    return node.review, None, None, None


def _figures(report: Report, ids: Sequence[str]) -> tuple[int, float, float | None]:
    ratings = report.ratings(ids)
    share = len(ids) / max(1, report.graph.rows.used)
    return len(ids), round(share, 6), round(fmean(ratings), 2) if ratings else None


def _example(report: Report, node: Node) -> str:
    """A long text is the example of thousands of statements, so each gets only its own part."""
    places = [(one.interaction, one.spans[0][0] if one.spans else 0) for one in node.mentions]
    places = places or [(one, 0) for one in node.interactions]
    text, at = min(
        ((report.interactions[one].text, at) for one, at in places),
        key=lambda place: abs(len(place[0]) - _TYPICAL_LENGTH),
        default=("", 0),
    )
    start = max(0, min(at - _TYPICAL_LENGTH, len(text) - _LONGEST_EXAMPLE))
    end = start + _LONGEST_EXAMPLE
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def _header(report: Report, *own: str) -> list[str]:
    """The table's own names, then the interactions' columns, each under a name of its own."""
    header = [*own, "date", "rating"]
    for name in report.columns:
        while name.casefold() in map(str.casefold, header):
            name += " (column)"
        header.append(name)
    return header


def details(report: Report, row: Interaction) -> list[Cell]:
    day = date.fromisoformat(row.date) if row.date else None
    return [day, row.rating, *(row.columns.get(name, "") for name in report.columns)]
