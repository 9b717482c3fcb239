"""Turns a table of messages into one of conversations, with the customers' words only."""

import json
from collections import defaultdict
from dataclasses import dataclass
from itertools import compress
from typing import Any

from entailgraph.errors import InputError
from entailgraph.sources import names, speakers
from entailgraph.sources.interaction import Reading
from entailgraph.sources.table import Table
from entailgraph.sources.table_files import flattened

_LISTS = "messages turns transcript utterances conversationparts nachrichten messaggi".split()
_TYPES = ("authortype", "sendertype")


@dataclass(frozen=True)
class Roles:
    """Who speaks in each row of a table."""

    speaker: str
    conversation: str | None
    customers: set[str]
    is_customer: list[bool]
    """For each row."""
    chats: dict[str, list[int]]
    """The places of each conversation's rows. Empty if rows stand alone."""


def roles_in(table: Table, reading: Reading) -> Roles | None:
    """None where every row is a customer's."""
    chosen = _chosen_column(table, reading)
    speaker = chosen or _speaker_column(table)
    if speaker is None:
        return None
    conversation = table.require(reading.id) if reading.id else table.find(names.CONVERSATION)
    chats: dict[str, list[int]] = defaultdict(list)
    for at, row in enumerate(table.rows):
        chats[row[conversation].strip()].append(at)
    writers = [row[speaker].strip() for row in table.rows]
    present = [{writers[at] for at in rows} for rows in chats.values()]
    everyone = set(writers)
    kind = names.plain(speaker)
    is_speaker = kind in ("speaker", "sprecher", "parlante")
    has_roles = speakers.has_roles(everyone) and len(everyone - {""}) > 1
    has_turns = any(len(some) > 1 for some in present)
    # In a survey, "role" is the respondent's job, and every row counts.
    is_job = kind in ("role", "rolle", "ruolo") and not conversation
    is_chat = is_speaker or (
        has_turns and not is_job and (has_roles or "conversation" in (conversation or "").lower())
    )
    types = next((c for c in table.columns if names.plain(c).endswith(_TYPES)), None)
    is_typed = types is not None and speakers.has_roles(set(table.values(types)))
    if not (chosen or is_chat or is_typed):
        return None
    customers = speakers.customers_in(present, reading, table.name)
    counts = [False] * len(writers)
    for rows, some in zip(chats.values(), customers, strict=True):
        for at in rows:
            # Naming one agent does not make customers of the others whom the export marks.
            is_marked = not reading.speakers and speakers.is_agent(table.rows[at][types])
            counts[at] = writers[at] in some and not is_marked
    counted = set(compress(writers, counts))
    # With nothing to group them by, many writers' rows are a list of comments and not one chat.
    is_list = not conversation and (is_typed or len(counted) > 2)
    is_single = len(chats) == len(writers) and conversation != "conversation id"
    stand_alone = not is_speaker and (is_list or is_single)
    return Roles(speaker, conversation, counted, counts, {} if stand_alone else chats)


def joined(table: Table, roles: Roles, texts: list[str]) -> Table:
    """A row for each conversation, with the columns `id` and `text`."""
    records = []
    for key, rows in roles.chats.items():
        first = table.rows[rows[0]]
        shared = {
            column: value
            for column, value in first.cells.items()
            if column not in (roles.speaker, roles.conversation, *texts)
            and names.plain(column) not in ("id", "text")
        }
        said = (table.rows[at][column] for at in rows if roles.is_customer[at] for column in texts)
        text = "\n\n".join(filter(str.strip, said))
        records.append((first.origin, shared | {"id": key, "text": text}))
    return Table.from_records(table.name, records)


def unnested(table: Table) -> Table:
    """A row for each message, where JSON holds a list of them in each conversation."""
    column = next((column for column in table.columns if _holds_messages(table, column)), None)
    if column is None:
        return table
    records = []
    key = table.find(names.CONVERSATION)
    for number, row in enumerate(table.rows, 1):
        try:
            messages = [flattened(dict(one), row.origin) for one in json.loads(row[column] or "[]")]
        except (ValueError, TypeError) as error:
            raise InputError(f"{row.origin}: {column!r} is not a list of messages.") from error
        outer: dict[str, Any] = {k: v for k, v in row.cells.items() if k != column}
        # Intercom keeps the first message apart from the others.
        for prefix in ("source.", "conversation_message."):
            if f"{prefix}body" in outer:
                inner = [name for name in outer if name.startswith(prefix)]
                messages.insert(0, {name.removeprefix(prefix): outer.pop(name) for name in inner})
        outer["conversation id"] = row[key] or f"{table.name}#{number}"
        for message in messages or [{}]:
            own = {
                k: v for k, v in message.items() if names.plain(k) in (*names.TEXT, *names.SPEAKER)
            }
            records.append((row.origin, message | outer | own))
    return Table.from_records(table.name, records)


def _holds_messages(table: Table, column: str) -> bool:
    if names.plain(column.rpartition(".")[2]) not in _LISTS:
        return False
    values = table.values(column)
    return bool(values) and all(value.startswith(("[{", "[]")) for value in values)


def _speaker_column(table: Table) -> str | None:
    typed = (c for c in table.columns if names.plain(c).endswith(_TYPES))
    return next(typed, None) or table.find(names.SPEAKER)


def _chosen_column(table: Table, reading: Reading) -> str | None:
    """The column that holds a name from `--speaker` or `--agent`."""
    if not (reading.speakers or reading.agents):
        return None
    columns = speaker_columns(table)
    return next((c for c in columns if speakers.is_named(set(table.values(c)), reading)), None)


def speaker_columns(table: Table) -> list[str]:
    """Those that may say who wrote a row, the likeliest first."""
    like = (column for column in table.columns if names.WRITER.fullmatch(names.plain(column)))
    return list(dict.fromkeys(filter(None, (_speaker_column(table), *like))))
