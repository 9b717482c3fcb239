"""Reads a file of text: a list of comments, a chat log, or subtitles in WebVTT or SRT."""

import html
import logging
import re
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from entailgraph.errors import InputError
from entailgraph.sources import files, names, speakers
from entailgraph.sources.chats import ChatLog, chat_log, turn_in
from entailgraph.sources.columns import to_source
from entailgraph.sources.dates import read_dates
from entailgraph.sources.interaction import Reading, Source
from entailgraph.sources.speakers import Turn
from entailgraph.sources.table import Table, listed

logger = logging.getLogger(__name__)

_VOICE = re.compile(r"<v(?:\.\S+)? ([^>]+)>")


def is_table(path: Path, wanted: tuple[str, ...]) -> bool:
    """Excel's "Unicode text" is a table in a .txt file."""
    lines = files.read_text(path)[:100_000].splitlines()[:10]
    return bool(wanted) or any(
        len(cells := line.split(separator)) > 1
        and names.has_text(cells)
        and (separator == "\t" or all(len(cell.split()) <= 1 for cell in cells))
        for line in lines
        for separator in "\t;,"
    )


def read_plain(path: Path, reading: Reading, *, in_folder: bool) -> Source:
    text = files.read_text(path)
    log = chat_log(text, is_expected=bool(reading.speakers or reading.agents))
    present = frozenset(speaker for speaker, _ in log.turns)
    # A list of comments may start its lines "Food:" and "Staff:", each once or with no roles.
    if (
        speakers.is_named(present, reading)
        or speakers.is_conversation(present)
        or (log.is_timed and (len(present) <= 2 or len(log.turns) >= 2 * len(present)))
        or (in_folder and len(chat_log(text).turns) > len(present) + 1)
    ):
        return _conversation(path, log, reading)
    if in_folder:
        return Source.of_file(path, text)
    records = ((origin, {"text": line}) for origin, line in files.filled_lines(text, path))
    source = to_source(Table.from_records(str(path), records), reading)
    return replace(source, options=frozenset({"clean"}), speakers=present)


def read_subtitles(path: Path, reading: Reading) -> Source:
    """Teams marks speakers as <v Name>, and Zoom as "Name:"."""
    text = re.sub(r"\r\n?", "\n", files.read_text(path))
    lines: list[str] = []
    for cue in (block.split("\n") for block in re.split(r"\n\s*\n", text)):
        timing = next((at for at, line in enumerate(cue) if "-->" in line), len(cue))
        lines += cue[timing + 1 :]
    if not lines and text.strip().removeprefix("WEBVTT").strip():
        raise InputError(f"{path} has no cues, such as '00:00:01.000 --> 00:00:04.000'.")
    is_tagged = any(map(_VOICE.search, lines))
    turns: list[Turn] = []
    speaker = ""
    for line in lines:
        if not (said := html.unescape(re.sub(r"</?[a-z\d][^<>]*>", "", line)).strip()):
            continue
        if voice := _VOICE.search(line):
            speaker = html.unescape(voice[1]).strip()
        elif not is_tagged and (turn := turn_in(said)):
            speaker, said = turn
        turns.append((speaker, said))
    # A cue ends where the screen is full, often in mid-sentence.
    runs = groupby(turns, key=lambda turn: turn[0])
    joined = [(speaker, " ".join(said for _, said in run if said)) for speaker, run in runs]
    return _conversation(path, ChatLog(joined), reading)


def _conversation(path: Path, log: ChatLog, reading: Reading) -> Source:
    """One interaction of the customers' words, dated by the day on which the log starts."""
    if log.unspoken:
        logger.warning(
            "%s: left out %d of the lines, which have no speaker. The first is %s.",
            *(path, len(log.unspoken), listed(log.unspoken[:1])),
        )
    try:
        dates = read_dates(log.days, str(path), reading.day_first) if reading.reads_dates else []
    except InputError as error:
        logger.warning("%s It stays undated until then.", error)
        dates = []
    present = frozenset(speaker for speaker, _ in log.turns)
    (customers,) = speakers.customers_in([present], reading, str(path))
    text = "\n\n".join(said for who, said in log.turns if who in customers and said.strip())
    return replace(
        Source.of_file(path, text, next(filter(None, dates), "")),
        choices={"speakers": ", ".join(sorted(customers))},
        options=frozenset({"day_first"} if log.days else ()),
        speakers=present,
    )
