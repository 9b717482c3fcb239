"""Gives rows their ids and languages, and sets them beside what a project already holds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from entailgraph.errors import InputError
from entailgraph.language.detect import languages_of
from entailgraph.language.tables import TABLES
from entailgraph.sources.interaction import Interaction, Source
from entailgraph.wording import digest

DELETED = "deleted"
NO_STATEMENT = "no statement"
REPEATED = "repeated id"
UNSUPPORTED = "unsupported language"


def prepare(
    sources: Sequence[Source], language: str | None, *, ids_per_file: bool = False
) -> list[Interaction]:
    """Every row with an id, and with a language or the reason why it is skipped."""
    rows = [row for source in sources for row in _identified(source, ids_per_file)]
    rows = [row if row.skipped else replace(row, skipped=_emptiness(row.text)) for row in rows]
    readable = [at for at, row in enumerate(rows) if not row.skipped]
    for at, code in zip(
        readable, languages_of([rows[at].text for at in readable], language), strict=True
    ):
        skipped = "" if code in TABLES else f"{UNSUPPORTED} ({code})"
        rows[at] = replace(rows[at], language=code, skipped=skipped)
    return rows


def merged(
    held: Mapping[str, Interaction], rows: Sequence[Interaction], *, may_replace: bool
) -> dict[str, Interaction]:
    """The project's interactions with the new rows. A row that it already holds changes nothing."""
    result = dict(held)
    new: set[str] = set()
    for row in rows:
        known = result.get(row.id)
        if known is None or (may_replace and row.id not in new):
            result[row.id] = row
        elif known.skipped != DELETED and known.text.split() != row.text.split():
            ways_out = "Pass --replace to take the new text, or --ids-per-file"
            if row.id in new:
                ways_out = "Name a column of unique ids with --id, or pass --ids-per-file"
            raise InputError(
                f"{row.origin} has the id {row.id!r}, which {known.origin} has with a different"
                f" text. {ways_out} if each file numbers its rows afresh."
            )
        new.add(row.id)
    return result


def _identified(source: Source, ids_per_file: bool) -> list[Interaction]:
    occurrences = Counter[tuple[str, str]]()
    rows = []
    for row in source.interactions:
        text = " ".join(row.text.split())
        given = f"{Path(source.name).name}:{row.id}" if row.id and ids_per_file else row.id
        key = given or digest(text, row.date, *sorted(row.columns.values()))[:12]
        occurrences[key, text] += 1
        if (occurrence := occurrences[key, text]) > 1:
            row = replace(row, skipped=REPEATED if given else row.skipped)
            key = f"{key}~{occurrence}"
        rows.append(replace(row, id=key))
    return rows


def _emptiness(text: str) -> str:
    if not text.strip():
        return "empty"
    return "" if any(map(str.isalpha, text)) else "no words"
