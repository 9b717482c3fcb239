"""How much of a written pattern a question says, word for word."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from rapidfuzz.distance import OSA

from entailgraph.engines.ranking.features import tokens
from entailgraph.language import stemming
from entailgraph.questions.domain import SLOT
from entailgraph.questions.words import ASKING, FILLERS, IRREGULAR_VERBS
from entailgraph.runtime.arrays import Floats

_FILLER_WEIGHT = 0.3


def terms(text: str) -> list[str]:
    """The text's words and slots."""
    parts = SLOT.split(text)
    return [t for at, part in enumerate(parts) for t in ([f"[{part}]"] if at % 2 else tokens(part))]


def stem(term: str) -> str:
    if term in FILLERS or term[0] == "[":
        return {"dov": "dove", "whats": "what", "wheres": "where"}.get(term, term)
    root = stemming.stem(IRREGULAR_VERBS.get(term, term), "en")
    # A domain's English and Italian patterns share one vocabulary.
    return root[:3] + root[3:].rstrip("aeio")


def meant(root: str, known: Collection[str]) -> list[str]:
    """The known stems that this one is, or is one slip of the fingers away from."""
    if root in known:
        return [root]
    is_long = len(root) > 4 and root[0] != "["
    return [other for other in known if is_long and OSA.distance(root, other) <= 1]


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, terms(text)))


class WrittenPatterns:
    """Each relation's written patterns. A word weighs more, the fewer relations use it."""

    def __init__(self, patterns: Sequence[Sequence[str]]) -> None:
        self._patterns = [[stems(text) for text in several] for several in patterns]
        self.vocabularies = [frozenset[str]().union(*several) for several in self._patterns]
        uses = Counter(word for vocabulary in self.vocabularies for word in vocabulary)
        self._weights = {
            word: math.log(1 + len(patterns) / count)
            * (_FILLER_WEIGHT if word in FILLERS - ASKING else 1.0)
            for word, count in uses.items()
        }

    def coverage(self, said: Collection[str]) -> Floats:
        """For each relation and each of its patterns, the share that is among the stems `said`.

        A pattern that says little is covered too easily, so it never reaches 1.
        """
        said = {word for root in said for word in meant(root, self._weights)}
        found = np.zeros((len(self._patterns), max(1, *map(len, self._patterns))), dtype=np.float32)
        for row, patterns in enumerate(self._patterns):
            for column, pattern in enumerate(patterns):
                whole = math.fsum(self._weights[word] for word in pattern)
                covered = math.fsum(self._weights[word] for word in pattern if word in said)
                found[row, column] = covered / (whole + 0.7)
        return found
