"""The knowledge base's format. Append a migration to change it; never edit a released one."""

from entailgraph.runtime.database import FileFormat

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

KNOWLEDGE_BASE = FileFormat(
    "a knowledge base",
    int.from_bytes(b"EGkb"),
    _MIGRATIONS,
    # Writing pages out early would wait for readers, and then lock them out.
    "PRAGMA busy_timeout = 2000; PRAGMA cache_spill = OFF",
)
