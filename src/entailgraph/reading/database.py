"""Opens a knowledge base's SQLite file. Other files, and newer ones, are refused untouched."""

import json
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from entailgraph.errors import ProjectError

logger = logging.getLogger(__name__)

_APPLICATION_ID = int.from_bytes(b"EGkb")
_SECONDS_TO_WAIT = 2
_SECONDS_TO_SAVE = 600

# Append only: a file's format version is the number of these that it has been through.
_MIGRATIONS = (
    """
    CREATE TABLE sentences (
        id INTEGER PRIMARY KEY, interaction TEXT, source TEXT, text TEXT, graph TEXT,
        identity TEXT UNIQUE, wording TEXT, is_ambiguous INTEGER);
    CREATE INDEX sentences_by_wording ON sentences (wording);
    CREATE TABLE links (
        sentence INTEGER, governor TEXT, dependent TEXT, relation TEXT, kind TEXT,
        governor_at INTEGER, dependent_at INTEGER, alone REAL, settled REAL, settlers TEXT,
        is_repeat INTEGER);
    CREATE INDEX links_by_words ON links (governor, dependent, is_repeat);
    CREATE INDEX links_by_sentence ON links (sentence);
    CREATE TABLE types (
        word TEXT, sentence INTEGER, word_at INTEGER, shares TEXT, lifts TEXT,
        PRIMARY KEY (sentence, word_at)) WITHOUT ROWID;
    CREATE INDEX types_by_word ON types (word, sentence);
    CREATE TABLE concepts (concept TEXT, word TEXT, fit REAL, PRIMARY KEY (concept, word))
        WITHOUT ROWID;
    CREATE TABLE passages (
        id INTEGER PRIMARY KEY, interaction TEXT, source TEXT, text TEXT, wording TEXT UNIQUE);
    CREATE VIRTUAL TABLE passage_words USING fts5(text, content='', tokenize='porter unicode61')
    """,
)


@contextmanager
def transaction(path: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
    """All of the block's writes or none. There is one writer at a time."""
    if not writing and not path.exists():
        raise ProjectError(f"{path} does not exist. Name some files to read into it first.")
    if not path.parent.is_dir():
        raise ProjectError(f"The folder {path.parent} does not exist. Create it first.")
    try:
        opened = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT, isolation_level=None)
        with closing(opened) as connection, connection:
            # Writing pages out early would wait for readers, and then lock them out.
            connection.execute("PRAGMA cache_spill = OFF")
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            _prepare(connection, path, writing)
            yield connection
            _commit(connection, path)
    except sqlite3.Error as error:
        raise ProjectError(_explained(path, error)) from error
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise ProjectError(_damaged(path, "a record cannot be read")) from error


def _commit(connection: sqlite3.Connection, path: Path) -> None:
    """A run can be hours of work, so it outwaits readers, in steps that Ctrl-C can end."""
    deadline, is_told = time.monotonic() + _SECONDS_TO_SAVE, False
    while connection.in_transaction:
        try:
            connection.commit()
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            if time.monotonic() > deadline:
                raise ProjectError(
                    f"Another program kept reading {path}, which stays as it was. Close that"
                    " program, and run the same command again."
                ) from error
            if not is_told:
                logger.warning("Waiting to save %s, which another program is reading.", path)
                is_told = True


def _prepare(connection: sqlite3.Connection, path: Path, writing: bool) -> None:
    application, version, pages, page_size = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "page_count", "page_size")
    )
    if application != _APPLICATION_ID and (path.stat().st_size or not writing):
        raise ProjectError(_foreign(path))
    # SQLite reads the missing end of a page as zeros.
    if 0 < path.stat().st_size < pages * page_size:
        raise ProjectError(_damaged(path, "its end is missing"))
    if version > len(_MIGRATIONS):
        raise ProjectError(
            f"{path} has format {version}, from a newer entailgraph; this one reads up to"
            f" {len(_MIGRATIONS)}. Upgrade entailgraph to open it."
        )
    for number, script in enumerate(_MIGRATIONS[version:], version + 1):
        for statement in script.split(";"):
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {number}")


def _foreign(path: Path) -> str:
    return f"{path} is not a knowledge base, and was left as it is. Choose another file."


def _damaged(path: Path, cause: object) -> str:
    return f"{path} is damaged ({cause}). Restore a copy, or read the texts into a new file."


def _explained(path: Path, error: sqlite3.Error) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_NOTADB":
        return _foreign(path)
    if name.startswith("SQLITE_BUSY"):
        return f"{path} is being changed by another command. Try again when it has finished."
    if name.startswith("SQLITE_CORRUPT"):
        return _damaged(path, error)
    return f"{path} could not be opened or changed, and stays as it was: {error}."
