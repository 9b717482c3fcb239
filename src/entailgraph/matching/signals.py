"""What speaks for each issue, given a message. All of it comes from embeddings and word counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.preprocessing import normalize

from entailgraph.matching.folder import Arrays
from entailgraph.matching.history import History
from entailgraph.matching.memory import Memory, Recall
from entailgraph.matching.messages import Message
from entailgraph.matching.space import Points, Sparse, count_grams, products, unit
from entailgraph.models.embedding import embed
from entailgraph.models.profiles import Floats, Indices, Profiles
from entailgraph.models.similarity import sentence_vectors
from entailgraph.workshop import Workshop

SIGNALS = ("bias", "examples", "words", "coverage", "meaning", "graph", "familiarity")

# A short text is read best in one piece, and a long one sentence by sentence.
_SHORT = 300
_CURVE = 0.7


@dataclass(frozen=True)
class Encoded:
    """Messages as the models see them. `vectors` and `profiles` have a row for each passage."""

    messages: Sequence[Message]
    counts: Sparse
    wholes: Floats
    vectors: Floats
    profiles: Profiles | None
    starts: Indices

    @classmethod
    def of(
        cls, messages: Sequence[Message], encoder: str, workshop: Workshop, *, profiled: bool
    ) -> "Encoded":
        texts = [passage.text for message in messages for passage in message.passages]
        starts = np.cumsum([0, *(len(message.passages) for message in messages)])
        short = [at for at, message in enumerate(messages) if len(message.text) <= _SHORT]
        both = sentence_vectors([*texts, *(messages[at].text for at in short)], encoder, workshop)
        vectors = both[: len(texts)]
        wholes = unit(np.add.reduceat(vectors, starts[:-1]))
        wholes[short] = both[len(texts) :]
        counts = count_grams([message.text for message in messages])
        profiles = embed(texts, workshop) if profiled else None
        return cls(messages, counts, wholes, vectors, profiles, starts)

    def rows(self, message: int) -> Indices:
        return np.arange(self.starts[message], self.starts[message + 1])


@dataclass(frozen=True)
class Index:
    """The stored texts. The first of them are the issues' descriptions, in the issues' order."""

    memory: Memory
    history: History | None

    @classmethod
    def build(
        cls, stored: Encoded, labels: Floats, sample: Indices
    ) -> "tuple[Index, Floats, Floats]":
        """The index, and the `sample`'s signals: as if new, and as if its issues were unknown."""
        memory, new, unknown = Memory.fit(stored.counts, stored.wholes, labels, curve=_CURVE)
        history = None
        if stored.profiles:
            owners = np.repeat(np.arange(len(labels)), np.diff(stored.starts))
            history = History.link(stored.profiles, owners, labels)
        index = cls(memory, history)
        direct = index._direct(stored, sample, memory.points[sample], is_stored=True)
        return index, _stacked(new[sample], direct), _stacked(unknown[sample], direct)

    def signals(self, new: Encoded) -> Floats:
        """Messages × issues × `SIGNALS`."""
        points = self.memory.space.place(new.counts, new.wholes)
        direct = self._direct(new, np.arange(len(points)), points, is_stored=False)
        return _stacked(self.memory.recall(points), direct)

    def best_passages(self, encoded: Encoded, message: int) -> Indices:
        """For each issue, the message's passage that speaks most for it."""
        passages = encoded.messages[message].passages
        if len(passages) == 1:
            return np.zeros(len(self._descriptions), dtype=np.intp)
        counts = count_grams([passage.text for passage in passages])
        points = self.memory.space.place(counts, encoded.vectors[encoded.rows(message)])
        likeness = points.vectors @ self._descriptions.vectors.T
        best: Indices = (self.memory.recall(points).scores + likeness / 2).argmax(0)
        return best

    def _direct(
        self, encoded: Encoded, chosen: Indices, points: Points, *, is_stored: bool
    ) -> list[Floats]:
        """The signals from the descriptions and from the graph."""
        words = products(points.words, self._by_gram[0])
        meaning, graph = np.zeros_like(words), np.zeros_like(words)
        for at, message in enumerate(chosen.tolist()):
            rows = encoded.rows(message)
            passages = self.memory.space.centred(encoded.vectors[rows])
            meaning[at] = (passages @ self._descriptions.vectors.T).max(0)
            if self.history and encoded.profiles:
                without = (message, rows) if is_stored else None
                graph[at] = self.history.support(encoded.profiles[rows], without)
        return [words, products(points.words.sign(), self._by_gram[1]), meaning, graph]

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

    def arrays(self) -> Arrays:
        return self.memory.arrays() | (self.history.arrays() if self.history else {})

    @classmethod
    def from_arrays(cls, arrays: Arrays, labels: Floats) -> "Index":
        history = History.from_arrays(arrays, labels) if "statements" in arrays else None
        return cls(Memory.from_arrays(arrays), history)


def _stacked(recall: Recall, direct: list[Floats]) -> Floats:
    ones = np.ones_like(recall.scores)
    return np.stack([ones, recall.scores, *direct, ones * recall.familiarity[:, None]], axis=2)
