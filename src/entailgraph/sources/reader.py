"""Reads any source: a file by its extension, a folder, a DataFrame or an iterable."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from entailgraph.errors import InputError
from entailgraph.sources import (
    excitement,
    files,
    mail,
    mailboxes,
    names,
    recordings,
    speakers,
    tables,
    workbooks,
)
from entailgraph.sources.chats import chat_log
from entailgraph.sources.columns import to_source
from entailgraph.sources.effects import check_effect
from entailgraph.sources.interaction import Interaction, Reading, Source
from entailgraph.sources.table import Table, listed
from entailgraph.sources.transcripts import subtitle_turns

logger = logging.getLogger(__name__)

Data = str | os.PathLike[str] | Iterable[Any]
"""A path, a list of `Path`s, a DataFrame, or an iterable of texts or of mappings."""

_TABLES = (*tables.DELIMITED, *workbooks.SUFFIXES, *tables.JSON)
_PLAIN = (".txt", ".text", ".md", ".log", "")
_SUBTITLES = (".vtt", ".srt")
_MAIL = (*mailboxes.MESSAGES, *mailboxes.MAILBOXES)
_SUFFIXES = (*_TABLES, *_PLAIN, ".xml", *_MAIL, *_SUBTITLES, *recordings.SUFFIXES)


def read_sources(data: Data, reading: Reading) -> list[Source]:
    if isinstance(data, str | os.PathLike):
        data = [Path(data)]
    if not hasattr(data, "columns"):
        data = list(data)
    if isinstance(data, list) and data and all(isinstance(item, os.PathLike) for item in data):
        sources = _read_paths([Path(path) for path in data], reading)
    else:
        sources = [to_source(as_table(data), reading)]
    check_effect(reading, sources)
    return sources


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


def _read_paths(paths: list[Path], reading: Reading) -> list[Source]:
    found = [(file, path) for path in paths for file in _files_in(path)]
    formats = {file: _format(file) for file, _ in found}
    letters = [file for file, suffix in formats.items() if suffix in mailboxes.MESSAGES]
    read = dict(zip(letters, mail.read_messages(letters, reading), strict=True))
    sources = []
    for file, path in found:
        if file in read:
            sources.append(read[file])
        elif formats[file] in _SUFFIXES or file == path:
            sources.append(_read_file(file, formats[file], reading, in_folder=file != path))
        else:
            columns = {"file": file.relative_to(path).as_posix()}
            unread = Interaction("", "", str(file), columns=columns, skipped="unknown format")
            sources.append(Source(str(file), [unread]))
    return sources


def _files_in(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for file in sorted(path.rglob("*")):
        is_hidden = any(part[0] in ".~" for part in file.relative_to(path).parts)
        if file.is_file() and not is_hidden and not mailboxes.is_index(file):
            yield file


def _format(path: Path) -> str:
    """The file's extension, or the one that mail without it should have."""
    suffix = path.suffix.lower()
    # A pipe can be read only once.
    if path.is_file() and (suffix in _PLAIN or suffix not in _SUFFIXES):
        if mailboxes.is_mailbox(path):
            return ".mbox"
        if mailboxes.is_message(path):
            return ".eml"
    return suffix


def _read_file(path: Path, suffix: str, reading: Reading, *, in_folder: bool) -> Source:
    files.check_file(path)
    wanted = (*reading.text, *filter(None, (reading.id, reading.date, reading.topic)))
    wanted += (reading.question,) if reading.question else ()
    if suffix in _TABLES or (suffix in _PLAIN and not in_folder and _is_table(path, wanted)):
        table = tables.read_table(path, wanted, sheet=reading.sheet, has_header=reading.has_header)
        source = to_source(table, reading)
        layout = {"sheet"} if suffix in workbooks.SUFFIXES else set()
        layout |= set() if suffix in tables.JSON else {"has_header"}
        return replace(source, options=source.options | layout)
    if suffix == ".xml":
        return to_source(excitement.interaction_table(path), reading)
    if suffix in mailboxes.MAILBOXES:
        return mail.read_mailbox(path, reading)
    if suffix in recordings.SUFFIXES:
        return recordings.read_recording(path, reading)
    if suffix in _SUBTITLES:
        return _conversation(path, subtitle_turns(files.read_text(path), str(path)), reading)
    if suffix in _PLAIN:
        return _read_plain(path, reading, in_folder=in_folder)
    known = ", ".join(filter(None, _SUFFIXES))
    raise InputError(f"{path} is in no format that can be read. Use one of: {known}.")


def _read_plain(path: Path, reading: Reading, *, in_folder: bool) -> Source:
    text = files.read_text(path)
    is_chosen = bool(reading.speakers or reading.agents)
    log = chat_log(text, is_expected=is_chosen)
    present = {speaker for speaker, _ in log.turns}
    # A list of comments may start its lines "Food:" and "Staff:", each once or with no roles.
    if (
        speakers.is_named(present, reading)
        or speakers.has_sides(present)
        or (log.is_timed and (len(present) <= 2 or len(log.turns) >= 2 * len(present)))
        or (in_folder and len(chat_log(text).turns) > len(present) + 1)
    ):
        if log.unspoken:
            logger.warning(
                "%s: left out %d of the lines, which have no speaker. The first is %s.",
                *(path, len(log.unspoken), listed(log.unspoken[:1])),
            )
        date = log.date(str(path), reading.day_first) if reading.reads_dates else ""
        source = _conversation(path, log.turns, reading, date)
        return replace(source, options=frozenset({"day_first"} if log.days else ()))
    if in_folder:
        return Source.of_file(path, text)
    lines = enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1)
    records = ((f"{path}, line {number}", {"text": line}) for number, line in lines if line.strip())
    source = to_source(Table.from_records(str(path), records), reading)
    return replace(source, options=frozenset({"clean"}), speakers=frozenset(present))


def _conversation(
    path: Path, turns: list[speakers.Turn], reading: Reading, date: str = ""
) -> Source:
    present = frozenset(speaker for speaker, _ in turns)
    customers = speakers.customers_among(present, reading, str(path))
    source = Source.of_file(path, speakers.words_of(turns, customers), date)
    return replace(source, choices={"speakers": ", ".join(sorted(customers))}, speakers=present)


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
