"""Tables as XLSX and CSV, in which customers' text never becomes a formula."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from entailgraph.errors import InputError
from entailgraph.graph.model import Node
from entailgraph.report import registry, tables
from entailgraph.report.contents import Report
from entailgraph.report.tables import Cell, Sheet
from entailgraph.report.text import printable

EXPORT_MARK = "Exported by entailgraph"

_MOST_ROWS = 1_048_575
_MOST_CELL_UNITS = 32_767
_PROSE = ("statement", "statements", "topic", "specific", "general", "quote", "rows", "label")
_PROSE_TOO = ("question", "questions", "reading", "description", "examples", "suggested", "codes")
_WIDTHS = dict.fromkeys((*_PROSE, *_PROSE_TOO), 48) | {"text": 80, "example": 80}
_SHARES = ("share", "share_before", "share_lately", "share_low", "share_high", "share_of_others")
_NUMBER_FORMATS = {
    **dict.fromkeys(("count", "base", "estimate"), "#,##0"),
    **dict.fromkeys((*_SHARES, "change", "change_within"), "0.0%"),
    **dict.fromkeys(("mean_rating", "mean_low", "mean_high", "effect", "confidence"), "0.00"),
    **dict.fromkeys(("p", "p_within"), "0.0000"),
    **dict.fromkeys(("date", "since"), "yyyy-mm-dd"),
    # What is typed here stays text: the code 1.10 is not 1.1.
    **dict.fromkeys(("code", "codes", "parent"), "@"),
}


def write_csv(report: Report, path: Path, node: Node | None = None) -> None:
    """Every statement, or one node's quotes."""
    quotes = node and registry.marked(tables.quotes(report, [node]), report)
    write_table(quotes or tables.statements(report), path)


def write_table(table: Sheet, path: Path) -> None:
    """As CSV. The byte order mark tells Excel the encoding."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        # Excel splits at semicolons in some locales, where an unquoted ";=" would start a formula.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(map(inert, row) for row in (table.header, *table.rows))


def write_xlsx(report: Report, path: Path) -> None:
    write_sheets(registry.filled_tables(report), path)


def write_sheets(sheets: Mapping[str, Sheet], path: Path, *, is_export: bool = True) -> None:
    """An export is marked as one, so that the next may replace it."""
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"comments": EXPORT_MARK * is_export})
        for name, table in sheets.items():
            _add_sheet(book, name.replace("_", " ").capitalize(), table)
    path.write_bytes(content.getvalue())


def _add_sheet(book: Any, name: str, table: Sheet) -> None:
    if len(table.rows) > _MOST_ROWS:
        raise InputError(
            f"The sheet {name} needs {len(table.rows):,} rows, and Excel holds {_MOST_ROWS:,}."
            " Export to .csv or .json instead."
        )
    sheet = book.add_worksheet(name)
    colours = {"font_color": "white", "bg_color": "#1d2540"}
    heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top", **colours})
    for column, title in enumerate(table.header):
        style = {"valign": "top", "text_wrap": title in _WIDTHS}
        style["num_format"] = _NUMBER_FORMATS.get(title, "General")
        sheet.set_column(column, column, _WIDTHS.get(title, 17), book.add_format(style))
        sheet.write_string(0, column, _fitted(title), heading)
    for number, row in enumerate(table.rows, 1):
        for column, cell in enumerate(row):
            if not isinstance(cell, str):
                sheet.write(number, column, cell)
            elif cell:
                sheet.write_string(number, column, _fitted(cell))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table.rows), len(table.header) - 1)


def _fitted(text: str) -> str:
    """Excel counts UTF-16 units. A text that is over its limit says that it was cut."""
    text = printable(text)
    # xlsxwriter takes a string of this shape for rich-text XML, and writes it unescaped.
    if text.startswith("<r>"):
        text = f" {text}"
    units = text.encode("utf-16-le")
    if len(units) <= 2 * _MOST_CELL_UNITS:
        return text
    kept = units[: 2 * (_MOST_CELL_UNITS - 100)].decode("utf-16-le", errors="ignore")
    return f"{kept}… [{len(text) - len(kept):,} more characters do not fit in a cell]"


def inert(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
