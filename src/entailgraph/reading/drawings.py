"""Draws packed graphs: solid arcs are confirmed, dashed ones open, and green ones were settled."""

import logging
import re
import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate, groupby
from typing import NamedTuple

from entailgraph.reading.store import Sentence
from entailgraph.reading.triples import Triple, triples

logger = logging.getLogger(__name__)

_MOST_DRAWN = 200
_LEAST_DRAWN = 0.05
_LETTER, _LINE, _MARGIN = 7.5, 18, 20
_COLOURS = {"stated": "#333333", "settled": "#0b7a43", "open": "#a85400"}


class _Arc(NamedTuple):
    start: int
    end: int
    label: str
    state: str


def svg(sentences: Sequence[Sentence]) -> str:
    """Each sentence as a row of its words, with their relations above and their types below."""
    if len(sentences) > _MOST_DRAWN:
        logger.warning(
            "The drawing shows the first %d of %d sentences. The other formats hold them all.",
            *(_MOST_DRAWN, len(sentences)),
        )
    key = "Black: stated. Green: settled by another sentence. Dashed: open, with its probability."
    parts, width, top = [_text(_MARGIN, _MARGIN, key, anchor="start")], 800.0, 2.0 * _MARGIN
    for sentence in sentences[:_MOST_DRAWN]:
        body, right, height = _panel(sentence)
        parts.append(f'<g transform="translate({_MARGIN} {top})">{body}</g>')
        width, top = max(width, right + 2 * _MARGIN), top + height + _MARGIN
    markers = "".join(
        f'<marker id="{state}" markerWidth="8" markerHeight="8" refX="7" refY="4" orient="auto">'
        f'<path d="M0 1L7 4L0 7z" fill="{colour}"/></marker>'
        for state, colour in _COLOURS.items()
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{top:.0f}"'
        f' font-family="sans-serif" font-size="12"><defs>{markers}</defs>'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>\n'
    )


def dot(sentences: Sequence[Sentence]) -> str:
    """For Graphviz: a box for each sentence."""
    lines = ["digraph reading {", "  node [shape=box, style=rounded];"]
    for sentence in sentences:
        arcs, labels = _parts(sentence)
        title = "\n".join(textwrap.wrap(f"[{sentence.id}] {sentence.text}", 80))
        lines += [f"  subgraph cluster_{sentence.id} {{", f"    label={_quoted(title)};"]
        for at, rows in labels.items():
            label = _quoted("\n".join(text for text, _ in rows))
            lines.append(f'    "{sentence.id}.{at}" [label={label}];')
        for start, end, label, state in arcs:
            style = f'color="{_COLOURS[state]}", style={"dashed" if state == "open" else "solid"}'
            ends = f'"{sentence.id}.{start}" -> "{sentence.id}.{end}"'
            lines.append(f"    {ends} [label={_quoted(label)}, {style}];")
        lines.append("  }")
    return "\n".join([*lines, "}", ""])


def _parts(sentence: Sentence) -> tuple[list[_Arc], dict[int, list[tuple[str, str]]]]:
    """The arcs, and for each word its name and types, each with its state."""
    shown = [t for t in triples(sentence) if t.probability >= _LEAST_DRAWN]
    used = sorted({at for triple in shown for at in triple.words if at is not None})
    labels = {at: [(sentence.graph.words[at].name, "stated")] for at in used}
    arcs = []
    for (start, end), group in groupby(sorted(shown, key=_ends), key=lambda triple: triple.words):
        some = list(group)
        if end is None:
            labels[start] += [(_label(t, t.object), _state([t])) for t in some]
        else:
            label = ", ".join(_label(triple, triple.relation) for triple in some)
            arcs.append(_Arc(start, end, label, _state(some)))
    return arcs, labels


def _ends(triple: Triple) -> tuple[int, bool, int]:
    return triple.words[0], triple.words[1] is None, triple.words[1] or 0


def _label(triple: Triple, name: str) -> str:
    share = f" {triple.probability:.0%}" if triple.status == "open" else ""
    return f"{'not ' * triple.negated}{name}{share}"


def _state(some: list[Triple]) -> str:
    if any(triple.status == "open" for triple in some):
        return "open"
    return "settled" if any(triple.settled_by for triple in some) else "stated"


def _panel(sentence: Sentence) -> tuple[str, float, float]:
    arcs, labels = _parts(sentence)
    title = textwrap.wrap(f"[{sentence.id}] {sentence.text}", 100)
    widths = [max(110.0, _LETTER * max(len(text) for text, _ in rows)) for rows in labels.values()]
    centres = {at: x - w / 2 for at, x, w in zip(labels, accumulate(widths), widths, strict=True)}
    placed = list(_stacked(arcs, centres))
    base = (len(title) + 1) * _LINE + (max((level for _, level in placed), default=0) + 1) * _LINE
    parts = [
        _text(0, (row + 1) * _LINE, line, anchor="start", weight="bold")
        for row, line in enumerate(title)
    ]
    for (start, end, _, state), level in placed:
        shift = (4 + 4 * level) * (1 if end > start else -1)
        x1, x2, y = centres[start] + shift / 2, centres[end] - shift / 2, base - (level + 1) * _LINE
        parts.append(
            f'<path d="M{x1} {base}V{y}H{x2}V{base}" fill="none" stroke="{_COLOURS[state]}"'
            f' stroke-dasharray="{"4 3" if state == "open" else "none"}"'
            f' marker-end="url(#{state})"/>'
        )
    for (start, end, label, state), level in placed:
        middle = (centres[start] + centres[end]) / 2
        parts.append(_text(middle, base - (level + 1) * _LINE - 4, label, state))
    for at, rows in labels.items():
        for row, (text, state) in enumerate(rows):
            weight = "normal" if row else "bold"
            parts.append(
                _text(centres[at], base + (row + 1) * _LINE - 4, text, state, weight=weight)
            )
    return "".join(parts), sum(widths), base + _LINE * max(map(len, labels.values()), default=0)


def _stacked(arcs: list[_Arc], centres: dict[int, float]) -> Iterator[tuple[_Arc, int]]:
    """Each arc, shortest first, one level above those that it or its label would touch."""
    taken: list[tuple[float, float, int]] = []
    for arc in sorted(arcs, key=lambda one: abs(centres[one.start] - centres[one.end])):
        low, high = sorted((centres[arc.start], centres[arc.end]))
        spare = max(0.0, _LETTER * len(arc.label) * 0.85 - (high - low)) / 2
        low, high = low - spare, high + spare
        level = max((at + 1 for left, right, at in taken if left < high and low < right), default=0)
        taken.append((low, high, level))
        yield arc, level


def _text(
    x: float,
    y: float,
    text: str,
    state: str = "stated",
    anchor: str = "middle",
    weight: str = "normal",
) -> str:
    return (
        f'<text x="{x}" y="{y}" text-anchor="{anchor}" font-weight="{weight}" stroke="white"'
        f' stroke-width="3" paint-order="stroke" fill="{_COLOURS[state]}">'
        f"{escape(_plain(text))}</text>"
    )


def _quoted(text: str) -> str:
    escaped = _plain(text).replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"')
    return '"{}"'.format(escaped.replace("\n", "\\n"))


def _plain(text: str) -> str:
    """XML forbids control characters."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]", "\ufffd", text)
