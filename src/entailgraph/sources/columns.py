"""Works out what a table's columns hold, and turns its rows into interactions."""

import logging
import re
from dataclasses import replace

from entailgraph.errors import InputError
from entailgraph.sources import conversations, names, speakers, surveys
from entailgraph.sources.cleaning import cleaned_cells
from entailgraph.sources.dates import is_date, read_dates
from entailgraph.sources.interaction import Interaction, Reading, Source
from entailgraph.sources.ratings import rating_column, read_ratings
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
    if not named:
        own = [column for column in own if not _holds_dates(table.values(column))]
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
    table = conversations.unnested(table)
    roles = conversations.roles_in(table, reading)
    question = surveys.question_column(table, reading) if reading.is_feedback else None
    texts = _answer_columns(table, reading.text, question)
    everyone = frozenset(
        name for column in conversations.speaker_columns(table) for name in table.values(column)
    )
    choices = {"text": ", ".join(texts)}
    if reading.clean and reading.is_feedback:
        # Messages in a chat are short and alike, and have no form around them.
        table = _cleaned(table, texts, finds_repeats=not (roles and roles.chats))
    if roles:
        choices["speakers"] = listed(sorted(roles.customers - {""}), 5)
        everyone = frozenset(table.values(roles.speaker))
    if roles and roles.chats:
        table = conversations.joined(table, roles, texts)
        reading, texts, roles, question = replace(reading, id=None), ["text"], None, None
    identifier = id_column(table, reading.id) or _row_id_column(table)
    if question:
        identifier = surveys.respondent_column(table, identifier, is_named=bool(reading.id))
    topic = table.require(reading.topic) if reading.topic else None
    date, dates = _dates(table, reading)
    rating = rating_column(table, reading.rating)
    interactions = []
    ratings = read_ratings(table, rating)
    for at, (row, day) in enumerate(zip(table.rows, dates, strict=True)):
        taken = (*texts, identifier, date if day else None)
        is_own_side = bool(roles and not roles.is_customer[at])
        interaction = Interaction(
            id=_WHOLE_FLOAT.sub(r"\1", row[identifier].strip()),
            text="",
            origin=row.origin,
            date=day,
            topic=" ".join(row[topic].split()),
            rating=ratings[at],
            columns={c: v.strip() for c, v in row.cells.items() if v.strip() and c not in taken},
            skipped=speakers.OWN_SIDE * is_own_side,
        )
        answers = [] if is_own_side else surveys.answers_in(row, table, texts, question)
        interactions.append(surveys.with_answers(interaction, answers))
    if question:
        interactions = surveys.by_respondent(interactions, question)
    found = {"id": identifier, "date": date, "topic": topic, "rating": rating, "question": question}
    choices |= {option: column for option, column in found.items() if column}
    options = {"text", "id", "date", "topic", "rating", "clean", *["day_first"] * bool(date)}
    options |= {"question"} if question else set()
    return Source(table.name, interactions, choices, frozenset(options), everyone)


def _answer_columns(table: Table, wanted: tuple[str, ...], question: str | None) -> list[str]:
    """Beside a column of questions, "Antwort" is the customer's and not the firm's."""
    if wanted or not question:
        return text_columns(table, wanted)
    if column := table.find(("text", *names.ANSWER)):
        return [column]
    return text_columns(replace(table, columns=[c for c in table.columns if c != question]))


def _cleaned(table: Table, texts: list[str], *, finds_repeats: bool) -> Table:
    """The fields of a form inside a text become cells of their own."""
    rows = table.rows
    for column in texts:
        place = f"{table.name}, column {column!r}"
        found = cleaned_cells([row[column] for row in rows], place, finds_repeats=finds_repeats)
        rows = [
            Row(row.origin, {**row.cells, **_beside(row, fields), column: text})
            for row, (text, fields) in zip(rows, found, strict=True)
        ]
    return replace(table, rows=rows)


def _beside(row: Row, fields: dict[str, str]) -> dict[str, str]:
    return {f"{name} (form)" if name in row.cells else name: one for name, one in fields.items()}


def _row_id_column(table: Table) -> str | None:
    """A column such as "Respondent ID", unless it repeats, as it does with a row per question."""
    for column in table.find_all(names.ROW_ID):
        if (values := table.values(column)) and len(set(values)) == len(values):
            return column
    return None


def _holds_dates(values: list[str]) -> bool:
    return sum(map(is_date, values[:50])) * 2 > len(values[:50])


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
        candidates = [*table.find_all(names.DATE), *like]
    for column in (name for name in candidates if reading.date or "birth" not in name.lower()):
        place = f"The column {column!r} of {table.name}"
        dates = read_dates([row[column] for row in table.rows], place, reading.day_first)
        unread = [row for row, day in zip(table.rows, dates, strict=True) if not day]
        invalid = [row for row in unread if row[column].strip() and not is_date(row[column])]
        if len(invalid) * 2 < len(table.values(column)) or (reading.date and not invalid):
            _warn_undated(invalid, column, "no readable date")
            swapped = [row for row in unread if is_date(row[column])]
            _warn_undated(swapped, column, "day and month in the other order")
            return column, dates
        if reading.date:
            raise InputError(f"{invalid[0].origin}: {invalid[0][column]!r} is not a date.")
    return None, [""] * len(table.rows)


def _warn_undated(rows: list[Row], column: str, cause: str) -> None:
    if rows:
        logger.warning(
            "Kept %d of the rows undated and out of trends, with %s. The first is %s: %r.",
            *(len(rows), cause, rows[0].origin, rows[0][column]),
        )
