"""A project's bars, trends or groups in one call, for a notebook or a slide."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from entailgraph.errors import InputError
from entailgraph.graph.model import Node
from entailgraph.project.project import Project
from entailgraph.report import charts
from entailgraph.report.contents import Report
from entailgraph.report.groups import Dimension, dimensions_of
from entailgraph.report.sharing import shareable
from entailgraph.runtime.outputs import check_output, replacing
from entailgraph.sources.table import listed

_USUAL_TOP = {"bars": 15, "trends": 6, "groups": 4}


@dataclass(frozen=True)
class Plot:
    """A notebook draws it."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        if (target := Path(path)).suffix.lower() != ".svg":
            raise InputError(f"A plot is saved as SVG. End {target} in .svg.")
        check_output(target, force=force)
        with replacing(target) as draft:
            draft.write_text(self.svg, encoding="utf-8")


def plot(
    project: Project,
    chart: Literal["bars", "trends", "groups"] = "bars",
    *,
    themes: str | Sequence[str] | None = None,
    top: int | None = None,
    by: str | None = None,
    question: str | None = None,
    mask: bool = True,
) -> Plot:
    """Chart `themes`, named by id or label, or else the `top` largest. `by` is for groups."""
    if chart not in _USUAL_TOP:
        raise InputError(f"There is no chart {chart!r}. Choose from {listed(_USUAL_TOP)}.")
    if by is not None and chart != "groups":
        raise InputError(f"`by` goes with the 'groups' chart, and this one is {chart!r}.")
    if top is not None and top < 1:
        raise InputError(f"`top` is {top}. It must be 1 or more.")
    columns = None if by is None or by.casefold() == "language" else [by]
    report = shareable(project, mask, columns, question)
    nodes = _chosen(project, report, themes)[: top or (None if themes else _USUAL_TOP[chart])]
    if chart == "groups":
        return Plot(charts.groups(nodes, _dimension(report, by)))
    if chart == "bars":
        return Plot(charts.bars(report, nodes))
    if len(set(report.dates.values())) < 2:
        raise InputError("A trend needs interactions from two days or more. Build with --date.")
    return Plot(charts.trends(report, nodes))


def _chosen(project: Project, report: Report, themes: str | Sequence[str] | None) -> list[Node]:
    shown = report.graph.nodes
    names = [themes] if isinstance(themes, str) else themes
    ids = report.graph.top if names is None else [project.node(name).id for name in names]
    if absent := [key for key in ids if key not in shown]:
        raise InputError(f"{absent[0]} is hidden, or no answer to the question says it.")
    if not ids or not report.graph.rows.used:
        raise InputError("There are no themes to plot.")
    return [shown[key] for key in ids]


def _dimension(report: Report, by: str | None) -> Dimension:
    found = dimensions_of(report)
    if by is not None:
        found = [one for one in found if one.name.casefold() == by.casefold()]
    if not found:
        which = "No column" if by is None else f"No column named {by!r}"
        raise InputError(f"{which} sorts these interactions into two groups or more.")
    return found[0]
