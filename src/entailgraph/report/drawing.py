"""A legible part of the graph as SVG: specific statements on the left, general on the right."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree

from entailgraph.graph.display import COLOURS, telling
from entailgraph.graph.model import Edge, Graph, Node
from entailgraph.report.contents import Report
from entailgraph.report.svg import add, canvas, set_size
from entailgraph.report.text import one_line

_WIDTH, _HEIGHT, _GAP, _ROW, _MARGIN = 310, 56, 90, 66, 24
_LINE = 32
_NEIGHBOURS, _ROOTS, _UNDER_A_ROOT = 10, 6, 3
_GREY = "#5b6478"


@dataclass
class _Neighbours:
    """The neighbours that are drawn, and a note on those that are not."""

    shown: list[tuple[Node, Edge]]
    note: str

    def __len__(self) -> int:
        return len(self.shown) + bool(self.note)


def write_svg(report: Report, path: Path, node: Node | None = None) -> None:
    """A node between its neighbours, or else the summary's first statements over theirs."""
    graph = report.graph
    centres = [node] if node else graph.themes[:_ROOTS]
    svg = canvas()
    arrow = add(svg, "marker", id="arrow", refX=8, refY=4, markerWidth=8, markerHeight=8)
    arrow.attrib |= {"orient": "auto", "markerUnits": "userSpaceOnUse"}
    add(arrow, "path", d="M0 0L8 4L0 8z", fill=_GREY)
    top, columns = _MARGIN, 2
    for centre in sorted(centres, key=lambda one: (one.kind, -one.count)):
        below = {edge.source: edge for edge in graph.children(centre.id)}
        above = {edge.target: edge for edge in graph.parents(centre.id) if node}
        left = _picked(graph, below, _NEIGHBOURS if node else _UNDER_A_ROOT, "more specific")
        right = _picked(graph, above, _NEIGHBOURS, "more general")
        height = _ROW * max(len(left), len(right), 1)
        _draw(svg, centre, left, right, top + height / 2)
        top, columns = top + height + _MARGIN // 2, 2 + bool(right)
    add(svg, "text", _legend(graph, node), x=_MARGIN, y=top + 12, font_size=12, fill=_GREY)
    width, height = 2 * _MARGIN + columns * (_WIDTH + _GAP) - _GAP, top + 12 + _MARGIN
    set_size(svg, width, height)
    ElementTree(svg).write(path, encoding="utf-8", xml_declaration=True)


def _picked(graph: Graph, edges: Mapping[str, Edge], most: int, relation: str) -> _Neighbours:
    """Where there is room, echoes are drawn too."""
    first = [node.id for node in islice(telling(graph.nodes[key] for key in edges), most)]
    drawn = list(dict.fromkeys([*first, *edges]))[:most]
    note = f"{len(edges) - most:,} of {len(edges):,} {relation} not drawn" * (len(edges) > most)
    return _Neighbours([(graph.nodes[key], edges[key]) for key in edges if key in drawn], note)


def _draw(svg: Element, centre: Node, left: _Neighbours, right: _Neighbours, middle: float) -> None:
    centre_x = _MARGIN + _WIDTH + _GAP
    for side, x in ((left, _MARGIN), (right, centre_x + _WIDTH + _GAP)):
        y = middle - _ROW * (len(side) - 1) / 2
        for node, edge in side.shown:
            start, first, last = (x, y, middle) if side is left else (centre_x, middle, y)
            curve = f"M{start + _WIDTH} {first}C" + " ".join(
                f"{start + _WIDTH + _GAP * part} {level}"
                for part, level in ((0.6, first), (0.4, last), (1, last))
            )
            add(svg, "path", d=curve, fill="none", stroke="#9aa3b5", marker_end="url(#arrow)")
            label_x = x + _WIDTH + 5 if side is left else x - 36
            figure = "est." if edge.origin == "estimate" else f"{edge.confidence:.2f}"
            add(svg, "text", figure, x=label_x, y=y - 7, font_size=11)
            _box(svg, node, x, y, is_centre=False)
            y += _ROW
        if side.note:
            add(svg, "text", side.note, x=x + 12, y=y - 12, font_size=12, fill=_GREY)
    _box(svg, centre, centre_x, middle, is_centre=True)


def _box(svg: Element, node: Node, x: float, y: float, *, is_centre: bool) -> None:
    colour, label = COLOURS[node.kind], one_line(node.label)
    fill, ink, figure = (colour, "white", "white") if is_centre else ("white", "#151b2e", colour)
    box = add(svg, "g", font_size=13, fill=ink)
    add(box, "title", label)
    frame = {"x": x, "y": y - _HEIGHT / 2, "width": _WIDTH, "height": _HEIGHT, "rx": 8}
    add(box, "rect", None, **frame, fill=fill, stroke=colour)
    count = add(box, "text", f"{node.count:,}", x=x + _WIDTH - 12, y=y + 5, fill=figure)
    count.attrib |= {"text-anchor": "end", "font-weight": "bold"}
    if node.by_model:
        add(box, "text", "model-reviewed", x=x + _WIDTH - 82, y=y + 23, font_size=10)
    lines = textwrap.wrap(label, _LINE, max_lines=3, placeholder="…")
    for at, line in enumerate(lines):
        add(box, "text", line, x=x + 12, y=y + 4.5 + 15 * (at - (len(lines) - 1) / 2))


def _legend(graph: Graph, node: Node | None) -> str:
    drawn = min(_ROOTS, len(graph.top))
    part = "" if node else f"{drawn} of {len(graph.top)} summary statements. "
    return f"{part}Counts are of {graph.rows.used:,} interactions. Arrows: entails, and how surely."
