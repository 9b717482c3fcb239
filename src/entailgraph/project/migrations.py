"""The project file's format. Append a migration to change it; never edit a released one."""

import sqlite3
from collections.abc import Sequence

APPLICATION_ID = int.from_bytes(b"entg")

MIGRATIONS: Sequence[str] = (
    """
    CREATE TABLE migrations (version INTEGER PRIMARY KEY, applied TEXT NOT NULL);
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE interactions (
        id TEXT PRIMARY KEY, text TEXT NOT NULL, origin TEXT NOT NULL, date TEXT NOT NULL,
        topic TEXT NOT NULL, rating REAL, columns TEXT NOT NULL, language TEXT NOT NULL,
        skipped TEXT NOT NULL
    );
    CREATE TABLE nodes (
        id TEXT NOT NULL UNIQUE, label TEXT NOT NULL, kind TEXT NOT NULL, statements TEXT NOT NULL,
        interactions TEXT NOT NULL, mentions TEXT NOT NULL, form REAL NOT NULL,
        hidden INTEGER NOT NULL, pinned INTEGER NOT NULL
    );
    CREATE TABLE edges (
        source TEXT NOT NULL, target TEXT NOT NULL, confidence REAL NOT NULL, origin TEXT NOT NULL
    );
    CREATE TABLE topics (
        id TEXT NOT NULL UNIQUE, label TEXT NOT NULL, interactions TEXT NOT NULL, top TEXT NOT NULL
    );
    CREATE TABLE corrections (
        action TEXT NOT NULL, first TEXT NOT NULL, second TEXT NOT NULL, text TEXT NOT NULL
    );
    CREATE TABLE cache (key TEXT PRIMARY KEY, value BLOB NOT NULL);
    """,
    # Corrections become a layer over the stored graph. A format-1 graph has its own worked in,
    # and `applied` says how many those are.
    """
    ALTER TABLE interactions ADD COLUMN questions TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE nodes ADD COLUMN code TEXT;
    ALTER TABLE corrections ADD COLUMN nodes TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE corrections ADD COLUMN members TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE corrections ADD COLUMN kind TEXT NOT NULL DEFAULT '';
    CREATE TABLE themes (node TEXT NOT NULL UNIQUE, theme TEXT NOT NULL);
    CREATE TABLE answers (
        interaction TEXT NOT NULL UNIQUE, asked TEXT NOT NULL, made TEXT NOT NULL
    );
    CREATE TABLE recounts (node TEXT NOT NULL UNIQUE, members TEXT NOT NULL, estimate TEXT);
    INSERT INTO settings SELECT 'applied', count(*) FROM corrections
    """,
)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Bring a file from `version` to the current one, a whole step or none at a time."""
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(
            f"""BEGIN IMMEDIATE; {script};
            INSERT INTO migrations VALUES ({number}, datetime('now'));
            PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"""
        )
