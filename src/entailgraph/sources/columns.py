"""Works out what a table's columns hold, and turns its rows into interactions."""

import json
import logging
import re
from collections import defaultdict

from entailgraph.errors import InputError
from entailgraph.sources import names, speakers
from entailgraph.sources.dates import read_dates
from entailgraph.sources.interaction import Interaction, Reading, Source
from entailgraph.sources.table import Row, Table, listed

logger = logging.getLogger(__name__)

# pandas saves a column of whole numbers like this once one of them is missing.
_WHOLE_FLOAT = re.compile(r"^(\d+)\.0$")


def text_columns(table: Table, wanted: tuple[str, ...] = ()) -> list[str]:
    """The columns that the user named, or the only one that can be meant."""
    if wanted:
        return [table.require(name) for name in wanted]
    if len(table.columns) <= 1:
        return table.columns
    if plain := table.find(("text", "review text")):
        return [plain]
    own = [column for column in table.columns if not names.REPLY.search(names.plain(column))]
    named = [c for c in own if names.plain(c.rpartition(".")[2]) in names.TEXT and table.values(c)]
    candidates = named or [column for column in own if _is_prose(table.values(column))]
    candidates = candidates or [column for column in own if _has_phrases(table.values(column))]
    if len(candidates) == 1 or not table.rows:
        return candidates
    problem = "several columns that may hold" if candidates else "no column that clearly holds"
    described = (
        f"{column}: {table.questions[column]}" if column in table.questions else column
        for column in candidates or table.columns
    )
    raise InputError(
        f"{table.name} has {problem} the text: {listed(described)}. Name one with --text, or"
        " repeat --text to read several."
    )


def id_column(table: Table, wanted: str | None = None) -> str | None:
    return table.require(wanted) if wanted else table.find(("id",))


def to_source(table: Table, reading: Reading) -> Source:
    table, choices = _one_row_per_conversation(table, reading)
    texts = text_columns(table, () if choices else reading.text)
    identifier = id_column(table, None if choices else reading.id)
    topic = table.require(reading.topic) if reading.topic else None
    date, dates = _dates(table, reading)
    rating = _rating_column(table, reading)
    roles = {
        "text": ", ".join(texts),
        "id": identifier,
        "date": date,
        "topic": topic,
        "rating": rating,
    }
    interactions = [
        Interaction(
            id=_WHOLE_FLOAT.sub(r"\1", row[identifier].strip()),
            text="\n\n".join(row[column] for column in texts if row[column].strip()),
            origin=row.origin,
            date=day,
            topic=" ".join(row[topic].split()),
            rating=_number(row[rating]),
            columns={
                column: value.strip()
                for column, value in row.cells.items()
                if value.strip()
                and column not in (*texts, identifier)
                and not (column == date and day)
            },
        )
        for row, day in zip(table.rows, dates, strict=True)
    ]
    return Source(table.name, interactions, {k: v for k, v in roles.items() if v} | choices)


def _is_prose(values: list[str]) -> bool:
    words = [len(re.findall(r"(?<!\S)[^\W\d_]+\b", value)) for value in values[:500]]
    return (
        bool(values) and sum(words) > 2.5 * len(words) and len(set(values[:500])) * 10 > len(words)
    )


def _has_phrases(values: list[str]) -> bool:
    return any(re.search(r"[^\W\d_]{2},? [a-zà-ÿ]{2}", value) for value in values[:500])


def _dates(table: Table, reading: Reading) -> tuple[str | None, list[str]]:
    candidates: list[str] = []
    if reading.date:
        candidates = [table.require(reading.date)]
    elif reading.reads_dates:
        like = [c for c in table.columns if re.search("date|datum|created", names.plain(c))]
        candidates = [*filter(None, (table.find((name,)) for name in names.DATE)), *like]
    for column in (name for name in candidates if reading.date or "birth" not in name.lower()):
        values = [row[column] for row in table.rows]
        place = f"The column {column!r} of {table.name}"
        dates = read_dates(values, place, reading.day_first)
        unread = [
            row
            for row, day in zip(table.rows, dates, strict=True)
            if row[column].strip() and not day
        ]
        if len(unread) < sum(map(bool, dates)) or (reading.date and not unread):
            if unread:
                logger.warning(
                    "%d rows have no readable date and stay out of trends. The first is %s: %r.",
                    *(len(unread), unread[0].origin, unread[0][column]),
                )
            return column, dates
        if reading.date:
            raise InputError(f"{unread[0].origin}: {unread[0][column]!r} is not a date.")
    return None, [""] * len(table.rows)


def _rating_column(table: Table, reading: Reading) -> str | None:
    column = table.require(reading.rating) if reading.rating else table.find(names.RATING)
    values = table.values(column) if column else []
    if sum(_number(value) is not None for value in values) * 2 > len(values):
        return column
    if reading.rating and values:
        raise InputError(f"The column {column!r} of {table.name} holds {values[0]!r}, not ratings.")
    return None


def _number(value: str) -> float | None:
    """The number that starts a rating such as "4", "4,5" or "5 - Excellent"."""
    match = re.match(r"\s*(-?\d{1,6}(?:[.,]\d+)?)(?![\d,.])", value)
    return float(match[1].replace(",", ".")) if match else None


def _one_row_per_conversation(table: Table, reading: Reading) -> tuple[Table, dict[str, str]]:
    """A chat export has a row per message. Only the customer's messages are kept."""
    table = _unnested(table)
    is_chosen = bool(reading.speakers or reading.agents)
    speaker = table.find(names.SPEAKER)
    if speaker is None:
        return table, {}
    conversation = table.require(reading.id) if reading.id else table.find(names.CONVERSATION)
    chats: dict[str, list[Row]] = defaultdict(list)
    for row in table.rows:
        chats[row[conversation].strip()].append(row)
    has_turns = any(len({row[speaker] for row in rows}) > 1 for rows in chats.values())
    is_speaker = names.plain(speaker) in ("speaker", "sprecher")
    has_sides = speakers.has_roles(table.values(speaker)) and len(set(table.values(speaker))) > 1
    # In a survey, "role" is the respondent's job, and every row counts.
    is_chat = is_speaker or (
        has_turns and (has_sides or "conversation" in (conversation or "").lower())
    )
    if not (
        is_chosen or (is_chat and (conversation or is_speaker or names.plain(speaker) != "role"))
    ):
        return table, {}
    texts = text_columns(table, reading.text)
    customers = speakers.customers_among(
        (row[speaker].strip() for row in table.rows), reading, table.name
    )
    records = []
    for key, rows in chats.items():
        turns = [(row[speaker].strip(), row[column]) for row in rows for column in texts]
        shared = {
            k: v for k, v in rows[0].cells.items() if k not in (speaker, conversation, *texts)
        }
        shared = {k: v for k, v in shared.items() if names.plain(k) not in ("id", "text")}
        records.append(
            (rows[0].origin, shared | {"id": key, "text": speakers.words_of(turns, customers)})
        )
    choices = {"text": ", ".join(texts), "speakers": listed(sorted(customers), 5)}
    return Table.from_records(table.name, records), choices


def _unnested(table: Table) -> Table:
    """A row for each message, where JSON holds a list of them in each conversation."""
    column = table.find(("messages", "turns", "transcript", "utterances"))
    if column is None or not all(value.startswith(("[{", "[]")) for value in table.values(column)):
        return table
    records = []
    for number, row in enumerate(table.rows, 1):
        outer = {key: value for key, value in row.cells.items() if key != column}
        outer["conversation id"] = row[table.find(names.CONVERSATION)] or f"{table.name}#{number}"
        try:
            messages = [dict(message) for message in json.loads(row[column] or "[]")]
        except (ValueError, TypeError) as error:
            raise InputError(f"{row.origin}: {column!r} is not a list of messages.") from error
        records += [(row.origin, message | outer) for message in messages or [{}]]
    return Table.from_records(table.name, records)
