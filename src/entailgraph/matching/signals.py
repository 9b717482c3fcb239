"""What speaks for each issue, given a message. All of it comes from embeddings and word counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.preprocessing import normalize

from entailgraph.matching.folder import Arrays
from entailgraph.matching.history import History
from entailgraph.matching.memory import Memory
from entailgraph.matching.messages import Message
from entailgraph.matching.space import Points, Sparse, count_grams, products, unit
from entailgraph.models.embedding import embed
from entailgraph.models.profiles import Floats, Indices, Profiles
from entailgraph.models.similarity import sentence_vectors
from entailgraph.workshop import Workshop

SIGNALS = ("bias", "examples", "words", "coverage", "meaning", "graph")


@dataclass(frozen=True)
class Encoded:
    """Messages as the models see them. `vectors` and `profiles` have a row for each passage."""

    messages: Sequence[Message]
    counts: Sparse
    vectors: Floats
    profiles: Profiles | None
    starts: Indices

    @classmethod
    def of(
        cls, messages: Sequence[Message], encoder: str, workshop: Workshop, *, profiled: bool
    ) -> "Encoded":
        texts = [passage.text for message in messages for passage in message.passages]
        return cls(
            messages,
            count_grams([message.text for message in messages]),
            sentence_vectors(texts, encoder, workshop),
            embed(texts, workshop) if profiled else None,
            np.cumsum([0, *(len(message.passages) for message in messages)]),
        )

    def rows(self, message: int) -> Indices:
        return np.arange(self.starts[message], self.starts[message + 1])

    @property
    def wholes(self) -> Floats:
        return unit(np.add.reduceat(self.vectors, self.starts[:-1]))


@dataclass(frozen=True)
class Index:
    """The stored texts. The first of them are the issues' descriptions, in the issues' order."""

    memory: Memory
    history: History | None

    @classmethod
    def build(cls, stored: Encoded, labels: Floats, sample: Indices) -> "tuple[Index, Floats]":
        """The index, and the signals of the `sample` of its texts, each as if it were new."""
        memory, held_out = Memory.fit(stored.counts, stored.wholes, labels)
        history = None
        if stored.profiles:
            owners = np.repeat(np.arange(len(labels)), np.diff(stored.starts))
            history = History.link(stored.profiles, owners, labels)
        index = cls(memory, history)
        return index, index._signals(stored, sample, memory.points[sample], held_out[sample], True)

    def signals(self, new: Encoded) -> Floats:
        """Messages × issues × `SIGNALS`."""
        points = self.memory.space.place(new.counts, new.wholes)
        return self._signals(new, np.arange(len(points)), points, self.memory.scores(points), False)

    def best_passages(self, encoded: Encoded, message: int) -> Indices:
        """For each issue, the message's passage that speaks most for it."""
        passages = encoded.messages[message].passages
        if len(passages) == 1:
            return np.zeros(len(self._descriptions), dtype=np.intp)
        counts = count_grams([passage.text for passage in passages])
        points = self.memory.space.place(counts, encoded.vectors[encoded.rows(message)])
        likeness = points.vectors @ self._descriptions.vectors.T
        best: Indices = (self.memory.scores(points) + likeness / 2).argmax(0)
        return best

    def _signals(
        self, encoded: Encoded, chosen: Indices, points: Points, scores: Floats, is_stored: bool
    ) -> Floats:
        meaning, graph = np.zeros_like(scores), np.zeros_like(scores)
        for at, message in enumerate(chosen.tolist()):
            rows = encoded.rows(message)
            passages = self.memory.space.centred(encoded.vectors[rows])
            meaning[at] = (passages @ self._descriptions.vectors.T).max(0)
            if self.history and encoded.profiles:
                without = (message, rows) if is_stored else None
                graph[at] = self.history.support(encoded.profiles[rows], without)
        words = products(points.words, self._by_gram[0])
        coverage = products(points.words.sign(), self._by_gram[1])
        return np.stack([np.ones_like(scores), scores, words, coverage, meaning, graph], axis=2)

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
