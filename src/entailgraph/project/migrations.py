"""The project file's format. Append a migration to change it; never edit a released one."""

from entailgraph.runtime.database import FileFormat

MIGRATIONS = (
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
    # A language model may answer a review, and word a theme.
    """
    ALTER TABLE answers ADD COLUMN model TEXT NOT NULL DEFAULT '';
    ALTER TABLE recounts ADD COLUMN by_model INTEGER NOT NULL DEFAULT 0
    """,
)

PROJECT = FileFormat(
    "an entailgraph project",
    int.from_bytes(b"entg"),
    MIGRATIONS,
    # Deleted text is overwritten, not only unlinked.
    "PRAGMA busy_timeout = 60000; PRAGMA secure_delete = ON",
    "INSERT INTO migrations SELECT user_version, datetime('now') FROM pragma_user_version",
)
