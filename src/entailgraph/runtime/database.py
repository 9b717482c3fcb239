"""Opens an SQLite file of ours, for any number of readers and one writer."""

import json
import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from entailgraph.errors import ProjectError

logger = logging.getLogger(__name__)

_SECONDS_TO_SAVE = 600
_FAULTS = {
    "NOTADB": "is not {kind}, and was left as it is. Choose another file.",
    "CORRUPT": "is damaged ({cause}). Restore a copy, or start again with a new file.",
    "BUSY": "is being changed by another command. Try again when it has finished.",
    **dict.fromkeys(
        ("FULL", "IOERR"),
        "could not be written ({cause}). All that was finished is intact. Free some disk space and"
        " run the same command again.",
    ),
}


@dataclass(frozen=True)
class FileFormat:
    kind: str
    """What messages call such a file: "a knowledge base"."""
    application_id: int
    migrations: Sequence[str]
    """A file's format version is the number of these that it has been through."""
    pragmas: str
    after_migration: str = ""


class Database:
    """With no path, it lives in memory. Foreign and newer files are refused untouched."""

    def __init__(self, path: Path | None, format: FileFormat) -> None:
        self.path, self._format = path, format
        self._connection: sqlite3.Connection | None = None
        self._in_use = threading.RLock()
        self._writer = threading.Lock()
        if path is not None and path.exists():
            with self.transaction():
                pass

    @property
    def exists(self) -> bool:
        """A new file appears at the first transaction."""
        return self._connection is not None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block's writes or none, and one consistent view for its reads."""
        with self._in_use:
            try:
                connection = self._connection = self._connection or self._connect()
                with connection:
                    connection.execute("BEGIN")
                    yield connection
                    self._commit(connection)
            except sqlite3.Error as error:
                raise self._fault(_code(error), error) from error
            except (json.JSONDecodeError, UnicodeDecodeError) as error:
                raise self._fault("CORRUPT", "a record cannot be read") from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep other writers out. The system frees the lock however the process ends."""
        if not self._writer.acquire(blocking=False):
            raise self._fault("BUSY")
        with ExitStack() as held:
            held.callback(self._writer.release)
            if self.path:
                held.callback(_unlock, self._lock(self.path))
            yield

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()

    def _lock(self, path: Path) -> FileLock:
        real = path.resolve()
        if not real.parent.is_dir():
            raise ProjectError(f"The folder {path.parent} does not exist. Create it first.")
        if _is_read_only(path):
            raise ProjectError(f"{path} is read-only. Change a copy of it.")
        lock = FileLock(real.with_name(f".{real.name}.lock"))
        try:
            lock.acquire(timeout=0)
        except Timeout as error:
            raise self._fault("BUSY") from error
        except OSError as error:
            raise ProjectError(f"{path} cannot be written: {error.strerror}.") from error
        return lock

    def _connect(self) -> sqlite3.Connection:
        path, format, newest = self.path, self._format, len(self._format.migrations)
        with ExitStack() as on_failure:
            on_failure.callback((connection := _open(path)).close)
            connection.executescript(format.pragmas)
            application, version, pages, page_size = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version", "page_count", "page_size")
            )
            if pages and application != format.application_id:
                raise self._fault("NOTADB")
            # SQLite reads the missing end of a page as zeros.
            if path and pages and path.stat().st_size < pages * page_size:
                raise self._fault("CORRUPT", "its end is missing")
            if version > newest:
                raise ProjectError(
                    f"{path} has format {version}, from a newer entailgraph; this one reads up to"
                    f" {newest}. Upgrade entailgraph to open it."
                )
            if path and version < newest and _is_read_only(path):
                # An older file that cannot be upgraded is read through a copy that can.
                connection.backup(copy := _open(None))
                connection.close()
                connection = copy
            for number, script in enumerate(format.migrations[version:], version + 1):
                connection.executescript(
                    f"""BEGIN IMMEDIATE; {script}; PRAGMA application_id = {format.application_id};
                    PRAGMA user_version = {number}; {format.after_migration}; COMMIT;"""
                )
            on_failure.pop_all()
        return connection

    def _commit(self, connection: sqlite3.Connection) -> None:
        """A run can be hours of work, so it outwaits readers, in steps that Ctrl-C can end."""
        deadline, is_told = time.monotonic() + _SECONDS_TO_SAVE, False
        while connection.in_transaction:
            try:
                connection.commit()
            except sqlite3.OperationalError as error:
                if _code(error) != "BUSY":
                    raise
                if time.monotonic() > deadline:
                    raise ProjectError(
                        f"Another program kept reading {self.path}, which stays as it was. Close"
                        " that program, and run the same command again."
                    ) from error
                if not is_told:
                    logger.warning("Waiting to save %s: another program is reading it.", self.path)
                    is_told = True

    def _fault(self, code: str, cause: object = "") -> ProjectError:
        wording = _FAULTS.get(code, "could not be opened or changed: {cause}.")
        return ProjectError(f"{self.path} {wording.format(kind=self._format.kind, cause=cause)}")


def _open(path: Path | None) -> sqlite3.Connection:
    return sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)


def _code(error: sqlite3.Error) -> str:
    """IOERR for SQLITE_IOERR_WRITE."""
    return getattr(error, "sqlite_errorname", "_").split("_")[1]


def _is_read_only(path: Path) -> bool:
    return path.exists() and not all(os.access(p, os.W_OK) for p in (path, path.resolve().parent))


def _unlock(lock: FileLock) -> None:
    with suppress(OSError):
        Path(lock.lock_file).unlink()
    lock.release()
