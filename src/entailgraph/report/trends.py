"""What is rising or falling: the latest third against the rest, as in `explorer/trends.js`."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from entailgraph.graph.model import Graph, Node
from entailgraph.report import statistics
from entailgraph.report.contents import Report
from entailgraph.report.groups import Dimension, dimensions_of
from entailgraph.report.statistics import Evidence, Share

_FEWEST = 5
_MOST_WATCHED = 300
# Groups can explain a change only if they keep this much of its test's weight.
_LEAST_OVERLAP = 0.1
_PERIOD = re.compile(
    r"(?<![a-z])(?:date|day|week|month|quarter|year|wave|period|datum|tag|woche|monat|quartal|jahr"
    r"|welle|data|giorno|settimana|mese|trimestre|anno)(?![a-z])"
)


@dataclass(frozen=True)
class Mix:
    """A column whose groups account for a change, with the one that grew or shrank most."""

    column: str
    group: str
    before: Share
    after: Share
    difference: float
    """The change within the groups."""
    chance: float


@dataclass(frozen=True)
class Change:
    node: Node
    before: Share
    after: Share
    chance: float
    evidence: Evidence = "none"
    mix: Mix | None = None

    @property
    def difference(self) -> float:
        return self.after.value - self.before.value

    @property
    def verdict(self) -> str:
        if mix := self.mix:
            return (
                f"Only a change of mix: {mix.column} {mix.group} went from {mix.before.value:.0%}"
                f" to {mix.after.value:.0%} of the interactions"
            )
        way = "rising" if self.difference > 0 else "falling"
        verdicts = {"clear": way, "possible": f"possibly {way}", "none": "no clear change"}
        return verdicts[self.evidence].capitalize()


class Trends:
    """`since` starts the latest third. It is empty without interactions from two days."""

    def __init__(self, report: Report) -> None:
        self._dates = report.dates
        self.since = _since(sorted(self._dates.values()))
        watched = _watched(report.graph) if self.since else []
        self._nodes = [node for node in watched if node.count >= _FEWEST]
        # A rating follows from what people say, and a month from the date: neither is a mix.
        self._dimensions = [
            one for one in dimensions_of(report) if not one.is_rating and not self._is_period(one)
        ]
        self._everyone = Dimension("", dict.fromkeys(self._dates, ""))
        self._totals = {
            one.name: self._tally(self._dates, one) for one in (self._everyone, *self._dimensions)
        }

    def overall(self) -> list[Change]:
        """Each watched statement's change, the surest first."""
        changes = _tested([(node, *self._shares(node, self._everyone)[""]) for node in self._nodes])
        changes = [replace(one, mix=self._mix(one)) for one in changes]
        return sorted(changes, key=lambda one: one.chance)

    def by_group(self) -> list[tuple[str, str, Change]]:
        """Column, group and change, for each group with interactions in both periods."""
        found = []
        for dimension in self._dimensions:
            tests = [
                (group, (node, before, after))
                for node in self._nodes
                for group, (before, after) in self._shares(node, dimension).items()
                if group in dimension.compared
                and statistics.weight_of(before, after)
                and before.count + after.count >= _FEWEST
            ]
            changes = zip(tests, _tested([test for _, test in tests]), strict=True)
            found += [(dimension.name, group, change) for (group, _), change in changes]
        return sorted(found, key=lambda one: one[2].chance)

    def _mix(self, change: Change) -> Mix | None:
        """Within the groups, the change must fail its test and lose over half of its size."""
        if change.evidence == "none":
            return None
        found = []
        least = _LEAST_OVERLAP * statistics.weight_of(change.before, change.after)
        for dimension in self._dimensions:
            shares = self._shares(change.node, dimension)
            if sum(statistics.weight_of(*pair) for pair in shares.values()) < least:
                continue
            difference, chance = statistics.within_groups((b, a) for a, b in shares.values())
            left = difference / change.difference
            if left < 0.5 and (chance > statistics.LEVEL or left < 0):
                sizes = (
                    (group, Share(a.total, change.before.total), Share(b.total, change.after.total))
                    for group, (a, b) in shares.items()
                )
                moved = max(sizes, key=lambda one: round(abs(one[2].value - one[1].value), 9))
                found.append((len(shares), left, Mix(dimension.name, *moved, difference, chance)))
        # The column with the fewest groups is the simplest account.
        return min(found, key=lambda one: one[:2])[2] if found else None

    def _shares(self, node: Node, dimension: Dimension) -> dict[str, tuple[Share, Share]]:
        """For each group, before and lately. Those that were largest before come first."""
        counts, totals = self._tally(node.interactions, dimension), self._totals[dimension.name]
        groups = sorted({group for group, _ in totals}, key=lambda g: (-totals[g, False], g))
        return {
            g: (Share(counts[g, False], totals[g, False]), Share(counts[g, True], totals[g, True]))
            for g in groups
        }

    def _tally(self, ids: Iterable[str], dimension: Dimension) -> Counter[tuple[str, bool]]:
        dates = self._dates
        return Counter((dimension.group_of[k], dates[k] >= self.since) for k in ids if k in dates)

    def _is_period(self, dimension: Dimension) -> bool:
        days = defaultdict(list)
        for key, day in self._dates.items():
            days[dimension.group_of[key]].append(day)
        spans = sorted((min(some), max(some)) for some in days.values())
        is_serial = all(first[1] < second[0] for first, second in pairwise(spans))
        return is_serial or bool(_PERIOD.search(dimension.name.casefold()))


def _tested(pairs: Sequence[tuple[Node, Share, Share]]) -> list[Change]:
    chances = [statistics.chance_of_difference(after, before) for _, before, after in pairs]
    tests = zip(pairs, chances, statistics.weighed(chances), strict=True)
    return [Change(*pair, chance, evidence) for pair, chance, evidence in tests]


def _since(dates: Sequence[str]) -> str:
    """The latest third of the interactions, or of the time if that is shorter. The time ends with
    the 99th of 100, so that a mistyped year does not decide."""
    if len(days := list(dict.fromkeys(dates))) < 2:
        return ""
    at = days.index(dates[len(dates) * 2 // 3])
    near = days[max(1, at) : at + 2]
    by_rows = min(near, key=lambda day: abs(bisect_left(dates, day) - len(dates) * 2 / 3))
    first, last = map(date.fromisoformat, (dates[0], dates[-1 - len(dates) // 100]))
    return max(by_rows, str(date.fromordinal(last.toordinal() - (last - first).days // 3)))


def _watched(graph: Graph) -> list[Node]:
    """The themes, and other sizeable statements that are no echo of one already taken."""
    least = max(_FEWEST, graph.rows.used / 1000)
    others = [n for n in graph.nodes.values() if n.count >= least and round(n.form, 2) >= 0.5]
    others.sort(key=lambda node: (-node.count, -round(node.form, 2)))
    watched: dict[str, Node] = {}
    holders = defaultdict[str, list[str]](list)
    for at, node in enumerate([*graph.themes, *others]):
        if at >= len(graph.top):
            if len(watched) >= _MOST_WATCHED:
                break
            shared = Counter(other for key in node.interactions for other in holders[key])
            if any(n * 2 > max(node.count, watched[key].count) for key, n in shared.items()):
                continue
        watched[node.id] = node
        for key in node.interactions:
            holders[key].append(node.id)
    return list(watched.values())
