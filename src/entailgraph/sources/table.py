"""Rows of text under named columns, whatever file they came from."""

import datetime
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from entailgraph.errors import InputError
from entailgraph.sources.files import checked_text
from entailgraph.sources.names import plain


@dataclass(frozen=True)
class Row:
    origin: str
    cells: Mapping[str, str]

    def __getitem__(self, column: str | None) -> str:
        return self.cells.get(column or "", "")


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    rows: list[Row]
    questions: Mapping[str, str] = field(default_factory=dict)
    """A survey export's second name for a column."""

    @classmethod
    def from_records(cls, name: str, records: Iterable[tuple[str, Mapping[Any, Any]]]) -> "Table":
        """From each row's origin and values. Names that differ only in case are one column."""
        spellings: dict[str, str] = {}
        rows = []
        for origin, record in records:
            cells: dict[str, str] = {}
            for key, value in record.items():
                column = spellings.setdefault(str(key).casefold(), str(key))
                cells[str(key) if column in cells else column] = checked_text(cell(value), origin)
            rows.append(Row(origin, cells))
        return cls(name, list(dict.fromkeys(key for row in rows for key in row.cells)), rows)

    def find(self, names: Sequence[str]) -> str | None:
        """The column with the earliest of `names`, however it is capitalised or spaced."""
        return next(self.find_all(names), None)

    def find_all(self, names: Sequence[str]) -> Iterator[str]:
        spellings = {c: (plain(c), plain(self.questions.get(c, c))) for c in self.columns}
        for name in names:
            alike = (column for column, some in spellings.items() if plain(name) in some)
            if column := name if name in self.columns else next(alike, None):
                yield column

    def require(self, *names: str) -> str:
        if column := self.find(names):
            return column
        if not self.columns:
            return names[0]
        raise InputError(f"{self.name} has no column {names[0]!r}. It has: {listed(self.columns)}.")

    def values(self, column: str) -> list[str]:
        """The column's filled cells."""
        return [value for row in self.rows if (value := row[column].strip())]


def cell(value: Any) -> str:
    """A value as the text that its owner would see. Workbooks give whole numbers as floats."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    if value is None or str(value) in ("nan", "NaT", "<NA>"):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()
    return str(value)


def listed(names: Iterable[str], most: int = 30) -> str:
    shown = [repr(name if len(name) <= 60 else f"{name[:57]}...") for name in names]
    return ", ".join(shown[:most]) + f" and {len(shown) - most} more" * (len(shown) > most)


def read_list(cell: str, separators: str) -> list[str]:
    """The names in a cell: a JSON list, a list as pandas prints it, or separated names."""
    with suppress(ValueError, RecursionError):
        if isinstance(values := json.loads(cell), list):
            return [str(value).strip() for value in values]
    names = (name.strip(" '\"") for name in re.split(f"[{separators}]", cell.strip("[]")))
    return [name for name in names if name]
