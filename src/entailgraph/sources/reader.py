"""Reads any source: a file by its extension, a folder, a DataFrame or an iterable."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from entailgraph.errors import InputError
from entailgraph.sources import excitement, files, mail, mailboxes, recordings, workbooks
from entailgraph.sources.columns import to_source
from entailgraph.sources.interaction import Interaction, Reading, Source
from entailgraph.sources.table import Table
from entailgraph.sources.table_files import DELIMITED, JSON, read_table
from entailgraph.sources.text_files import is_table, read_plain, read_subtitles
from entailgraph.sources.unused_options import refuse_unused

Data = str | os.PathLike[str] | Iterable[Any]
"""A path, a list of `Path`s, a DataFrame, or an iterable of texts or of mappings."""

_TABLES = (*DELIMITED, *workbooks.SUFFIXES, *JSON)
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
    refuse_unused(reading, sources)
    return sources


def as_table(data: Data, wanted: tuple[str, ...] = ()) -> Table:
    """A table from a file, a DataFrame, or texts, mappings or tuples of `wanted`."""
    if isinstance(data, str | os.PathLike):
        return read_table(Path(data), wanted)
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
    chosen = (reading.id, reading.date, reading.topic, reading.question)
    wanted = (*reading.text, *filter(None, chosen))
    if suffix in _TABLES or (suffix in _PLAIN and not in_folder and is_table(path, wanted)):
        table = read_table(path, wanted, sheet=reading.sheet, has_header=reading.has_header)
        source = to_source(table, reading)
        layout = {"sheet"} if suffix in workbooks.SUFFIXES else set()
        layout |= set() if suffix in JSON else {"has_header"}
        return replace(source, options=source.options | layout)
    if suffix == ".xml":
        return to_source(excitement.interaction_table(path), reading)
    if suffix in mailboxes.MAILBOXES:
        return mail.read_mailbox(path, reading)
    if suffix in recordings.SUFFIXES:
        return recordings.read_recording(path, reading)
    if suffix in _SUBTITLES:
        return read_subtitles(path, reading)
    if suffix in _PLAIN:
        return read_plain(path, reading, in_folder=in_folder)
    known = ", ".join(filter(None, _SUFFIXES))
    raise InputError(f"{path} is in no format that can be read. Use one of: {known}.")
