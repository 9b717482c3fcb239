"""What speaks for each issue, given a message. All of it comes from embeddings and word counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.preprocessing import normalize

from entailgraph.engines.protocol import Pair, shared_language
from entailgraph.engines.ranking.features import Features
from entailgraph.engines.ranking.memory import Memory
from entailgraph.engines.ranking.ranker import PairAt, Signals
from entailgraph.matching.messages import Encoded, Message, Passage

DEFAULT_WEIGHTS = {
    "bias": -5.0,
    "examples": 6.0,
    "words": 4.0,
    "coverage": 2.0,
    "meaning": 8.0,
    "familiarity": 2.0,
    "read": -0.3,
    "entailed": 1.5,
}
# With examples, an issue's description matters less.
DEFAULTS_WITH_EXAMPLES = DEFAULT_WEIGHTS | {"examples": 11.0, "words": 2.0, "meaning": 4.5}


@dataclass(frozen=True)
class Index:
    """The memory's first texts are the issues' descriptions, in the issues' order."""

    descriptions: Sequence[Message]
    memory: Memory

    def signals(self, messages: Sequence[Encoded]) -> Signals:
        wholes = np.array([one.whole for one in messages])
        new = self.memory.features([one.text for one in messages], wholes)
        passages = normalize(np.vstack([one.vectors for one in messages]) - self.memory.centre)
        starts = np.cumsum([0, *(len(one.passages) for one in messages[:-1])])
        return {
            **self.memory.recall(new),
            "words": self._described.shared(new.words),
            "coverage": self._telling.shared(new.words.sign()),
            "meaning": np.maximum.reduceat(passages @ self._described.vectors.T, starts),
        }

    def best_passages(self, message: Encoded) -> list[Passage]:
        """For each issue, the message's passage that speaks most for it."""
        if len(message.passages) == 1:
            return [*message.passages] * len(self.descriptions)
        new = self.memory.features([one.text for one in message.passages], message.vectors)
        scores = self.memory.recall(new)["examples"] + new.vectors @ self._described.vectors.T / 2
        return [message.passages[at] for at in scores.argmax(0)]

    def pairs(self, messages: Sequence[Encoded]) -> PairAt:
        """An engine is asked whether a message's best passage entails the description."""

        def pair_at(row: int, issue: int) -> Pair:
            message, description = messages[row], self.descriptions[issue]
            language = shared_language(message.language, description.language)
            return Pair(self.best_passages(message)[issue].text, description.text, language)

        return pair_at

    @cached_property
    def _described(self) -> Features:
        return self.memory.stored[: len(self.descriptions)]

    @cached_property
    def _telling(self) -> Features:
        """Each n-gram's share in what sets its description apart from the others."""
        words = self._described.words.copy()
        words.data *= np.log((words.shape[0] + 1) / np.bincount(words.indices)[words.indices])
        return Features(normalize(words, "l1"), self._described.vectors)
