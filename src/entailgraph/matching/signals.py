"""What speaks for each issue, given a message. All of it comes from embeddings and word counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.preprocessing import normalize

from entailgraph.matching.memory import Memory, Recall
from entailgraph.matching.messages import Message
from entailgraph.matching.space import Points, Sparse, count_grams, products, unit
from entailgraph.models.catalog import ENGLISH_ENCODER, LARGE_ENGLISH_ENCODER
from entailgraph.models.profiles import Floats, Indices
from entailgraph.models.similarity import sentence_vectors
from entailgraph.workshop import Workshop

SIGNALS = ("bias", "examples", "words", "coverage", "meaning", "familiarity")
BOTH_ENGLISH = "english"

_MODELS = {BOTH_ENGLISH: [LARGE_ENGLISH_ENCODER.name, ENGLISH_ENCODER.name]}
# A short text is read best in one piece, and a long one sentence by sentence.
_SHORT = 300
_CURVE = 0.7


@dataclass(frozen=True)
class Encoded:
    """Messages as the models see them. `vectors` has a row for each passage."""

    messages: Sequence[Message]
    counts: Sparse
    wholes: Floats
    vectors: Floats
    starts: Indices

    @classmethod
    def of(cls, messages: Sequence[Message], encoder: str, workshop: Workshop) -> "Encoded":
        passages = [passage.text for message in messages for passage in message.passages]
        starts = np.cumsum([0, *(len(message.passages) for message in messages)])
        short = [at for at, message in enumerate(messages) if len(message.text) <= _SHORT]
        texts, models = (
            passages + [messages[at].text for at in short],
            _MODELS.get(encoder, [encoder]),
        )
        both = unit(np.hstack([sentence_vectors(texts, model, workshop) for model in models]))
        vectors = both[: len(passages)]
        wholes = unit(np.add.reduceat(vectors, starts[:-1]))
        wholes[short] = both[len(passages) :]
        counts = count_grams([message.text for message in messages])
        return cls(messages, counts, wholes, vectors, starts)


@dataclass(frozen=True)
class Index:
    """The stored texts. The first of them are the issues' descriptions, in the issues' order."""

    memory: Memory

    @classmethod
    def build(
        cls, stored: Encoded, labels: Floats, sample: Indices
    ) -> "tuple[Index, Floats, Floats]":
        """The index, and the `sample`'s signals: as if new, and as if its issues were unknown."""
        memory, new, unknown = Memory.fit(stored.counts, stored.wholes, labels, curve=_CURVE)
        index = cls(memory)
        direct = [signal[sample] for signal in index._direct(stored, memory.points)]
        return index, _stacked(new[sample], direct), _stacked(unknown[sample], direct)

    def signals(self, new: Encoded) -> Floats:
        """Messages × issues × `SIGNALS`."""
        points = self.memory.space.place(new.counts, new.wholes)
        return _stacked(self.memory.recall(points), self._direct(new, points))

    def best_passages(self, encoded: Encoded, message: int) -> Indices:
        """For each issue, the message's passage that speaks most for it."""
        passages = encoded.messages[message].passages
        if len(passages) == 1:
            return np.zeros(len(self._descriptions), dtype=np.intp)
        counts = count_grams([passage.text for passage in passages])
        vectors = encoded.vectors[encoded.starts[message] : encoded.starts[message + 1]]
        points = self.memory.space.place(counts, vectors)
        likeness = points.vectors @ self._descriptions.vectors.T
        best: Indices = (self.memory.recall(points).scores + likeness / 2).argmax(0)
        return best

    def _direct(self, encoded: Encoded, points: Points) -> list[Floats]:
        """The signals from the descriptions."""
        likeness = self.memory.space.centred(encoded.vectors) @ self._descriptions.vectors.T
        return [
            products(points.words, self._by_gram[0]),
            products(points.words.sign(), self._by_gram[1]),
            np.maximum.reduceat(likeness, encoded.starts[:-1]),
        ]

    @cached_property
    def _descriptions(self) -> Points:
        return self.memory.points[: self.memory.votes.shape[1]]

    @cached_property
    def _by_gram(self) -> tuple[Sparse, Sparse]:
        """The descriptions' n-grams, and each one's share in what sets its description apart."""
        words = self._descriptions.words
        telling = words.copy()
        telling.data *= np.log((words.shape[0] + 1) / np.bincount(words.indices)[words.indices])
        return words.T.tocsr(), normalize(telling, "l1").T.tocsr()


def _stacked(recall: Recall, direct: list[Floats]) -> Floats:
    ones = np.ones_like(recall.scores)
    return np.stack([ones, recall.scores, *direct, ones * recall.familiarity[:, None]], axis=2)
