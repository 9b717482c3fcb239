"""The graph for other programs: JSON, GraphML and DOT."""

import json
import textwrap
from pathlib import Path

from entailgraph.graph.model import Edge, Estimate, Graph, Node
from entailgraph.report.contents import Report
from entailgraph.report.text import one_line

_NODE_FIELDS = "id label kind statements count interactions mentions hidden pinned code".split()


def write_json(report: Report, path: Path) -> None:
    graph = report.graph
    document = {
        "format": 1,
        "rows": {"read": graph.rows.read, "used": graph.rows.used, "skipped": graph.rows.skipped},
        "topics": graph.topics,
        "nodes": [
            {
                **{name: getattr(node, name) for name in _NODE_FIELDS},
                "estimate": _fields(node.estimate, "count", "low", "high"),
                "review": _fields(node.estimate, "sample", "precision", "recall"),
                "review_status": node.review,
            }
            for node in graph.nodes.values()
        ],
        "edges": graph.edges,
        "top": graph.top,
        "rating_scale": report.scale,
    }
    path.write_text(json.dumps(document, default=vars) + "\n", encoding="utf-8")


def _fields(estimate: Estimate | None, *names: str) -> dict[str, float | None] | None:
    return {name: getattr(estimate, name) for name in names} if estimate else None


def write_graphml(report: Report, path: Path, centre: Node | None = None) -> None:
    import networkx as nx

    nodes, edges = _around(report.graph, centre)
    network: nx.DiGraph[str] = nx.DiGraph()
    for node in nodes:
        network.add_node(
            node.id,
            label=one_line(node.label),
            kind=node.kind,
            count=node.count,
            review=node.review,
            statements="\n".join(map(one_line, node.statements)),
        )
    for edge in edges:
        network.add_edge(
            edge.source, edge.target, confidence=float(edge.confidence), origin=edge.origin
        )
    nx.write_graphml_xml(network, path, named_key_ids=True)


def write_dot(report: Report, path: Path, centre: Node | None = None) -> None:
    nodes, edges = _around(report.graph, centre)
    lines = ["digraph entailgraph {", "  rankdir=LR;", "  node [shape=box, style=rounded];"]
    for node in nodes:
        label = "\\n".join(map(_escaped, textwrap.wrap(one_line(node.label), 40)))
        figure = f"{node.count:,}" + ", model-reviewed" * node.by_model
        lines.append(
            f'  {node.id} [label="{label}\\n({figure})", count={node.count}, kind={node.kind}];'
        )
    lines += [
        f'  {edge.source} -> {edge.target} [label="{edge.confidence:.2f}",'
        f' confidence={edge.confidence:.4f}, origin="{edge.origin}"];'
        for edge in edges
    ]
    path.write_text("\n".join([*lines, "}\n"]), encoding="utf-8")


def _around(graph: Graph, centre: Node | None) -> tuple[list[Node], list[Edge]]:
    """A node with all that entail it and the next more general ones, or else the whole graph."""
    kept = graph.nodes
    if centre:
        kept = {node.id: node for node in graph.below(centre.id)}
        kept |= {edge.target: graph.nodes[edge.target] for edge in graph.parents(centre.id)}
    return list(kept.values()), [e for e in graph.edges if e.source in kept and e.target in kept]


def _escaped(text: str) -> str:
    """Graphviz reads backslash codes and HTML entities inside quoted labels."""
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
