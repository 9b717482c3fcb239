"""One printed page: the base, the top themes with a quote each, what changed and who differs."""

import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from pathlib import Path
from statistics import fmean

from entailgraph.graph.display import SIDE_TITLES, checked, model_note
from entailgraph.graph.model import Mention, Node
from entailgraph.language.detect import language_of
from entailgraph.language.stemming import stem, stems
from entailgraph.report.charts import spread
from entailgraph.report.contents import Report
from entailgraph.report.drivers import nps_points
from entailgraph.report.groups import differences, dimensions_of
from entailgraph.report.periods import long_date
from entailgraph.report.text import clipped, one_line
from entailgraph.report.trends import Trends

_MOST_THEMES, _MOST_FINDINGS = 9, 3
_LONGEST_QUOTE, _TYPICAL_QUOTE = 115, 70
_SENTENCE_END = re.compile(r"[.!?](?!\S)|\n")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def write_brief(report: Report, path: Path) -> None:
    nodes = _leading(report)
    style = (files("entailgraph.report") / "brief.css").read_text(encoding="utf-8")
    title = escape(one_line(report.title))
    path.write_text(
        f'<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{style}</style>"
        f'<h1>What customers say: {title}</h1><p class="base">{_base(report)}</p>'
        f"{_themes(report, nodes)}{_changed(report)}{_differing(report)}"
        f"<footer>{_method(report, nodes)}</footer></html>\n",
        encoding="utf-8",
    )


def _leading(report: Report) -> list[Node]:
    """The largest themes. Each side's first are sure of a place, so that neither is silenced."""
    themes = [node for node in report.graph.themes if node.count]
    sure = [[one for one in themes if one.kind == kind][:3] for kind in ("complaint", "praise")]
    chosen = list(dict.fromkeys(one.id for one in (*sure[0], *sure[1], *themes)))[:_MOST_THEMES]
    return [node for node in themes if node.id in chosen]


def _base(report: Report) -> str:
    rows, dates = report.graph.rows, sorted(report.dates.values())
    whom = "who answered this question" if report.question else "interactions"
    text = f"Shares are of {rows.used:,} {whom}, of {rows.read:,} read"
    text += f", from {long_date(dates[0])} to {long_date(dates[-1])}." if dates else "."
    if (ratings := report.ratings()) and (scale := report.scale):
        text += f" The mean rating is {fmean(ratings):.1f}, where {scale.worst:g} is worst"
        text += f" and {scale.best:g} best."
        text += f" The Net Promoter Score is {fmean(nps_points(ratings)):+.0f}." * scale.has_nps
    return text


def _themes(report: Report, nodes: Sequence[Node]) -> str:
    graph, quoted, parts = report.graph, set[str](), []
    figures = {node.id: spread(node, graph.rows.used) for node in nodes}
    most = max((one[2] for one in figures.values()), default=1) or 1
    for kind, heading in SIDE_TITLES.items():
        own = sorted((one for one in nodes if one.kind == kind), key=lambda n: -figures[n.id][0])
        every = sum(node.kind == kind for node in graph.themes)
        if own:
            parts.append(f'<h2 class="{kind}">{heading} <span>{len(own)} of {every}</span></h2>')
        for node in own:
            value, low, high = (f"{one / most:.1%}" for one in figures[node.id])
            new = "<i>New</i> " * graph.is_new(node)
            count = node.estimate.count if node.estimate else node.count
            check = f'<p class="check">The model counts {node.count:,}; {checked(node)}</p>'
            parts.append(
                f'<div class="theme {kind}"><p class="line">{new}{escape(one_line(node.label))}</p>'
                f'<svg aria-hidden="true"><rect y="1" height="12" width="{value}"/>'
                f'<line x1="{low}" x2="{high}" y1="7" y2="7"/>'
                + "".join(f'<line x1="{end}" x2="{end}" y1="3" y2="11"/>' for end in (low, high))
                + f'</svg><p class="figure"><b>{figures[node.id][0]:.1%}</b> ({count:,})</p>'
                f'<p class="quote">“{escape(_quote(report, node, quoted))}”</p>'
                f"{check * (node.review != 'unchecked')}</div>"
            )
    return "".join(parts) or "<section><h2>Themes</h2><p>None was found.</p></section>"


def _quote(report: Report, node: Node, taken: set[str]) -> str:
    """A quote that no other theme has, that shares a word with the label, and that fits a line."""
    spoken = [report.interactions[key].language for key in node.interactions]
    language = language_of(node.label, spoken)
    own = {stem(word, language) for word in re.findall(r"\w{4,}", node.label)}
    best = min(
        (_words(report, mention) for mention in report.graph.mentions(node.id)),
        key=lambda text: (
            text in taken,
            -min(2, len(own.intersection(stems(text, language)))),
            abs(len(text) - _TYPICAL_QUOTE),
        ),
        default="",
    )
    taken.add(best)
    return best


def _words(report: Report, mention: Mention) -> str:
    """The whole answer if it fits, or else from the deciding words to their sentence's end."""
    row = report.interactions[mention.interaction]
    answer = next((one for one in row.answers if one.holds(mention.spans)), row.answers[0])
    if len(answer.text) <= _LONGEST_QUOTE or not mention.spans:
        return clipped(answer.text, _LONGEST_QUOTE)
    start, end = min(mention.spans)[0], max(end for _, end in mention.spans)
    stop = _SENTENCE_END.search(row.text, end - 1)
    words = row.text[start : stop.end() if stop else None]
    return clipped("…" * (start > answer.start) + words, _LONGEST_QUOTE)


def _changed(report: Report) -> str:
    if not (trends := Trends(report)).since:
        return _section("What changed", [], "The interactions have no dates to compare.")
    found = [c for c in trends.overall() if c.evidence != "none" and c.node.id in report.graph.top]
    lines = [
        (one.node, f"{one.before.value:.1%} → {one.after.value:.1%}. {one.verdict}")
        for one in sorted(found, key=lambda one: bool(one.mix))
    ]
    none = "No theme changed by more than chance would explain."
    return _section(f"What changed since {long_date(trends.since)}", lines, none)


def _differing(report: Report) -> str:
    # That low raters complain is no news.
    columns = {one.name for one in dimensions_of(report) if not one.is_rating}
    lines: dict[str, tuple[Node, str]] = {}
    for one in sorted(differences(report), key=lambda one: (one.evidence != "clear", one.chance)):
        if one.column in columns and one.verdict:
            where = f"{clipped(one.column, 20)} {clipped(one.group, 24)}"
            text = f"{one.own.value:.1%} against {one.rest.value:.1%}. {one.verdict} in {where}"
            lines.setdefault(one.node.id, (one.node, text))
    none = "No group stands out." if columns else "No column sorts the interactions into groups."
    return _section("Who differs", list(lines.values()), none)


def _section(title: str, lines: Sequence[tuple[Node, str]], none: str) -> str:
    items = "".join(
        f"<li><b>{escape(one_line(node.label))}</b><span>{escape(one_line(text))}</span></li>"
        for node, text in lines[:_MOST_FINDINGS]
    )
    part = f" <span>{_MOST_FINDINGS} of {len(lines)}</span>" * (len(lines) > _MOST_FINDINGS)
    body = f"<ul>{items}</ul>" if items else f"<p>{none}</p>"
    return f"<section><h2>{title}{part}</h2>{body}</section>"


def _method(report: Report, nodes: Sequence[Node]) -> str:
    counts = "Counts are unchecked: a model made them, and the 95% intervals cover sampling only."
    if any(node.review == "checked" for node in nodes):
        counts = (
            "A corrected count comes from a reviewed sample, and its 95% interval covers the"
            " model's mistakes. All other figures are unchecked."
        )
    elif any(node.by_model for node in nodes):
        counts = "Counts are unchecked, or model-reviewed where they say so."
    counts += model_note(nodes)
    return (
        f"{counts} One interaction can count under several themes. “Possibly” marks a difference"
        " that could be chance among so many tests."
        + " Names and numbers in quotes are masked."
        * report.is_masked
    )
