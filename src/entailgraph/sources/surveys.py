"""Keeps each answer of a survey with its question, and makes one interaction of a respondent."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from entailgraph.errors import InputError
from entailgraph.sources import names
from entailgraph.sources.interaction import Interaction, Reading
from entailgraph.sources.table import Row, Table

logger = logging.getLogger(__name__)

# No sentence runs across a blank line.
_BETWEEN = "\n\n"


def question_column(table: Table, reading: Reading) -> str | None:
    """Unaided, only one whose values repeat: a help desk's "question" is the customer's own."""
    texts = [table.find((name,)) for name in reading.text]
    if reading.question:
        column = table.require(reading.question)
        if column in texts:
            raise InputError(
                f"The column {column!r} of {table.name} is given as both --question and --text."
                " Name the column of answers with --text."
            )
        return column
    for column in table.find_all(names.QUESTION):
        values = table.values(column)
        has_answers = reading.text or table.find((*names.ANSWER, *names.TEXT))
        is_asked = len(set(values)) * 2 <= len(values) or table.find(names.RESPONDENT)
        if values and has_answers and is_asked and column not in texts:
            return column
    return None


def respondent_column(table: Table, identifier: str | None, is_named: bool) -> str | None:
    """The ids of a file with a row for each answer. Ids that it gives its rows stay."""
    column = table.find(names.RESPONDENT)
    values = table.values(column) if column else []
    if identifier and not is_named and len(set(values)) < len(values):
        logger.warning(
            "%s: each answer counts by itself, under its %r. To count respondents, pass --id %r.",
            *(table.name, identifier, column),
        )
    return identifier or column


def answers_in(
    row: Row, table: Table, texts: Sequence[str], question: str | None
) -> list[tuple[str, str]]:
    """Each question with its answer. A lone column named "Comment" asks nothing."""
    found = []
    for column in texts:
        header = " ".join((table.questions.get(column) or column).split())
        is_asked = len(texts) > 1 or (not question and ("?" in header or header.count(" ") > 3))
        parts = (" ".join(row[question].split()), header * is_asked)
        found.append((" - ".join(filter(None, parts)), row[column]))
    return found


def with_answers(row: Interaction, answers: Iterable[tuple[str, str]]) -> Interaction:
    given = [(question, answer) for question, answer in answers if answer.strip()]
    questions, start = [], 0
    for question, answer in given:
        questions.append((start, question))
        start += len(answer) + len(_BETWEEN)
    text = _BETWEEN.join(answer for _, answer in given)
    is_survey = any(question for question, _ in given)
    return replace(row, text=text, questions=tuple(questions) if is_survey else ())


def by_respondent(rows: Sequence[Interaction], question: str) -> list[Interaction]:
    """One interaction for the rows that share an id."""
    groups: dict[str | int, list[Interaction]] = {}
    for at, row in enumerate(rows):
        groups.setdefault(row.id if row.id and not row.skipped else at, []).append(row)
    if len(groups) == len(rows):
        return list(rows)
    mixed = [some for some in groups.values() if len({one.rating for one in some} - {None}) > 1]
    if mixed:
        logger.warning(
            "Took the first rating of %d of the respondents, whose rows differ. The first is %s.",
            *(len(mixed), mixed[0][0].origin),
        )
    return [_respondent(some, question) for some in groups.values()]


def _respondent(rows: Sequence[Interaction], question: str) -> Interaction:
    values: dict[str, dict[str, None]] = {}
    for row in rows:
        for name, value in row.columns.items():
            values.setdefault(name, {})[value] = None
    whole = replace(
        rows[0],
        date=min((row.date for row in rows if row.date), default=""),
        topic=next((row.topic for row in rows if row.topic), ""),
        rating=next((row.rating for row in rows if row.rating is not None), None),
        columns={name: "; ".join(some) for name, some in values.items() if name != question},
    )
    answers = ((one.question, one.text) for row in rows for one in row.answers)
    return with_answers(whole, dict.fromkeys(answers))
