"""Gives rows their ids and languages, and sets them beside what a project already holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from entailgraph.errors import InputError
from entailgraph.language.detect import languages_of
from entailgraph.language.tables import TABLES
from entailgraph.project.tombstones import DELETED, fingerprint, is_buried, tombstone
from entailgraph.runtime.texts import digest
from entailgraph.sources.interaction import Interaction, Source

NO_STATEMENT = "no statement"
REPEATED = "repeated id"
UNSUPPORTED = "unsupported language"

_MADE_ID = re.compile(r"[0-9a-f]{12}(~\d+)?")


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
    held: Mapping[str, Interaction],
    rows: Sequence[Interaction],
    deleted: Mapping[str, Sequence[str]],
    *,
    may_replace: bool,
) -> dict[str, Interaction]:
    """The project's interactions with the new rows. A row that it already holds changes nothing.

    `deleted` has the fingerprint and bare id of each tombstone's row.
    """
    result = dict(held)
    buried = defaultdict(set)
    for text, key in deleted.values():
        buried[text].add(key)
    new: set[str] = set()
    for row in _recognised(held, rows, deleted):
        known = result.get(row.id) or result.get(tombstone(row.id).id)
        if known.skipped == DELETED if known else is_buried(row, buried):
            continue
        if known is None or (may_replace and row.id not in new):
            result[row.id] = row
        elif known.text.split() != row.text.split():
            ways_out = "Pass --replace to take the new text, or --ids-per-file"
            if row.id in new:
                ways_out = "Name a column of unique ids with --id, or pass --ids-per-file"
            raise InputError(
                f"{row.origin} has the id {row.id!r}, which {known.origin} has with a different"
                f" text. {ways_out} if each file numbers its rows afresh."
            )
        elif row.questions and not known.questions and known.text == row.text:
            result[row.id] = replace(known, questions=row.questions)
        new.add(row.id)
    return result


def _recognised(
    held: Mapping[str, Interaction],
    rows: Sequence[Interaction],
    deleted: Mapping[str, Sequence[str]],
) -> list[Interaction]:
    """Rows without ids under their old ids, where the same texts come with other columns.

    That takes most of the wording to be known: next week's "Great" is another person's.
    """
    taken = {row.id for row in rows}
    free: dict[str, list[str]] = defaultdict(list)
    for key, row in reversed(list(held.items())):
        if key not in taken and _MADE_ID.fullmatch(key):
            free[deleted[key][0] if key in deleted else fingerprint(row.text)].append(key)
    unknown = {row.text for row in rows if row.id not in held and _MADE_ID.fullmatch(row.id)}
    seen = {row.text for row in rows if row.id in held or fingerprint(row.text) in free}
    is_telling = any(len(text.split()) > 3 for text in seen)
    if not is_telling or sum(map(len, seen)) < sum(map(len, unknown - seen)):
        return list(rows)
    return [
        replace(row, id=same.pop())
        if row.id not in held and row.text in unknown and (same := free.get(fingerprint(row.text)))
        else row
        for row in rows
    ]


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
