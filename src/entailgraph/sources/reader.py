"""Reads any source: a file by its extension, a folder, a DataFrame or an iterable."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from entailgraph.errors import InputError
from entailgraph.sources import excitement, files, mail, names, recordings, speakers, tables
from entailgraph.sources.columns import to_source
from entailgraph.sources.interaction import Interaction, Reading, Source
from entailgraph.sources.table import Table
from entailgraph.sources.transcripts import chat_turns, subtitle_turns

Data = str | os.PathLike[str] | Iterable[Any]
"""A path, a list of `Path`s, a DataFrame, or an iterable of texts or of mappings."""

_TABLES = (*tables.DELIMITED, *tables.WORKBOOKS, *tables.JSON)
_PLAIN = (".txt", ".text", ".md", ".log", "")
_SUFFIXES = (*_TABLES, *_PLAIN, ".xml", ".eml", ".mbox", ".vtt", ".srt", *recordings.SUFFIXES)


def read_sources(data: Data, reading: Reading) -> list[Source]:
    if isinstance(data, str | os.PathLike):
        data = [Path(data)]
    if not hasattr(data, "columns"):
        data = list(data)
        if data and all(isinstance(item, os.PathLike) for item in data):
            return [source for path in data for source in _read_path(Path(path), reading)]
    return [to_source(as_table(data), reading)]


def as_table(data: Data, wanted: tuple[str, ...] = ()) -> Table:
    """A table from a file, a DataFrame, or texts, mappings or tuples of `wanted`."""
    if isinstance(data, str | os.PathLike):
        return tables.read_table(Path(data), wanted)
    items: Any = data
    if hasattr(items, "columns"):
        items = items.to_dicts() if hasattr(items, "to_dicts") else items.to_dict("records")

    def record(item: Any) -> Mapping[Any, Any]:
        if isinstance(item, tuple | list):
            return dict(zip(wanted or ("id", "text"), item, strict=False))
        return item if isinstance(item, Mapping) else {"text": item}

    rows = ((f"item {number}", record(item)) for number, item in enumerate(items, 1))
    return Table.from_records("The data", rows)


def _read_path(path: Path, reading: Reading) -> Iterator[Source]:
    if not path.is_dir():
        yield _read_file(path, reading, in_folder=False)
        return
    for file in sorted(path.rglob("*")):
        name = file.relative_to(path).as_posix()
        if not file.is_file() or any(part[0] in ".~" for part in name.split("/")):
            continue
        if file.suffix.lower() in _SUFFIXES:
            yield _read_file(file, reading, in_folder=True)
        else:
            unread = Interaction(
                "", "", str(file), columns={"file": name}, skipped="unknown format"
            )
            yield Source(str(file), [unread])


def _read_file(path: Path, reading: Reading, *, in_folder: bool) -> Source:
    files.check_file(path)
    suffix = path.suffix.lower()
    wanted = (*reading.text, *filter(None, (reading.id, reading.date, reading.topic)))
    if suffix in _TABLES or (suffix in _PLAIN and not in_folder and _is_table(path, wanted)):
        table = tables.read_table(path, wanted, sheet=reading.sheet, has_header=reading.has_header)
        return to_source(table, reading)
    if suffix == ".xml":
        return to_source(excitement.interaction_table(path), reading)
    if suffix in (".eml", ".mbox"):
        return Source(str(path), (mail.read_eml if suffix == ".eml" else mail.read_mbox)(path))
    if suffix in recordings.SUFFIXES:
        return _whole(path, recordings.read_recording(path, reading))
    if suffix not in _SUFFIXES:
        known = ", ".join(filter(None, _SUFFIXES))
        raise InputError(f"{path} is in no format that can be read. Use one of: {known}.")
    text = files.read_text(path)
    turns = chat_turns(text) if suffix in _PLAIN else subtitle_turns(text, str(path))
    present = {speaker for speaker, _ in turns} - {"(heading)"}
    is_chosen = reading.speakers or reading.agents
    # A list of comments may start its lines "Food:" and "Staff:", each once or with no roles.
    is_chat = (
        is_chosen or speakers.has_sides(present) or (in_folder and len(turns) > len(present) + 1)
    )
    if suffix not in _PLAIN or (turns and is_chat):
        customers = speakers.customers_among(present, reading, str(path))
        source = _whole(path, speakers.words_of(turns, customers))
        return replace(source, choices={"speakers": ", ".join(sorted(customers))})
    if in_folder:
        return _whole(path, text)
    lines = enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1)
    records = ((f"{path}, line {number}", {"text": line}) for number, line in lines if line.strip())
    return to_source(Table.from_records(str(path), records), reading)


def _whole(path: Path, text: str) -> Source:
    text = files.checked_text(text, str(path))
    return Source(str(path), [Interaction("", text, str(path), columns={"file": path.name})])


def _is_table(path: Path, wanted: tuple[str, ...]) -> bool:
    """Excel's "Unicode text" is a table in a .txt file."""
    known = {*names.TEXT, *map(names.plain, wanted)}
    lines = files.read_text(path)[:100_000].splitlines()[:10]
    return bool(wanted) or any(
        len(cells := line.split(separator)) > 1
        and any(names.plain(cell) in known for cell in cells)
        and (separator == "\t" or all(len(cell.split()) <= 1 for cell in cells))
        for line in lines
        for separator in "\t;,"
    )
