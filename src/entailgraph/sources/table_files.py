"""Reads delimited text, workbooks and JSON as tables."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from entailgraph.errors import InputError
from entailgraph.sources import files, header, names, workbooks
from entailgraph.sources.header import Grid
from entailgraph.sources.table import Table, listed

DELIMITED = (".csv", ".tsv", ".tab")
JSON = (".json", ".jsonl", ".ndjson")
MOST_NESTING = 50

_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\x1f"


def read_table(
    path: Path, wanted: Sequence[str] = (), *, sheet: str | None = None, has_header: bool = True
) -> Table:
    """`wanted` columns help to tell the header from titles above it."""
    suffix = path.suffix.lower()
    if suffix in JSON:
        return Table.from_records(str(path), _json_records(path))
    if suffix in workbooks.SUFFIXES:
        grid = workbooks.workbook_grid(path, sheet, wanted)
    else:
        grid = _delimited_grid(str(path), files.read_text(path), wanted, has_header)
    return header.to_table(str(path), grid, wanted, has_header=has_header)


def _separator(text: str, wanted: Sequence[str], has_header: bool) -> str:
    """The separator that splits the header line, and the rows below it, into like widths."""
    best, found = (0.0, 0), _ONE_COLUMN
    for separator in _SEPARATORS:
        rows = _rows(text[:1_000_000], separator, strict=False)
        grid = list(islice(rows, header.SEARCHED_ROWS))
        position = header.header_position(grid, wanted) if has_header else 0
        if position is None or not grid or (width := len(grid[position][1])) < 2:
            continue
        above = ("".join(cells) for _, cells in grid[:position])
        below = [len(cells) == width for _, cells in grid[position:]]
        fit = sum(below) / len(below)
        # Under a lone header such as "comment", commas belong to the comments.
        is_lone = names.has_text(above) and not names.has_text(grid[position][1])
        if not is_lone and (fit > 0.8 or (position == 0 and has_header)) and (fit, width) > best:
            best, found = (fit, width), separator
    return found


def _delimited_grid(name: str, text: str, wanted: Sequence[str], has_header: bool) -> Grid:
    separator = _separator(text, wanted, has_header)
    grid: Grid = []
    try:
        for row in _rows(text, separator, strict=True):
            grid.append(row)
    except csv.Error as error:
        # Typed lists and tab-separated dumps do not quote, so a quote in them is only a quote.
        if separator in ("\t", _ONE_COLUMN):
            return list(_rows(text, separator, strict=False, is_quoted=False))
        raise InputError(
            f"{name}, row {grid[-1][0] + 1 if grid else 1}: a double quote opens a cell and does"
            f" not close it ({error}). Inside a quoted cell, write each quote twice."
        ) from error
    return grid


def _rows(
    text: str, separator: str, *, strict: bool, is_quoted: bool = True
) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(files.MOST_FILE_BYTES)
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        strict=strict,
        skipinitialspace=separator != "\t",
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
    )
    return ((at, cells) for at, cells in enumerate(reader, 1) if "".join(cells).strip())


def _json_records(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    text = files.read_text(path).strip()
    lines = files.filled_lines(text, path)
    if path.suffix.lower() != ".json" or (len(lines) > 1 and lines[0][1].rstrip().endswith("}")):
        for origin, line in lines:
            yield origin, flattened(_parsed(line, origin), origin)
    elif text:
        for number, item in enumerate(_items(_parsed(text, str(path)), path), 1):
            origin = f"{path}, item {number}"
            yield origin, flattened(item, origin)


def _parsed(text: str, origin: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError as error:
        raise InputError(f"{origin} nests deeper than the limit of {MOST_NESTING}.") from error
    except ValueError as error:
        raise InputError(f"{origin} is not valid JSON: {error}.") from error


def _items(document: Any, path: Path) -> list[Any]:
    """The list of records, which APIs often wrap in an object."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    lists = [key for key, value in document.items() if isinstance(value, list) and value]
    if not lists or any(names.plain(k) in names.TEXT and k not in lists for k in document):
        return [document]
    lists = [key for key in lists if isinstance(document[key][0], dict)] or lists
    if len(lists) > 1:
        raise InputError(f"{path} holds several lists: {listed(lists)}. Save one to its own file.")
    return list(document[lists[0]])


def flattened(item: Any, origin: str, depth: int = 0) -> dict[str, Any]:
    """Nested objects become columns such as "author.name"."""
    if depth > MOST_NESTING:
        raise InputError(f"{origin} nests deeper than the limit of {MOST_NESTING}.")
    if not isinstance(item, dict):
        return {"text": item}
    record: dict[str, Any] = {}
    for key, value in item.items():
        if isinstance(value, dict):
            record |= {f"{key}.{k}": v for k, v in flattened(value, origin, depth + 1).items()}
        else:
            record[key] = value
    return record
