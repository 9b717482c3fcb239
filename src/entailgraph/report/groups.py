"""Who says what: each group's share of a theme, tested against everyone else's."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from entailgraph.graph.model import Node
from entailgraph.report.contents import Report
from entailgraph.report.statistics import Evidence, Share, chance_of_difference, weighed

_MOST_GROUPS = 12
_FEWEST_TO_STAND_OUT = 3


@dataclass(frozen=True)
class Dimension:
    """A way to sort the used interactions into groups."""

    name: str
    group_of: Mapping[str, str]
    is_rating: bool = False

    @cached_property
    def compared(self) -> dict[str, int]:
        """The largest groups, with their sizes."""
        sizes = Counter(self.group_of.values())
        return dict(sorted(sizes.items(), key=lambda one: (-one[1], one[0]))[:_MOST_GROUPS])

    def shares(self, node: Node) -> dict[str, Share]:
        counts = Counter(self.group_of[key] for key in node.interactions)
        return {group: Share(counts[group], size) for group, size in self.compared.items()}


@dataclass(frozen=True)
class Difference:
    node: Node
    column: str
    group: str
    own: Share
    rest: Share
    chance: float
    evidence: Evidence

    @property
    def verdict(self) -> str:
        """Empty unless the group stands out by saying it more often."""
        is_higher = self.own.value > self.rest.value and self.own.count >= _FEWEST_TO_STAND_OUT
        return {"clear": "Higher", "possible": "Possibly higher"}.get(self.evidence, "") * is_higher


def dimensions_of(report: Report) -> list[Dimension]:
    """The report's columns, the rating and the language, where they vary."""
    rows = report.used
    found = {name: [row.columns.get(name, "") for row in rows] for name in report.columns}
    ratings = ["" if row.rating is None else f"{row.rating:g}" for row in rows]

    def is_rating(cells: list[str]) -> bool:
        pairs = {pair for pair in zip(cells, ratings, strict=True) if pair[1]}
        return 1 < len(pairs) == len(dict(pairs)) == len({rating for _, rating in pairs})

    taken = {name.casefold() for name in found}
    if "rating" not in taken and not any(map(is_rating, found.values())):
        found["rating"] = ratings
    if "language" not in taken:
        found["language"] = [row.language for row in rows]
    return [
        Dimension(
            name,
            {row.id: cell or "(blank)" for row, cell in zip(rows, cells, strict=True)},
            is_rating(cells),
        )
        for name, cells in found.items()
        if len(set(cells)) > 1
    ]


def differences(report: Report) -> list[Difference]:
    """The tests of one column and one kind of theme are weighed together, as in the explorer."""
    themes = [node for node in report.graph.themes if node.count]
    return [
        difference
        for dimension in dimensions_of(report)
        for kind in ("complaint", "praise", "remark")
        for difference in _compared([node for node in themes if node.kind == kind], dimension)
    ]


def _compared(nodes: list[Node], dimension: Dimension) -> list[Difference]:
    tests = []
    for node in nodes:
        for group, own in dimension.shares(node).items():
            rest = Share(node.count - own.count, len(dimension.group_of) - own.total)
            tests.append((node, dimension.name, group, own, rest, chance_of_difference(own, rest)))
    evidence = weighed([test[-1] for test in tests])
    return [Difference(*test, one) for test, one in zip(tests, evidence, strict=True)]
