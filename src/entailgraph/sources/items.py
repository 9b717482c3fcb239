"""Reads the tables that commands other than `build` take: statements and pairs."""

from collections.abc import Iterable
from dataclasses import dataclass

from entailgraph.errors import InputError
from entailgraph.sources.columns import id_column, text_columns
from entailgraph.sources.files import checked_text
from entailgraph.sources.interaction import Interaction
from entailgraph.sources.reader import Data, as_table
from entailgraph.sources.table import cell


@dataclass(frozen=True)
class PairRow:
    id: str
    text: str
    hypothesis: str
    origin: str
    label: str = ""
    topic: str = ""


def checked_texts(texts: Iterable[object]) -> list[str]:
    return [checked_text(cell(text), f"Text {number}") for number, text in enumerate(texts, 1)]


def read_statements(
    data: Data, *, text: str | None = None, id: str | None = None, topic: str | None = None
) -> list[Interaction]:
    """The rows that hold a statement, each with its id or row number."""
    table = as_table(data, ("id", "text", "topic"))
    column = next(iter(text_columns(table, (text,) if text else ())), None)
    ids = id_column(table, id)
    topics = table.require(topic) if topic else table.find(("topic",))
    rows: dict[str, Interaction] = {}
    for number, row in enumerate(table.rows, 1):
        key = row[ids].strip() or str(number)
        found = Interaction(key, row[column], row.origin, topic=row[topics].strip().casefold())
        known = rows.setdefault(key, found)
        if (known.text, known.topic) != (found.text, found.topic):
            raise InputError(
                f"{row.origin} has the id {key!r}, as {known.origin} does. Change one."
            )
    return [row for row in rows.values() if row.text.strip()]


def read_pairs(data: Data, *, labelled: bool = False, id: str | None = None) -> list[PairRow]:
    """From the columns `text`, `hypothesis` and, when `labelled`, `label`."""
    table = as_table(data, ("text", "hypothesis", "label", "topic"))
    needed = [
        table.require("text", "premise", "sentence1"),
        table.require("hypothesis", "sentence2"),
    ]
    label = table.require("label", "gold label") if labelled else None
    ids, topic = id_column(table, id), table.find(("topic", "task"))
    pairs = []
    for number, row in enumerate(table.rows, 1):
        for column in filter(None, (*needed, label)):
            if not row[column].strip():
                raise InputError(f"{row.origin} has no {column}. Fill it in, or remove the row.")
        text, hypothesis = (row[column] for column in needed)
        key = row[ids].strip() or str(number)
        pairs.append(PairRow(key, text, hypothesis, row.origin, row[label].strip(), row[topic]))
    return pairs
