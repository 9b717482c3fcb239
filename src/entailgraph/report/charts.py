"""Themes as SVG charts: bars with intervals, shares over time, and shares by group."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import groupby
from xml.etree.ElementTree import Element, tostring

from entailgraph.graph.display import COLOURS, model_note
from entailgraph.graph.model import Node
from entailgraph.report.contents import Report
from entailgraph.report.groups import Dimension
from entailgraph.report.periods import axis_for
from entailgraph.report.statistics import Share
from entailgraph.report.svg import add, canvas, set_size
from entailgraph.report.text import clipped

_WIDTH, _TOP, _ROW = 760, 40, 24
_INK, _GREY, _LINE = "#151b2e", "#626b80", "#d5d9e4"
_UNCHECKED = "Counts are unchecked. Intervals cover sampling only, and not the model's mistakes."
_STEPS = (0.02, 0.04, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1.0)


def spread(node: Node, total: int) -> tuple[float, float, float]:
    """A theme's share and its 95% interval: as a review corrected them, or else from sampling."""
    if estimate := node.estimate:
        return estimate.count / total, estimate.low / total, estimate.high / total
    share = Share(node.count, total)
    return share.value, *share.interval


def bars(report: Report, nodes: Sequence[Node]) -> str:
    total = report.graph.rows.used
    svg = _titled(f"Share of {total:,} interactions, with 95% intervals")
    most = max(spread(node, total)[2] for node in nodes)
    for at, node in enumerate(nodes):
        figures, estimate = spread(node, total), node.estimate
        count = f"{(estimate or node).count:,}"
        count += "*" if node.by_model else ", corrected" * bool(estimate)
        text = f"{figures[0]:.1%} ({count})"
        _bar(svg, _TOP + at * _ROW, node.label, figures, most, COLOURS[node.kind], text)
    note = _UNCHECKED
    if any(node.estimate for node in nodes):
        note = "Corrected counts allow for the model's mistakes. Any others are unchecked."
    if starred := model_note(nodes):
        note = f"*{starred}"
    return _finished(svg, _TOP + len(nodes) * _ROW, note)


def groups(nodes: Sequence[Node], dimension: Dimension) -> str:
    svg, y = _titled(f"Share of each {dimension.name}, with 95% intervals"), _TOP
    shares = {node: dimension.shares(node) for node in nodes}
    most = max(share.interval[1] for some in shares.values() for share in some.values())
    for node, some in shares.items():
        add(svg, "text", clipped(node.label, 90), x=12, y=y + 16, font_weight="bold")
        for group, share in some.items():
            y += _ROW
            text = f"{share.value:.1%} ({share.count:,} of {share.total:,})"
            _bar(svg, y, group, (share.value, *share.interval), most, COLOURS[node.kind], text)
        y += _ROW + 8
    return _finished(svg, y, _UNCHECKED)


def trends(report: Report, nodes: Sequence[Node]) -> str:
    """A small chart for each theme, all on one scale. The report must have two days or more."""
    dates = {key: date.fromisoformat(day) for key, day in report.dates.items()}
    period, axis = axis_for(list(dates.values()))
    totals = Counter(map(period.number, dates.values()))
    series = []
    for node in nodes:
        counts = Counter(period.number(dates[key]) for key in node.interactions if key in dates)
        series.append([Share(counts[at], totals[at]) for at in axis])
    peak = max(share.value for one in series for share in one)
    most = next((step for step in _STEPS if step >= 1.3 * peak), 1.0)
    svg = _titled(f"Share by {period.name}, with 95% intervals")
    labels = [period.label(at) for at in axis]
    for at, (node, shares) in enumerate(zip(nodes, series, strict=True)):
        panel = add(svg, "g", transform=f"translate({at % 2 * 380} {_TOP + at // 2 * 160})")
        _panel(panel, node, shares, labels, most)
    return _finished(svg, _TOP + (len(nodes) + 1) // 2 * 160, _UNCHECKED)


def _panel(
    panel: Element, node: Node, shares: Sequence[Share], labels: Sequence[str], most: float
) -> None:
    def x(at: int) -> float:
        return round(50 + 290 * at / (len(shares) - 1), 1)

    def y(share: float) -> float:
        return round(125 - 95 * min(1, share / most), 1)

    colour, small = COLOURS[node.kind], {"fill": _GREY, "font_size": 11}
    add(panel, "text", clipped(node.label, 44), x=12, y=16, font_weight="bold")
    for level in (0, most / 2, most):
        add(panel, "path", d=f"M50 {y(level)}H340", stroke=_LINE)
        add(panel, "text", f"{level:.0%}", x=44, y=y(level) + 4, text_anchor="end", **small)
    for at in range(0, len(shares), -(-len(shares) // 4)):
        add(panel, "text", labels[at], x=x(at), y=142, text_anchor="middle", **small)
    # The line breaks where a period has no interactions.
    for is_filled, run in groupby(enumerate(shares), key=lambda one: one[1].total > 0):
        points = [(x(at), share) for at, share in run if is_filled]
        line = [f"{left},{y(share.value)}" for left, share in points]
        band = [f"{left},{y(share.interval[0])}" for left, share in points]
        band += [f"{left},{y(share.interval[1])}" for left, share in reversed(points)]
        if points:
            add(panel, "polygon", points=" ".join(band), fill=colour, opacity=0.12)
            add(panel, "polyline", points=" ".join(line), fill="none", stroke=colour)
        for left, share in points:
            add(panel, "circle", cx=left, cy=y(share.value), r=2.5, fill=colour)


def _bar(
    svg: Element, y: int, label: str, figures: Sequence[float], most: float, colour: str, text: str
) -> None:
    value, low, high = (round(300 * one / (most or 1), 1) for one in figures)
    add(svg, "text", clipped(label, 40), x=290, y=y + 16, text_anchor="end")
    add(svg, "rect", x=300, y=y + 5, width=value, height=14, fill=colour, opacity=0.75)
    whisker = f"M{300 + low} {y + 8}v8m0 -4H{300 + high}m0 -4v8"
    add(svg, "path", d=whisker, stroke=_INK, fill="none")
    add(svg, "text", text, x=610, y=y + 16, font_size=12)


def _titled(title: str) -> Element:
    svg = canvas()
    svg.attrib |= {"font-size": "13", "fill": _INK}
    add(svg, "text", clipped(title, 80), x=12, y=24, font_size=15, font_weight="bold")
    return svg


def _finished(svg: Element, bottom: int, note: str) -> str:
    add(svg, "text", note, x=12, y=bottom + 18, fill=_GREY, font_size=11)
    set_size(svg, _WIDTH, bottom + 30)
    return tostring(svg, encoding="unicode")
