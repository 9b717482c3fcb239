"""What goes with bad ratings: each theme's effect on the mean, and on the Net Promoter Score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, pvariance

from entailgraph.graph.model import Node
from entailgraph.report.contents import Report
from entailgraph.report.statistics import reach_of_mean


@dataclass(frozen=True)
class Driver:
    node: Node
    rated: int
    mean: float
    low: float
    high: float
    effect: float
    """The overall mean, less what it would be without the theme's interactions."""
    harm: float
    """The same, positive towards the scale's worst end."""
    nps: float | None
    nps_effect: float | None


def nps_points(ratings: Iterable[float]) -> list[float]:
    """100 for a promoter and -100 for a detractor, so that their mean is the score."""
    return [100.0 if one >= 9 else -100.0 if one < 7 else 0.0 for one in ratings]


def find_drivers(report: Report) -> list[Driver]:
    """The themes with two ratings or more, the most harmful first."""
    everyone, scale = report.ratings(), report.scale
    if not everyone:
        return []
    usual, points = pvariance(everyone), nps_points(everyone)
    has_nps, is_high_best = scale and scale.has_nps, not scale or scale.is_high_best
    found = []
    for node in report.graph.themes:
        if len(own := report.ratings(node.interactions)) < 2:
            continue
        mean, reach, effect = fmean(own), reach_of_mean(own, usual), _effect(own, everyone)
        found.append(
            Driver(
                node,
                len(own),
                mean,
                low=max(min(everyone), mean - reach),
                high=min(max(everyone), mean + reach),
                effect=effect,
                harm=-effect if is_high_best else effect,
                nps=fmean(nps_points(own)) if has_nps else None,
                nps_effect=_effect(nps_points(own), points) if has_nps else None,
            )
        )
    return sorted(found, key=lambda one: -one.harm)


def _effect(own: Sequence[float], everyone: Sequence[float]) -> float:
    others = len(everyone) - len(own)
    return round(fmean(everyone) - (sum(everyone) - sum(own)) / others, 12) if others else 0.0
