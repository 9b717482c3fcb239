"""Finds a table's column of ratings, and reads them from digits, stars or words."""

import logging
import re

from entailgraph.errors import InputError
from entailgraph.sources import names
from entailgraph.sources.table import Table, listed

logger = logging.getLogger(__name__)

_NUMBER = r"-?\d{1,6}(?:[.,]\d+)?"
_LEADING = re.compile(rf"\s*({_NUMBER})(?!\d|[,.]\d)")
_TRAILING = re.compile(
    rf"[^\W\d_][^\d]{{0,40}}?[\s(\[=:]({_NUMBER})"
    r"(?:\s*(?:/|out of|of|von|su)\s*\d+)?(?:\s*(?:stars?|sterne?n?|stell[ae]))?[)\]]?",
    re.IGNORECASE,
)
_NUMBER_WORDS = """zero, one ein eins uno una, two zwei due, three drei tre, four vier quattro,
    five fünf cinque, six sechs sei, seven sieben sette, eight acht otto, nine neun nove,
    ten zehn dieci""".split(",")
_SPELLED = {word: float(at) for at, words in enumerate(_NUMBER_WORDS) for word in words.split()}
_IN_WORDS = re.compile(r"(\w+)(?:[ -](?:stars?|sterne?|stell[ae]|(?:out of|von|su) \w+))?")
# Five-point scales, worst first. Each line of a scale is one wording of its steps.
_STEPS = """
    very poor|poor|neither good nor poor|good|very good
    very bad|bad|neither good nor bad|good|very good
    terrible|poor|average|good|excellent
    terrible|poor|fair|good|excellent
    very dissatisfied|dissatisfied|neither satisfied nor dissatisfied|satisfied|very satisfied
    very unsatisfied|unsatisfied|neutral|satisfied|very satisfied
    extremely dissatisfied|somewhat dissatisfied|neutral|somewhat satisfied|extremely satisfied
    very unlikely|unlikely|neither likely nor unlikely|likely|very likely
    extremely unlikely|unlikely|neither likely nor unlikely|likely|extremely likely
    sehr schlecht|schlecht|mittel|gut|sehr gut
    sehr unzufrieden|unzufrieden|teils teils|zufrieden|sehr zufrieden
    sehr unzufrieden|eher unzufrieden|weder noch|eher zufrieden|sehr zufrieden
    pessimo|scarso|sufficiente|buono|ottimo
    molto insoddisfatto|insoddisfatto|neutro|soddisfatto|molto soddisfatto
    per niente soddisfatto|poco soddisfatto|neutro|abbastanza soddisfatto|molto soddisfatto"""
# With both "Excellent" and "Very good" above it, "Good" is the middle step.
_TOP_HEAVY_STEPS = "terrible|poor|average|very good|excellent\npoor|fair|good|very good|excellent"


def rating_column(table: Table, wanted: str | None) -> str | None:
    if wanted:
        column = table.require(wanted)
        if (values := table.values(column)) and not _is_rated(values):
            raise InputError(
                f"The column {column!r} of {table.name} holds {values[0]!r}, not ratings."
            )
        return column if values else None
    for column in table.find_all(names.RATING):
        if _is_rated(table.values(column)):
            return column
    like = [
        column
        for column in table.columns
        if names.RATING_LIKE.search(name := names.plain(column))
        and not names.NOT_RATING.search(name)
        and _is_rated(values := table.values(column))
        and all(abs(number) <= 100 for number in _numbers(values).values())
    ]
    # "Food rating" and "Staff rating" each rate a part.
    overall = [column for column in like if re.search("overall|gesamt|compless", column.lower())]
    return found[0] if len(found := overall or like) == 1 else None


def read_ratings(table: Table, column: str | None) -> list[float | None]:
    """Each row's rating. A warning names the values that are none."""
    numbers = _numbers(table.values(column)) if column else {}
    unread = [row for row in table.rows if (cell := row[column].strip()) and cell not in numbers]
    if unread:
        values = listed(dict.fromkeys(row[column].strip() for row in unread), 5)
        logger.warning(
            "Kept %d of the rows unrated, with no readable rating: %s. The first is %s.",
            *(len(unread), values, unread[0].origin),
        )
    return [numbers.get(row[column].strip()) for row in table.rows]


def _is_rated(values: list[str]) -> bool:
    numbers = _numbers(values)
    return sum(value in numbers for value in values) * 2 > len(values)


def _numbers(values: list[str]) -> dict[str, float]:
    """Labels alone count only where no number is: beside numbers, "Good" could be 2 or 4."""
    if found := {one: number for one in set(values) if (number := _number(one)) is not None}:
        return found
    plain = {value: names.plain(value) for value in set(values)}
    is_top_heavy = {"excellent", "verygood"} <= set(plain.values())
    lines = (_TOP_HEAVY_STEPS if is_top_heavy else _STEPS).strip().splitlines()
    steps = {names.plain(one): at + 1.0 for row in lines for at, one in enumerate(row.split("|"))}
    if is_top_heavy and "terrible" in plain.values():
        steps["poor"] = 2.0
    return {value: steps[label] for value, label in plain.items() if label in steps}


def _number(value: str) -> float | None:
    """From "4,5", "5 - Excellent", "Excellent (5)", "four stars" or "★★★★☆"."""
    if stars := re.fullmatch(r"([★⭐]+)☆*", re.sub(r"[\s\ufe0f]", "", value)):
        return float(len(stars[1]))
    if match := _LEADING.match(value) or _TRAILING.fullmatch(value):
        return float(match[1].replace(",", "."))
    spelled = _IN_WORDS.fullmatch(value.casefold())
    return _SPELLED.get(spelled[1]) if spelled else None
