"""Ranks the statements that sum a set of interactions up."""

import heapq
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace

import numpy as np

from entailgraph.models.profiles import Floats

_ALIKE = 0.8
_NEW_SHARE = 0.45
_LEAST_FOCUS, _FULL_FOCUS, _FOCUS_POWER = 0.55, 0.8, 3


@dataclass(frozen=True)
class Headline:
    """A node as a candidate for the summary."""

    node: str
    interactions: Set[str]
    worth: float
    """From 0 to 1: how well it reads, and how much it says."""
    vector: Floats
    is_praise: bool


def worth(form: float, substance: float, focus: float) -> float:
    """`focus` is how alike a node's interactions are, beside a topic's. Vague ones score low."""
    sharpness = min(1.0, focus / _FULL_FOCUS) ** _FOCUS_POWER
    return float(form**0.5 * max(0.05, substance) * sharpness) if focus >= _LEAST_FOCUS else 0.0


def rank(headlines: Sequence[Headline], *, most: int, least: int) -> list[Headline]:
    """Each next statement is the one that covers most of what is left, weighed by its worth.

    It adds at least `least` interactions, and does not repeat an earlier one.
    """
    waiting = [
        (-len(one.interactions) * one.worth, at) for at, one in enumerate(headlines) if one.worth
    ]
    heapq.heapify(waiting)
    chosen: list[Headline] = []
    # One interaction can both praise and complain, and each deserves its place.
    covered: dict[bool, set[str]] = {True: set(), False: set()}
    while waiting and len(chosen) < most:
        expected, at = heapq.heappop(waiting)
        headline = headlines[at]
        added = len(headline.interactions - covered[headline.is_praise])
        if added < max(least, _NEW_SHARE * len(headline.interactions)) or _repeats(
            headline, chosen
        ):
            continue
        if added * headline.worth < -expected:
            heapq.heappush(waiting, (-added * headline.worth, at))
        else:
            chosen.append(headline)
            covered[headline.is_praise] |= headline.interactions
    return chosen


def for_topic(headlines: Iterable[Headline], members: Set[str], most: int) -> list[Headline]:
    """A topic's summary. A statement is worth less to it the more it is made elsewhere."""
    within = [
        replace(one, interactions=inside, worth=one.worth * len(inside) / len(one.interactions))
        for one in headlines
        if (inside := one.interactions & members)
    ]
    return rank(within, most=most, least=1)


def _repeats(headline: Headline, chosen: Sequence[Headline]) -> bool:
    return any(
        other.is_praise == headline.is_praise and np.dot(other.vector, headline.vector) > _ALIKE
        for other in chosen
    )
