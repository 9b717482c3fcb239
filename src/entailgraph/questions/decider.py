"""Decides which relations' patterns a question entails."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from entailgraph.engines.protocol import Pair, shared_language
from entailgraph.engines.ranking.folder import Arrays
from entailgraph.engines.ranking.judge import Judge
from entailgraph.engines.ranking.memory import Memory
from entailgraph.engines.ranking.ranker import PairAt, Ranker, Signals
from entailgraph.models.similarity import sentence_vectors
from entailgraph.questions.domain import SLOT
from entailgraph.questions.mining import (
    Mined,
    SubsequenceIndex,
    held_out_precisions,
    mine,
    precisions,
)
from entailgraph.questions.wording import WrittenPatterns, stem, stems, terms
from entailgraph.runtime.arrays import Floats
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.texts import digest

DEFAULT_WEIGHTS = {
    "bias": -4.5,
    "examples": 6.0,
    "coverage": 5.0,
    "subsequence": 0.5,
    "read": -0.3,
    "entailed": 1.0,
}

_CURVE = 0.25


@dataclass(frozen=True)
class Question:
    """With slots for the things that it names."""

    text: str
    language: str
    named: Collection[str] = ()
    """Slots that are filled elsewhere in the message, and that "it" may stand for."""


@dataclass(frozen=True)
class RelationPatterns:
    """A relation's written patterns, and those found in labelled questions."""

    written: Sequence[Question]
    mined: Mined


@dataclass(frozen=True)
class Decider:
    relations: Mapping[str, RelationPatterns]
    encoder: str
    memory: Memory
    ranker: Ranker

    @classmethod
    def fit(
        cls,
        written: Mapping[str, Sequence[Question]],
        questions: Sequence[Question],
        labels: Floats,
        encoder: str,
        judge: Judge,
        executor: Executor,
    ) -> "Decider":
        """`labels` is questions × relations, and may have no rows."""
        texts = [one.text for several in (questions, *written.values()) for one in several]
        own = np.repeat(np.eye(len(written), dtype=np.float32), [*map(len, written.values())], 0)
        encoded = _encoded(texts, encoder, executor)
        memory, held_out, _ = Memory.fit(*encoded, np.vstack([labels, own]), curve=_CURVE)
        searchable = SubsequenceIndex([terms(question.text) for question in questions])
        entries = map(RelationPatterns, written.values(), mine(searchable, labels))
        relations = dict(zip(written, entries, strict=True))
        decider = cls(relations, encoder, memory, Ranker(DEFAULT_WEIGHTS, judge, compete=False))
        if not questions:
            return decider
        rows = np.random.default_rng(0).permutation(len(questions))
        sample, mined = [questions[row] for row in rows], held_out_precisions(searchable, labels)
        signals = decider._signals(sample, held_out["examples"][rows], mined[rows])
        ranker = decider.ranker.fit(signals, labels[rows], decider._pairs(sample))
        return replace(decider, ranker=ranker)

    def chances(self, questions: Sequence[Question], executor: Executor, *, reads: bool) -> Floats:
        """Questions × relations. The engine `reads` the likeliest of those in doubt."""
        encoded = _encoded([question.text for question in questions], self.encoder, executor)
        scores = self.memory.recall(self.memory.features(*encoded))["examples"]
        searchable = SubsequenceIndex([terms(question.text) for question in questions])
        mined = precisions(searchable, [entry.mined for entry in self.relations.values()])
        signals = self._signals(questions, scores, mined)
        return self.ranker.chances(signals, self._pairs(questions) if reads else None)

    def nearest_pattern(self, question: Question, relation: str) -> Question:
        """The relation's written pattern that the question comes closest to saying."""
        row, written = list(self.relations).index(relation), self.relations[relation].written
        coverage = self.patterns.coverage({*stems(question.text), *question.named})[row]
        ranked = zip(written, coverage.tolist(), strict=False)
        return max(ranked, key=lambda one: one[1] + 0.2 * (one[0].language == question.language))[0]

    @cached_property
    def patterns(self) -> WrittenPatterns:
        return WrittenPatterns(
            [[one.text for one in entry.written] for entry in self.relations.values()]
        )

    @cached_property
    def vocabularies(self) -> dict[str, frozenset[str]]:
        """The stems in each relation's written and mined patterns."""
        written = zip(self.relations.items(), self.patterns.vocabularies, strict=True)
        return {
            name: words | {stem(term) for pattern in entry.mined for term in pattern}
            for (name, entry), words in written
        }

    def _signals(self, questions: Sequence[Question], scores: Floats, mined: Floats) -> Signals:
        coverage = [self.patterns.coverage({*stems(q.text), *q.named}).max(1) for q in questions]
        return {"examples": scores, "coverage": np.array(coverage), "subsequence": mined}

    def _pairs(self, questions: Sequence[Question]) -> PairAt:
        """An engine is asked whether a question entails the relation's nearest pattern."""

        def pair_at(row: int, column: int) -> Pair:
            question = questions[row]
            pattern = self.nearest_pattern(question, list(self.relations)[column])
            language = shared_language(question.language, pattern.language)
            return Pair(_spoken(question.text), _spoken(pattern.text), language)

        return pair_at

    def record(self) -> dict[str, Any]:
        relations = {
            name: {
                "written": [[one.language, one.text] for one in entry.written],
                "mined": {" ".join(pattern): share for pattern, share in entry.mined.items()},
            }
            for name, entry in self.relations.items()
        }
        settings = {
            "engine": self.ranker.judge.name,
            "encoder": self.encoder,
            "weights": self.ranker.weights,
        }
        return settings | {"relations": relations}

    @classmethod
    def from_record(cls, record: Mapping[str, Any], arrays: Arrays, judge: Judge) -> "Decider":
        relations = {
            name: RelationPatterns(
                [Question(text, language) for language, text in entry["written"]],
                {tuple(text.split()): float(share) for text, share in entry["mined"].items()},
            )
            for name, entry in record["relations"].items()
        }
        weights = {name: float(record["weights"][name]) for name in DEFAULT_WEIGHTS}
        ranker = Ranker(weights, judge, compete=False)
        return cls(relations, record["encoder"], Memory.from_arrays(arrays), ranker)


def _encoded(texts: Sequence[str], encoder: str, executor: Executor) -> tuple[list[str], Floats]:
    """Among the words, a slot is one of its own: naming a movie is not saying "movie"."""
    worded = [SLOT.sub(lambda slot: f" {digest(slot[1])[:3]} ", text) for text in texts]
    return worded, sentence_vectors([*map(_spoken, texts)], encoder, executor)


def _spoken(text: str) -> str:
    """Models read "CINEMA" better than "[CINEMA]"."""
    return SLOT.sub(r"\1", text)
