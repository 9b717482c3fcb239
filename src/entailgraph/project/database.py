"""Opens a project's SQLite file safely, for any number of readers and one writer."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from entailgraph.errors import ProjectError
from entailgraph.project import migrations

_KEYS_A_QUERY = 500


class Database:
    """With no path, the project lives in memory. A new file appears at the first write."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._in_use = threading.RLock()
        self._writer = threading.Lock()
        if path is not None and path.exists():
            with self.transaction():
                pass

    @property
    def exists(self) -> bool:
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
            except sqlite3.Error as error:
                raise ProjectError(_explained(self.path, error)) from error
            except (json.JSONDecodeError, UnicodeDecodeError) as error:
                raise ProjectError(_damaged(self.path, "a record cannot be read")) from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep other writers out. The system frees the lock however the process ends."""
        busy = f"{self.path} is being changed by another command. Try again when it has finished."
        if not self._writer.acquire(blocking=False):
            raise ProjectError(busy)
        try:
            if self.path is None:
                yield
                return
            real = self.path.resolve()
            if not real.parent.is_dir():
                raise ProjectError(
                    f"The folder {self.path.parent} does not exist. Create it first."
                )
            if self._is_read_only:
                raise ProjectError(f"{self.path} is read-only. Change a copy of it.")
            lock = FileLock(real.with_name(f".{real.name}.lock"))
            try:
                lock.acquire(timeout=0)
            except Timeout as error:
                raise ProjectError(busy) from error
            except OSError as error:
                raise ProjectError(f"{self.path} cannot be written: {error.strerror}.") from error
            try:
                yield
            finally:
                with suppress(OSError):
                    Path(lock.lock_file).unlink()
                lock.release()
        finally:
            self._writer.release()

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()

    @property
    def _is_read_only(self) -> bool:
        if self.path is None or not self.path.exists():
            return False
        return not all(os.access(one, os.W_OK) for one in (self.path, self.path.resolve().parent))

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path or ":memory:", timeout=60, isolation_level=None, check_same_thread=False
        )
        try:
            application, version, pages, page_size = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version", "page_count", "page_size")
            )
            if pages and application != migrations.APPLICATION_ID:
                raise ProjectError(_not_a_project(self.path))
            # SQLite reads the missing end of a page as zeros.
            if self.path and pages and self.path.stat().st_size < pages * page_size:
                raise ProjectError(_damaged(self.path, "its end is missing"))
            if version > len(migrations.MIGRATIONS):
                raise ProjectError(
                    f"{self.path} has format {version}, from a newer entailgraph; this one reads up"
                    f" to {len(migrations.MIGRATIONS)}. Upgrade entailgraph to open it."
                )
            if self.path and version < len(migrations.MIGRATIONS) and self._is_read_only:
                # An older file that cannot be upgraded is read through a copy that can.
                copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
                connection.backup(copy)
                connection.close()
                connection = copy
            # Deleted text is overwritten, not only unlinked.
            connection.execute("PRAGMA secure_delete = ON")
            migrations.migrate(connection, version)
        except BaseException:
            connection.close()
            raise
        return connection


class StoredCache:
    """A workshop's results, saved chunk by chunk so that an interrupted build resumes."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.used: set[str] = set()

    def get(self, keys: Sequence[str]) -> dict[str, bytes]:
        self.used.update(keys)
        found: dict[str, bytes] = {}
        with self._database.transaction() as connection:
            for start in range(0, len(keys), _KEYS_A_QUERY):
                some = keys[start : start + _KEYS_A_QUERY]
                query = f"SELECT key, value FROM cache WHERE key IN ({','.join('?' * len(some))})"
                found.update(connection.execute(query, some))
        return found

    def put(self, results: Mapping[str, bytes]) -> None:
        with self._database.transaction() as connection:
            connection.executemany("INSERT OR REPLACE INTO cache VALUES (?, ?)", results.items())

    def drop_unused(self, connection: sqlite3.Connection) -> None:
        stored = {key for (key,) in connection.execute("SELECT key FROM cache")}
        connection.executemany("DELETE FROM cache WHERE key = ?", zip(stored - self.used))


class BorrowedCache:
    """Reads a project's results and adds none, for a query while another command may write."""

    def __init__(self, database: Database) -> None:
        self.get = StoredCache(database).get

    def put(self, results: Mapping[str, bytes]) -> None:
        """A query's results are not worth a write lock."""


def _not_a_project(path: Path | None) -> str:
    return f"{path} is not an entailgraph project, and was left as it is. Choose another file."


def _damaged(path: Path | None, cause: object) -> str:
    return f"{path} is damaged ({cause}). Restore a copy, or build a new project."


def _explained(path: Path | None, error: sqlite3.Error) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_NOTADB":
        return _not_a_project(path)
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return (
            f"{path} could not be written ({error}). Its last finished graph is intact. Free some"
            " disk space and run the same command again: it resumes."
        )
    if name.startswith("SQLITE_CORRUPT"):
        return _damaged(path, error)
    return f"{path} could not be opened or changed: {error}."
