"""A project's scale of ratings: given by the analyst, or inferred from the sides of the texts."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import StatisticsError, correlation, fmean
from typing import Literal

from entailgraph.errors import InputError
from entailgraph.sources.interaction import Interaction
from entailgraph.themes.kept import KeptFragment

ScaleChoice = str | tuple[float, float]
"""Such as "5..1" or (5, 1), the worst first. "auto" infers it."""

_RANGE = re.compile(r"\s*(-?\d{1,9}(?:\.\d+)?)\s*\.\.\s*(-?\d{1,9}(?:\.\d+)?)\s*")
_RECOMMENDING = re.compile(r"(?<![a-z])nps|promoter|recommend|empfehl|consigl|raccomand")
_SIGNS = {"complaint": -1, "praise": 1}
# Student's t from which the texts are taken to show a direction.
_CLEAR = 2.0


@dataclass(frozen=True)
class Scale:
    worst: float
    best: float
    basis: Literal["given", "inferred", "assumed"] = "given"
    """Where the texts show no direction, the highest rating is assumed to be the best."""

    @property
    def is_high_best(self) -> bool:
        return self.best > self.worst

    @property
    def has_nps(self) -> bool:
        return (self.worst, self.best) == (0, 10)

    def read(self, rating: float | None) -> float | None:
        """A value off the scale, such as 99 for "don't know", is no rating."""
        low, high = sorted((self.worst, self.best))
        return rating if rating is not None and low <= rating <= high else None

    def __str__(self) -> str:
        how = {
            "given": "as given",
            "inferred": "inferred from the texts. --rating-scale WORST..BEST sets it",
            "assumed": "assumed: the texts do not show it. --rating-scale WORST..BEST sets it",
        }
        return (
            f"Ratings run from {self.worst:g} (worst) to {self.best:g} (best), {how[self.basis]}."
        )


def given_scale(choice: ScaleChoice) -> Scale | None:
    if choice == "auto":
        return None
    text = "..".join(map(str, choice)) if isinstance(choice, tuple | list) else str(choice)
    match = _RANGE.fullmatch(text)
    if not match or float(match[1]) == float(match[2]):
        raise InputError(
            f"{text!r} is no rating scale. Write WORST..BEST with two different numbers, such as"
            " 1..5, 5..1 or 0..10, or write auto."
        )
    return Scale(float(match[1]), float(match[2]))


def inferred_scale(
    rows: Mapping[str, Interaction], said: Mapping[str, Sequence[KeptFragment]]
) -> Scale | None:
    """From the lowest rating to the highest, or the other way if praise goes with low ones."""
    ratings = {key: row.rating for key, row in rows.items() if row.rating is not None}
    if len(values := set(ratings.values())) < 2:
        return None
    low, high = float(math.floor(min(values))), float(math.ceil(max(values)))
    # In a small survey, nobody may have given 0.
    if low >= 0 and 7 < high <= 10 and _asks_to_recommend(rows[next(iter(ratings))]):
        low, high = 0.0, 10.0
    tones = {
        key: fmean(_SIGNS.get(one.side, 0) for one in some)
        for key, some in said.items()
        if some and key in ratings
    }
    # Ranks, so that a code such as 99 does not decide.
    rank = {value: at for at, value in enumerate(sorted(values))}
    try:
        agreement = correlation([rank[ratings[key]] for key in tones], list(tones.values()))
    except StatisticsError:
        agreement = 0.0
    if len(tones) < 4 or agreement**2 * (len(tones) - 2) <= _CLEAR**2 * (1 - agreement**2):
        return Scale(low, high, "assumed")
    return Scale(low, high, "inferred") if agreement > 0 else Scale(high, low, "inferred")


def _asks_to_recommend(row: Interaction) -> bool:
    """The column of ratings is also among a row's columns, under its own name."""
    return any(
        _RECOMMENDING.search(name.casefold()) and value.startswith(f"{row.rating:g}")
        for name, value in row.columns.items()
    )
