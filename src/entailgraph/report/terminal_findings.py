"""Questions, drivers, trends and groups as a terminal shows them."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from entailgraph.errors import InputError
from entailgraph.graph.model import Node
from entailgraph.report.by_question import for_question, questions_of
from entailgraph.report.contents import Report
from entailgraph.report.drivers import find_drivers, nps_points
from entailgraph.report.groups import differences
from entailgraph.report.registry import NEEDS
from entailgraph.report.text import one_line
from entailgraph.report.trends import Change, Trends

_UNCHECKED = "These figures are unchecked: a review's ranges are for a theme's whole count."
_CAUTION = "“Possibly” passes a test by itself, but could be chance among so many."

Line = tuple[Node, Sequence[str], str]
"""A node, its figures and a note."""


def _questions(report: Report, top: int) -> RenderableType:
    if not (questions := questions_of(report)):
        raise InputError(f"This project has no questions. That needs {NEEDS['questions']}.")
    parts: list[RenderableType] = []
    for number, question in enumerate(questions, 1):
        if report.question in ("", question):
            graph = for_question(report, question).graph
            nodes = [node for node in graph.themes[:top] if node.count]
            lines = [(n, (f"{n.count:,}", f"{n.count / graph.rows.used:.1%}"), "") for n in nodes]
            title = f"{number}. {question} ({graph.rows.used:,} answered)"
            parts += _section(title, ("Count", "Share"), lines)
    return Group(*parts, _note("Shares are of those who answered. For more: --question NUMBER."))


def _drivers(report: Report, top: int) -> RenderableType:
    if not (found := find_drivers(report)):
        raise InputError(f"There are no drivers to show. They need {NEEDS['drivers']}.")
    used, scale = report.ratings(), report.scale
    head = f"The mean is {fmean(used):.2f}, from {len(used):,} used rows with a rating."
    columns = ["Rated", "Mean", "Effect"]
    if scale and scale.has_nps:
        every = report.ratings(report.interactions)
        head += f" Their NPS is {fmean(nps_points(used)):+.0f}."
        if len(every) > len(used):
            head += f" With the skipped rows, {len(every):,} give {fmean(nps_points(every)):+.0f}."
        columns.append("On NPS")
    parts: list[RenderableType] = [Text(f"{scale}\n{head}" if scale else head)]
    for title, some in (
        ("Hurts ratings most", [one for one in found if one.harm > 0]),
        ("Lifts ratings most", [one for one in reversed(found) if one.harm < 0]),
    ):
        lines: list[Line] = []
        for one in some[:top]:
            nps = [] if one.nps_effect is None else [f"{one.nps_effect:+.1f}"]
            figures = [f"{one.rated:,}", f"{one.mean:.2f}", f"{one.effect:+.2f}", *nps]
            lines.append((one.node, figures, ""))
        parts += _section(title, columns, lines)
    note = "An effect is how far a theme's interactions move the mean. It shows no cause."
    return Group(*parts, _note(note))


def _trends(report: Report, top: int) -> RenderableType:
    trends = Trends(report)
    if not (changes := trends.overall()):
        raise InputError(f"There are no trends to show. They need {NEEDS['trends']}.")

    def line(change: Change, where: str = "") -> Line:
        shares = (f"{change.before.value:.1%}", f"{change.after.value:.1%}")
        return change.node, shares, where + change.verdict

    moved = [line(one) for one in changes if one.evidence != "none"]
    parts = _section(f"Changes since {trends.since}", ("Before", "Lately"), moved[:top])
    if by_group := trends.by_group():
        inside = [line(one, f"{c} {g}: ") for c, g, one in by_group if one.evidence != "none"]
        parts += _section("Within groups", ("Before", "Lately"), inside[:top])
    return Group(*parts, _note(f"{len(changes):,} statements were tested. {_CAUTION}"))


def _groups(report: Report, top: int) -> RenderableType:
    if not (found := differences(report)):
        raise InputError("There are no groups to show: no column sorts people into a few groups.")
    lines = [
        (
            one.node,
            (f"{one.own.value:.1%}", f"{one.rest.value:.1%}"),
            f"{one.verdict} in {one.column} {one.group}",
        )
        for one in sorted(found, key=lambda one: one.chance)
        if one.verdict
    ]
    return Group(*_section("Stands out", ("Group", "Others"), lines[:top]), _note(_CAUTION))


VIEWS: dict[str, Callable[[Report, int], RenderableType]] = {
    "questions": _questions,
    "drivers": _drivers,
    "trends": _trends,
    "groups": _groups,
}


def _section(title: str, columns: Sequence[str], lines: Iterable[Line]) -> list[RenderableType]:
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(style="dim", no_wrap=True)
    for name in columns:
        table.add_column(name, justify="right", no_wrap=True)
    table.add_column("Kind", no_wrap=True)
    table.add_column("Statement")
    for node, figures, note in lines:
        below = (f"\n{one_line(note)}" * bool(note), "dim")
        table.add_row(node.id, *figures, node.kind, Text.assemble(one_line(node.label), below))
    return [Text(f"\n{one_line(title)}", "bold underline"), table if table.rows else Text("None.")]


def _note(text: str) -> Text:
    return Text(f"\n{text}\n{_UNCHECKED}", "dim")
