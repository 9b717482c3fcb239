"""A report as the page reads it: rows and nodes are named by their places, to stay small."""

from collections.abc import Sequence
from typing import Any

from entailgraph.report.contents import Report
from entailgraph.report.text import one_line, printable


def payload_of(report: Report) -> dict[str, Any]:
    graph, rows = report.graph, list(report.interactions.values())
    row_at = {row.id: at for at, row in enumerate(rows)}
    node_at = {node: at for at, node in enumerate(graph.nodes)}
    return {
        "format": 1,
        "title": one_line(report.title),
        "isMasked": report.is_masked,
        "rows": {
            "id": [row.id for row in rows],
            "text": [printable(row.text) for row in rows],
            "date": [row.date for row in rows],
            "rating": [row.rating for row in rows],
            "skipped": [row.skipped for row in rows],
            "origin": [printable(row.origin) if row.skipped else "" for row in rows],
        },
        "languages": _coded([row.language for row in rows]),
        "columns": [
            {"name": name} | _coded([row.columns.get(name, "") for row in rows])
            for name in report.columns
        ],
        "nodes": [
            (
                node.id,
                one_line(node.label),
                node.kind,
                round(node.form, 2),
                int(node.pinned),
                () if node.statements == (node.label,) else node.statements,
                [row_at[one] for one in node.interactions],
                [(row_at[one.interaction], *one.spans) for one in node.mentions],
            )
            for node in graph.nodes.values()
        ],
        "edges": [
            (node_at[edge.source], node_at[edge.target], round(edge.confidence, 2), edge.origin)
            for edge in graph.edges
        ],
        "topics": [
            {
                "id": topic.id,
                "label": one_line(topic.label),
                "rows": [row_at[one] for one in topic.interactions],
                "top": [node_at[node] for node in topic.top],
            }
            for topic in graph.topics
        ],
        "top": [node_at[node] for node in graph.top],
    }


def _coded(cells: Sequence[str]) -> dict[str, Any]:
    code_of = {value: code for code, value in enumerate(sorted(set(cells)))}
    return {"values": list(map(printable, code_of)), "codes": [code_of[cell] for cell in cells]}
