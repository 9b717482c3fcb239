"""Recognises a statement and its negation by their words."""

import re

from entailgraph.language.stemming import stem
from entailgraph.language.tables import TABLES

_NEGATIONS = frozenset().union(*(table.negations for table in TABLES.values()))
_CONTRACTIONS = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not"}
# Words that negating a statement adds, drops or changes.
_CARRIERS = frozenset(
    """do does did a an the any some ever always ein eine einen einem einer immer mehr
    un uno una più sempre""".split()
)


def skeleton(text: str) -> tuple[frozenset[str], bool]:
    """The text's word stems without its negations, and whether it is negated."""
    plain = text.lower().replace("’", "'")
    for contraction, spelled in _CONTRACTIONS.items():
        plain = plain.replace(contraction, spelled)
    words = re.findall(r"\w+", plain)
    # Italian doubles its negations, so they are not counted.
    is_negated = any(word in _NEGATIONS for word in words)
    rest = (word for word in words if word not in _NEGATIONS and word not in _CARRIERS)
    # Only English changes a verb to negate it: "works", "does not work".
    return frozenset(stem(word, "en") for word in rest), is_negated
