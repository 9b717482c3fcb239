"""Joins relations' pieces into one SELECT query.

None of a question's text goes into it: only entities from the data, and days and times as digits.
"""

import json
from collections.abc import Sequence
from datetime import date
from textwrap import dedent, indent

from entailgraph.questions.dates import WEEKDAYS
from entailgraph.questions.domain import DATE, TIME, WEEKDAY, Relation, renamed
from entailgraph.questions.planning import Plan

MOST_ROWS = 1000


def write_query(plan: Plan) -> str:
    lines = [
        f"VALUES ?{variable} {{ {' '.join(values)} }}"
        for variable, values in plan.values.items()
        if variable not in (DATE, TIME)
    ]
    for number, piece in enumerate(plan.pieces, 1):
        sparql = renamed(piece.relation.sparql, str(number), piece.names)
        first, _, rest = sparql.partition("\n")
        lines.append(f"{first}\n{dedent(rest)}".rstrip() + _full_stop(sparql))
    lines += _filters(plan, [piece.relation for piece in plan.pieces])
    shown = " ".join(f"?{variable}" for variable in plan.shown)
    body = indent("\n".join(lines), "  ")
    return f"SELECT DISTINCT {shown} WHERE {{\n{body}\n}}\nORDER BY {shown}\nLIMIT {MOST_ROWS + 1}"


def _full_stop(sparql: str) -> str:
    """A piece may end without one, or with a comment that hides whether it has one."""
    last = sparql.rpartition("\n")[2]
    return "\n{}" if "#" in last else "" if last.endswith(".") else " ."


def _filters(plan: Plan, relations: Sequence[Relation]) -> list[str]:
    """They compare text, so that xsd:date, xsd:dateTime, xsd:time and plain strings all work."""
    variables = {variable for relation in relations for variable in relation.variables}
    tests = []
    if days := plan.values.get(DATE):
        if DATE in variables:
            tests.append(" || ".join(f"STRSTARTS(STR(?{DATE}), {json.dumps(d)})" for d in days))
        else:
            names = dict.fromkeys(WEEKDAYS[date.fromisoformat(day).weekday()] for day in days)
            tests.append(" || ".join(f'STRENDS(STR(?{WEEKDAY}), "{name}")' for name in names))
    if times := plan.values.get(TIME):
        spans = zip(times[::2], times[1::2], strict=True)
        tests.append(
            " || ".join(
                f'STR(?{TIME}) >= "{start}" && STR(?{TIME}) < "{end}"' for start, end in spans
            )
        )
    return [f"FILTER({test})" for test in tests]
