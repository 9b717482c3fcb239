"""A true time axis: every day, week, month or year from the first date to the last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

_MOST_PERIODS, _FEWEST_PERIODS, _ROWS_A_PERIOD = 30, 4, 15


@dataclass(frozen=True)
class Period:
    """Periods are numbered, so that empty ones keep their room. As in `explorer/trends.js`."""

    name: str
    number: Callable[[date], int]
    label: Callable[[int], str]


def _day(ordinal: int) -> str:
    day = date.fromordinal(ordinal)
    return f"{day.day} {day:%b}"


_PERIODS = (
    Period("day", date.toordinal, _day),
    Period("week", lambda day: (day.toordinal() - 1) // 7, lambda at: _day(7 * at + 1)),
    Period(
        "month",
        lambda day: 12 * day.year + day.month - 1,
        lambda at: f"{date(at // 12, at % 12 + 1, 1):%b %Y}",
    ),
    Period("year", lambda day: day.year, str),
)


def axis_for(dates: Sequence[date]) -> tuple[Period, range]:
    """The finest period that leaves enough rows in each, and the numbers of those on the axis."""
    first, last = min(dates), max(dates)
    axes = [(one, range(one.number(first), one.number(last) + 1)) for one in _PERIODS]
    usable = [axis for axis in axes if len(axis[1]) >= _FEWEST_PERIODS] or axes[:1]
    fitting = min(_MOST_PERIODS, len(dates) / _ROWS_A_PERIOD)
    return next((axis for axis in usable if len(axis[1]) <= fitting), usable[-1])


def long_date(day: str) -> str:
    parsed = date.fromisoformat(day)
    return f"{parsed.day} {parsed:%b %Y}"
