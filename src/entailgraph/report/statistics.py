"""Intervals and tests, so that small groups do not mislead. As in `explorer/statistics.js`."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

Evidence = Literal["clear", "possible", "none"]

LEVEL = 0.05
_Z = 1.96
_T_VALUES = (12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23)


@dataclass(frozen=True)
class Share:
    count: int
    total: int

    @property
    def value(self) -> float:
        return self.count / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        if not (total := self.total):
            return 0.0, 1.0
        centre = self.value + _Z**2 / (2 * total)
        reach = _Z * math.sqrt(self.value * (1 - self.value) / total + _Z**2 / (4 * total**2))
        scale = 1 + _Z**2 / total
        return max(0, centre - reach) / scale, min(1, (centre + reach) / scale)


def reach_of_mean(values: Sequence[float], usual_variance: float) -> float:
    """Half of Student's 95% interval. One made-up answer at the usual spread is added, so that
    two people who agree do not look like certainty."""
    count, mean = len(values), fmean(values)
    variance = (sum((one - mean) ** 2 for one in values) + usual_variance) / count
    t = _T_VALUES[count - 1] if count <= len(_T_VALUES) else _Z + 2.6 / count
    return t * math.sqrt(variance / count)


def chance_of_difference(first: Share, second: Share) -> float:
    """Fisher's exact test: twice the smaller tail."""
    from scipy.stats import hypergeom

    if not first.total or not second.total:
        return 1.0
    shape = (first.total + second.total, first.count + second.count, first.total)
    if first.value > second.value:
        return min(1.0, 2 * float(hypergeom.sf(first.count - 1, *shape)))
    return min(1.0, 2 * float(hypergeom.cdf(first.count, *shape)))


def weight_of(first: Share, second: Share) -> float:
    """How much a comparison of two shares can tell."""
    return first.total * second.total / max(1, first.total + second.total)


def within_groups(pairs: Iterable[tuple[Share, Share]]) -> tuple[float, float]:
    """Mantel and Haenszel's common difference between the shares of each pair, and its chance."""
    excess = weight = variance = 0.0
    for first, second in (pair for pair in pairs if weight_of(*pair)):
        both = Share(first.count + second.count, first.total + second.total)
        own = weight_of(first, second)
        excess += own * (first.value - second.value)
        weight += own
        variance += own * both.value * (1 - both.value) * both.total / (both.total - 1)
    if not variance:
        return 0.0, 1.0
    return excess / weight, math.erfc(max(0, abs(excess) - 0.5) / math.sqrt(2 * variance))


def weighed(chances: Sequence[float]) -> list[Evidence]:
    """Clear if a test survives Benjamini and Hochberg's allowance for making many, and possible
    if it passes only by itself."""
    ranked = enumerate(sorted(chances), 1)
    limit = max((one for at, one in ranked if one <= LEVEL * at / len(chances)), default=-1.0)
    return ["clear" if one <= limit else "possible" if one <= LEVEL else "none" for one in chances]
