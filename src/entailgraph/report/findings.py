"""The tables of what the figures say: by question, over time, by group and by rating."""

from collections.abc import Sequence
from datetime import date
from statistics import fmean

from entailgraph.graph.model import Node
from entailgraph.report.by_question import for_question, questions_of
from entailgraph.report.contents import Report
from entailgraph.report.drivers import find_drivers, nps_points
from entailgraph.report.groups import differences
from entailgraph.report.statistics import Share
from entailgraph.report.tables import Cell, Sheet
from entailgraph.report.trends import Change, Trends

_NODE = ("id", "statement", "kind")
_CHANGE = (
    *("since", "count_before", "base_before", "share_before"),
    *("count_lately", "base_lately", "share_lately", "change", "p", "evidence", "reading"),
)


def questions(report: Report) -> Sheet:
    rows: list[Sequence[Cell]] = []
    for question in [report.question] if report.question else questions_of(report):
        graph = for_question(report, question).graph
        for node in graph.themes:
            rows.append((question, *_node(node), *_share(Share(node.count, graph.rows.used))))
    return Sheet(("question", *_NODE, "count", "base", "share"), rows)


def trends(report: Report) -> Sheet:
    found = Trends(report)
    rows: list[Sequence[Cell]] = []
    for change in found.overall():
        mix = change.mix
        within = (mix.column, round(mix.difference, 6), mix.chance) if mix else ("", None, None)
        rows.append((*_node(change.node), *_change(change, found.since), *within))
    return Sheet((*_NODE, *_CHANGE, "mix", "change_within", "p_within"), rows)


def group_trends(report: Report) -> Sheet:
    found = Trends(report)
    return Sheet(
        (*_NODE, "column", "group", *_CHANGE),
        [
            (*_node(change.node), column, group, *_change(change, found.since))
            for column, group, change in found.by_group()
        ],
    )


def groups(report: Report) -> Sheet:
    return Sheet(
        (
            *(*_NODE, "column", "group", "count", "base", "share", "share_low", "share_high"),
            *("share_of_others", "p", "evidence"),
        ),
        [
            (
                *(*_node(one.node), one.column, one.group, *_share(one.own)),
                *(round(share, 6) for share in (*one.own.interval, one.rest.value)),
                *(one.chance, one.evidence),
            )
            for one in differences(report)
        ],
    )


def drivers(report: Report) -> Sheet:
    return Sheet(
        (
            *(*_NODE, "rated", "mean_rating", "mean_low", "mean_high", "effect", "reading"),
            *("nps", "nps_effect"),
        ),
        [
            (
                *(*_node(one.node), one.rated),
                *(round(figure, 4) for figure in (one.mean, one.low, one.high, one.effect)),
                "Hurts" if one.harm > 0 else "Lifts" if one.harm < 0 else "No effect",
                *(None if nps is None else round(nps, 2) for nps in (one.nps, one.nps_effect)),
            )
            for one in find_drivers(report)
        ],
    )


def ratings(report: Report) -> Sheet:
    """The scale that was taken, and the figures of those used and of everyone."""
    rows: list[Sequence[Cell]] = []
    for name, values in (("used", report.ratings()), ("read", report.ratings(report.interactions))):
        if values and (scale := report.scale):
            nps = round(fmean(nps_points(values)), 2) if scale.has_nps else None
            figures = (len(values), round(fmean(values), 4), nps)
            rows.append((scale.worst, scale.best, scale.basis, name, *figures))
    return Sheet(("worst", "best", "basis", "among", "rated", "mean_rating", "nps"), rows)


def _node(node: Node) -> tuple[Cell, ...]:
    return node.id, node.label, node.kind


def _share(share: Share) -> tuple[Cell, ...]:
    return share.count, share.total, round(share.value, 6)


def _change(change: Change, since: str) -> tuple[Cell, ...]:
    return (
        *(date.fromisoformat(since), *_share(change.before), *_share(change.after)),
        *(round(change.difference, 6), change.chance, change.evidence, change.verdict),
    )
