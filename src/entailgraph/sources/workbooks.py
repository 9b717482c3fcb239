"""Reads the sheets of Excel and OpenDocument workbooks as grids."""

import datetime
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from entailgraph.errors import InputError
from entailgraph.sources import files, names
from entailgraph.sources.header import SEARCHED_ROWS, Grid
from entailgraph.sources.table import cell, listed

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

_MOST_EMPTY_CELLS = 2_000_000
_COLUMN = re.compile(rb' r="([A-Z]{1,3})\d')
_ROW = re.compile(rb'row [^<>]*?\br="(\d{1,9})"')


def workbook_grid(path: Path, sheet: str | None, wanted: Sequence[str]) -> Grid:
    """The sheet that the user named, or the only one that can be meant."""
    files.check_file(path)
    try:
        files.check_archive(path)
        grids = dict((_sparse_grids if _is_sparse(path) else _dense_grids)(path, sheet))
    except (
        CalamineError,
        LookupError,
        OSError,
        SyntaxError,
        TypeError,
        ValueError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise InputError(f"{path} is not a readable workbook ({error}). Save it again.") from error
    filled = [name for name, grid in grids.items() if grid]
    tops = {name: [c for _, row in grids[name][:SEARCHED_ROWS] for c in row] for name in filled}
    with_text = [name for name in filled if names.has_text(tops[name], wanted)]
    # A review sheet and an exported codebook stand beside other sheets with text.
    needed = set(map(names.plain, wanted))
    complete = [n for n in with_text if needed and needed <= set(map(names.plain, grids[n][0][1]))]
    if len(candidates := complete or with_text or filled) > 1:
        raise InputError(f"{path} has data on several sheets: {listed(candidates)}. Pass --sheet.")
    return grids[candidates[0]] if candidates else []


def _chosen(sheets: list[str], sheet: str | None, path: Path) -> list[str]:
    if chosen := [name for name in sheets if not sheet or name.casefold() == sheet.casefold()]:
        return chosen
    raise InputError(f"{path} has no sheet {sheet!r}. It has: {listed(sheets)}.")


def _is_sparse(path: Path) -> bool:
    """Whether a cell lies far from the others. The size that a sheet declares is often wrong."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
            count, height, columns, tail = 0, 0, {b"A"}, b""
            with archive.open(name) as part:
                while chunk := part.read(1 << 20):
                    chunk, tail = tail + chunk, chunk[-300:]
                    count += len(found := _COLUMN.findall(chunk))
                    columns.update(found)
                    height = max([height, *map(int, _ROW.findall(chunk))])
            width = max(map(_column_number, columns))
            if height * width > _MOST_EMPTY_CELLS + 5 * count:
                return True
    return False


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))


def _dense_grids(path: Path, sheet: str | None) -> Iterator[tuple[str, Grid]]:
    """Calamine is fast and forgiving, but holds the whole rectangle up to the last cell."""
    with CalamineWorkbook.from_path(path) as book:
        for name in _chosen(book.sheet_names, sheet, path):
            page = book.get_sheet_by_name(name)
            rows = enumerate(page.to_python(), page.start[0] + 1 if page.start else 1)
            grid = ((at, list(map(cell, row))) for at, row in rows if row.count("") < len(row))
            yield name, [(at, cells) for at, cells in grid if "".join(cells).strip()]


def _sparse_grids(path: Path, sheet: str | None) -> Iterator[tuple[str, Grid]]:
    """One row at a time, and only the columns that hold anything."""
    from openpyxl import load_workbook

    with (
        # It warns of styles and extensions that it cannot write back.
        warnings.catch_warnings(action="ignore"),
        path.open("rb") as file,
        closing(load_workbook(file, read_only=True, data_only=True)) as book,
    ):
        for name in _chosen([page.title for page in book.worksheets], sheet, path):
            book[name].reset_dimensions()
            rows = {}
            for at, row in enumerate(book[name].iter_rows(values_only=True), 1):
                if row and "".join((cells := _filled(row)).values()).strip():
                    rows[at] = cells
            used = sorted({column for cells in rows.values() for column in cells})
            yield name, [(at, [cells.get(c, "") for c in used]) for at, cells in rows.items()]


def _filled(row: Sequence[object]) -> dict[int, str]:
    def shown(value: object) -> str:
        if isinstance(value, datetime.datetime) and value.time() == datetime.time():
            return cell(value.date())
        return cell(value).replace("_x000D_", "\r")

    return {at: shown(value) for at, value in enumerate(row) if value is not None}
