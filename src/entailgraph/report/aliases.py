"""Stand-ins for the ids that name or reach a person."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import count

from entailgraph.knowledge import wordnet
from entailgraph.language.privacy.masking import MARK, is_address
from entailgraph.language.privacy.redaction import Redactor

_HEXADECIMAL = re.compile(r"(?<![^\W_])(?=[a-f]*\d)[a-f\d]{4,}(?![^\W_])|\b[a-f]{12,}\b", re.I)
_RANDOM = re.compile(r"[^\W\d_]\d+[^\W\d_]+\d|\d[^\W\d_]+\d+[^\W\d_]")
_FILE_ENDING = re.compile(r"\.[a-z]{3,5}(?=:)")
_REPEAT = re.compile(r"~\d+$")
_SHORTEST_WORD = 3


def spelled_out(code: str) -> str:
    """The words of something like `anna.rossi` or `AnnaRossi84`, as the tagger can read them."""
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", code)))


def aliases_for(ids: Collection[str], redactor: Redactor) -> dict[str, str]:
    """They are counted off, since a hash can be guessed."""
    bare = {key: _REPEAT.sub("", key) for key in ids}
    words = {key: _words(key) for key in set(bare.values())}
    shared = Counter(words.values())
    redactor.read(shared)

    def is_personal(key: str) -> bool:
        if is_address(key):
            return True
        if not (spelled := words[key]):
            return False
        if shared[spelled] > 1:
            # A numbered series, whose stem is a name only if it is, say, a file's.
            return " " in spelled and MARK in redactor.text(spelled)
        if len(spelled) <= _SHORTEST_WORD and any(map(str.isdigit, key)):
            return False
        # What is left may be a user name, which no model knows.
        return MARK in redactor.text(spelled) or not all(
            redactor.is_common(word) or wordnet.english().senses(word.lower())
            for word in spelled.split()
            if len(word) >= _SHORTEST_WORD
        )

    free = (alias for number in count(1) if (alias := f"masked-{number}") not in ids)
    return {key: next(free) for key in sorted(ids) if is_personal(bare[key])}


def _words(key: str) -> str:
    """Empty for a number or a generated code."""
    rest = _HEXADECIMAL.sub(" ", _FILE_ENDING.sub("", key))
    parts = [part for part in re.split(r"[\W_]+", rest) if not _RANDOM.search(part)]
    spelled = spelled_out(" ".join(parts))
    return spelled if any(len(word) >= _SHORTEST_WORD for word in spelled.split()) else ""
