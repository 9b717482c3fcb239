"""Reads a column of dates. The column settles the order of day and month, or the user does."""

import datetime
import re
from collections.abc import Sequence
from unicodedata import normalize

from dateutil import parser

from entailgraph.errors import InputError

_NUMERIC = re.compile(r"(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?![\d./-])")
_YEAR_FIRST = re.compile(r"(\d{4})([./-]?)(\d{1,2})\2(\d{1,2})(?!\d)")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_LONGEST = 120
# "mar" is also March, so it is a weekday only before a day and a month.
_WEEKDAY = re.compile(
    r"^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun"
    r"|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|sonnabend|mo|di|mi|do|fr|sa|so"
    r"|(?:lune|marte|mercole|giove|vener)d[iì]'?|sabato|domenica|lun|mer|gio|ven|sab|dom"
    r"|mar(?=\.?,? \d\d?(?: [a-z]{3}|/)))\.?,? (?:(?:den|der|the) )?",
    re.IGNORECASE,
)
_YEAR_THEN_TIME = re.compile(
    r"(.*[ ,]\d{4}),? (?:(?:at|um|alle ore|alle|ore|-) )?\d\d?[:.]\d\d.*", re.IGNORECASE
)

_OTHER_MONTHS = (
    "januar jänner gennaio gen,februar febbraio,märz mär mrz marzo,aprile,mai maggio mag,"
    "juni giugno giu,juli luglio lug,agosto ago,settembre set,oktober okt ottobre ott,"
    "novembre,dezember dez dicembre dic"
).split(",")


class _MonthNames(parser.parserinfo):
    def month(self, name: str) -> int | None:
        others = (at for at, names in enumerate(_OTHER_MONTHS, 1) if name.lower() in names.split())
        return super().month(name) or next(others, None)


def read_dates(values: Sequence[str], column: str, day_first: bool | None) -> list[str]:
    """Each value as YYYY-MM-DD, or empty where it is no date in the column's order."""
    distinct = {value: _bare(value) for value in values}
    if day_first is None:
        day_first = _settle_order([distinct[value] for value in values], column)
    dates = {value: _read(text, day_first) for value, text in distinct.items()}
    return [dates[value] for value in values]


def is_date(value: str) -> bool:
    """Whether the value is a date in either order."""
    return any(_read(_bare(value), day_first) for day_first in (True, False))


def _bare(value: str) -> str:
    """Without the weekday and the time, which forms spell out along with the zone's name."""
    if len(value) > _LONGEST:
        return ""
    text = _WEEKDAY.sub("", " ".join(normalize("NFC", value).replace("\u200e", "").split()))
    return match[1] if (match := _YEAR_THEN_TIME.fullmatch(text)) else text


def _settle_order(texts: list[str], column: str) -> bool:
    numeric = [match for text in texts if (match := _NUMERIC.match(text))]
    day_first = sum(int(match[1]) > 12 >= int(match[3]) for match in numeric)
    month_first = sum(int(match[3]) > 12 >= int(match[1]) for match in numeric)
    if day_first != month_first:
        return day_first > month_first
    # Wherever dates are written with full stops, the day comes first.
    for match in numeric:
        first, second = int(match[1]), int(match[3])
        if match[2] != "." and first != second and max(first, second) <= 12:
            raise InputError(
                f"{column} holds dates such as {match.string!r}, which could have the day or the"
                " month first. Pass --day-first or --month-first."
            )
    return True


def _read(text: str, day_first: bool) -> str:
    try:
        date = _date(text, day_first)
    except (ValueError, OverflowError):
        return ""
    return date.isoformat() if date and 1900 < date.year < 2200 else ""


def _date(text: str, day_first: bool) -> datetime.date | None:
    if re.fullmatch(r"\d{10}(\d{3})?", text):
        return datetime.datetime.fromtimestamp(int(text[:10]), datetime.UTC).date()
    if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", text):
        return _EXCEL_EPOCH + datetime.timedelta(days=int(text[:5]))
    if match := _NUMERIC.match(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        day, month = (first, second) if day_first else (second, first)
        return datetime.date(year + (2000 if year < 70 else 1900 if year < 100 else 0), month, day)
    if match := _YEAR_FIRST.match(text):
        return datetime.date(int(match[1]), int(match[3]), int(match[4]))
    if not re.search(r"[^\W\d]{3}", text) or len(text) > 60:
        return None
    text = re.sub(r"(?<=\d)[°º]", "", text)
    # The parser fills in missing parts from its default. A whole date does not depend on it.
    one, other = (
        parser.parse(text, _MonthNames(dayfirst=True), default=default, ignoretz=True).date()
        for default in (datetime.datetime(2001, 1, 1), datetime.datetime(2002, 2, 2))
    )
    return one if one == other else None
