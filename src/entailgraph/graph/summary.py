"""Ranks the statements that sum a set of interactions up."""

import heapq
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np

from entailgraph.models.profiles import Floats

_ALIKE = 0.8
_NEW_SHARE = 0.35
_LEAST_FOCUS, _FULL_FOCUS, _FOCUS_POWER = 0.6, 0.85, 3


Key = TypeVar("Key", str, int)


@dataclass(frozen=True)
class Headline(Generic[Key]):
    """A node as a candidate for the summary."""

    node: Key
    interactions: Set[Key]
    worth: float
    """From 0 to 1: how well it reads, and how much it says."""
    vector: Floats
    is_praise: bool


def worth(form: float, substance: float, focus: float) -> float:
    return float(form**0.5 * max(0.05, substance) * sharpness(focus))


def sharpness(focus: float) -> float:
    """`focus` is how alike a node's interactions are, beside a topic's. Vague ones score low."""
    return min(1.0, focus / _FULL_FOCUS) ** _FOCUS_POWER if focus >= _LEAST_FOCUS else 0.0


def rank(headlines: Sequence[Headline[Key]], *, most: int, least: int) -> list[Headline[Key]]:
    """Each next statement is the one that covers most of what is left, weighed by its worth.

    It adds at least `least` interactions, and does not repeat an earlier one.
    """
    waiting = [
        (-len(one.interactions) * one.worth, at) for at, one in enumerate(headlines) if one.worth
    ]
    heapq.heapify(waiting)
    chosen: list[Headline[Key]] = []
    # One interaction can both praise and complain, and each deserves its place.
    covered: dict[bool, set[Key]] = {True: set(), False: set()}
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


def for_topic(
    headlines: Iterable[Headline[Key]], members: Set[Key], most: int
) -> list[Headline[Key]]:
    """A topic's summary. A statement is worth less to it the more it is made elsewhere."""
    within = [
        replace(one, interactions=inside, worth=one.worth * len(inside) / len(one.interactions))
        for one in headlines
        if (inside := one.interactions & members)
    ]
    return rank(within, most=most, least=1)


def _repeats(headline: Headline[Key], chosen: Sequence[Headline[Key]]) -> bool:
    return any(
        other.is_praise == headline.is_praise and np.dot(other.vector, headline.vector) > _ALIKE
        for other in chosen
    )
