"""Finds the header in a grid of cells: under titles, and in survey exports' several rows."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from entailgraph.errors import InputError
from entailgraph.sources import names
from entailgraph.sources.files import checked_text
from entailgraph.sources.table import Row, Table

Grid = list[tuple[int, list[str]]]
"""The rows that hold anything, each with its number in the file."""

SEARCHED_ROWS = 30

_KNOWN = frozenset((*names.TEXT, *names.OTHER, *names.ROW_ID))
_VALUE = re.compile(r"[-+]?[\d.,:/ T-]+Z?")


def header_position(grid: Grid, wanted: Sequence[str]) -> int | None:
    """The first row that names the columns of the rows below it."""
    filled = [[cell.strip() for cell in cells if cell.strip()] for _, cells in grid[:SEARCHED_ROWS]]
    known = _KNOWN | {names.plain(name) for name in wanted}
    widths = sorted(map(len, filled))
    usual = widths[len(widths) * 3 // 4] if widths else 0
    for at, cells in enumerate(filled):
        if len(cells) <= usual * 0.6 and usual > 1:
            continue
        if any(names.plain(cell) in known for cell in cells):
            return at
        if usual > 1 and not any(_VALUE.fullmatch(cell) or cell.endswith(":") for cell in cells):
            is_prose = any(cell[-1] in ".!" and " " in cell for cell in cells) and usual < 4
            below = (names.plain(cell) for row in filled[at + 1 : at + 4] for cell in row)
            if not is_prose and sum(cell in known for cell in below) < 2:
                return at
    if usual == 1 and (len(filled[0][0].split()) == 1 or filled[0][0].endswith("?")):
        return 0
    return None


def to_table(name: str, grid: Grid, wanted: Sequence[str], *, has_header: bool) -> Table:
    if not grid:
        return Table(name, [], [])
    questions: list[str] = []
    if has_header:
        position = header_position(grid, wanted)
        if position is None:
            raise InputError(
                f"{name} seems to have no header: row {grid[0][0]} reads like data. If it is data,"
                " pass --no-header; if it is the header, name its text column with --text."
            )
        header, questions, body = _survey_header(grid[position][1], grid[position + 1 :])
    else:
        header, body = [""] * max(len(cells) for _, cells in grid), grid
    columns = _distinct(header)
    rows = []
    for number, cells in body:
        origin = f"{name}, row {number}"
        if any(cell.strip() for cell in cells[len(columns) :]):
            raise InputError(
                f"{origin} has {len(cells)} cells, and the header has {len(columns)}. Text that"
                " holds the separator must be in double quotes."
            )
        # Exports that were pasted together repeat their header.
        if cells != header:
            values = (checked_text(cell, origin) for cell in cells)
            rows.append(Row(origin, dict(zip(columns, values, strict=False))))
    return Table(name, columns, rows, dict(zip(columns, questions, strict=False)))


def _survey_header(header: list[str], body: Grid) -> tuple[list[str], list[str], Grid]:
    """Qualtrics has three header rows, or two in old files. SurveyMonkey has two."""
    second, third = (body[at][1] if len(body) > at else [] for at in (0, 1))
    if any("ImportId" in cell for cell in third):
        return header, second, body[2:]
    if any("ImportId" in cell for cell in second):
        return header, [], body[1:]
    if {"responseid", "startdate"} <= {names.plain(cell) for cell in second}:
        return header, second, body[1:]
    if any(names.plain(cell) == "openendedresponse" for cell in second):
        joined, question = [], ""
        for first, part in zip_longest(header, second, fillvalue=""):
            question = first or question
            is_plain = names.plain(part) in ("", "response", "openendedresponse")
            joined.append(question if is_plain else f"{question} - {part}")
        return joined, [], body[1:]
    return header, [], body


def _distinct(header: list[str]) -> list[str]:
    columns: list[str] = []
    for at, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {at}"
        columns.append(f"{name} ({at})" if name in columns else name)
    return columns
