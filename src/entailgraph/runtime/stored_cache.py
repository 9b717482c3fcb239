"""The slow steps' results, saved chunk by chunk so that an interrupted build resumes."""

import json
import sqlite3
from collections.abc import Mapping, Sequence

from entailgraph.runtime.database import Database


class StoredCache:
    """A query adds no results, since another command may be writing. Only a cache that `prunes`
    spends memory on knowing what was used."""

    def __init__(self, database: Database, *, writes: bool = True, prunes: bool = False) -> None:
        self._database, self._writes, self._prunes = database, writes, prunes
        self.used: set[str] = set()

    def get(self, keys: Sequence[str]) -> dict[str, bytes]:
        self.used.update(keys if self._prunes else ())
        query = "SELECT key, value FROM cache WHERE key IN (SELECT value FROM json_each(?))"
        with self._database.transaction() as connection:
            return dict(connection.execute(query, [json.dumps(keys)]))

    def put(self, results: Mapping[str, bytes]) -> None:
        if self._writes:
            with self._database.transaction() as connection:
                query = "INSERT OR REPLACE INTO cache VALUES (?, ?)"
                connection.executemany(query, results.items())

    def drop_unused(self, connection: sqlite3.Connection) -> None:
        stored = {key for (key,) in connection.execute("SELECT key FROM cache")}
        connection.executemany("DELETE FROM cache WHERE key = ?", zip(stored - self.used))
