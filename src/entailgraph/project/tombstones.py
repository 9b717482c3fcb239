"""Keeps deleted rows out, under whatever id they come again, and without keeping their words."""

import re
from collections.abc import Collection, Mapping

from entailgraph.runtime.texts import digest
from entailgraph.sources.interaction import Interaction

DELETED = "deleted"
# A text this long is one person's, whatever its id.
_TELLING_WORDS = 6
_TELLING_ID = re.compile(r"[@\s]|\.[A-Za-z]\w{1,4}\b")


def fingerprint(text: str) -> str:
    return digest(*text.split())


def tombstone(key: str) -> Interaction:
    """An id that is a file's name or an address says something too, so only its hash stays."""
    return Interaction(
        f"deleted-{digest(key)}" if _TELLING_ID.search(key) else key, "", "", skipped=DELETED
    )


def is_buried(row: Interaction, buried: Mapping[str, Collection[str]]) -> bool:
    """`buried` has the tombstones' ids for each fingerprint."""
    ids = buried.get(fingerprint(row.text), ())
    is_telling = len(row.text.split()) >= _TELLING_WORDS
    return bool(ids) and (is_telling or bare_id(row.id) in ids)


def bare_id(key: str) -> str:
    """A hash of the id without the file's name that `--ids-per-file` puts before it."""
    return digest(key.rpartition(":")[2])
