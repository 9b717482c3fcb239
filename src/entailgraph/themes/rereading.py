"""The NLI model's second look at the fragments that a statement is likely to count."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from entailgraph.engines.neural import NeuralEngine
from entailgraph.engines.protocol import MIXED, Pair, shared_language
from entailgraph.language.detect import language_of
from entailgraph.models.meanings import KINDS
from entailgraph.runtime.arrays import Floats, Indices
from entailgraph.runtime.executor import Executor, Item
from entailgraph.runtime.texts import canonical, digest
from entailgraph.themes import scoring
from entailgraph.themes.corpus import Corpus

_MOST_READ = 500
_LIKELY = -0.7
# The encoder misses unusual wordings, so a statement's nearest fragments are always read.
_NEAREST = 12
# A fragment in another language can share no word with it, and starts no lower than this.
_FOREIGN = -1.5
# The reader was tuned for entailment, and seldom gives a contradiction more than this.
_OPPOSED = 0.15


def reread(
    statement: str, odds: Floats, corpus: Corpus, reader: NeuralEngine, executor: Executor
) -> Floats:
    """The log-odds with the readings added. Where there are too many to read, a sample shows how
    far to move the others."""
    # "Parking" entails nothing. Its question or its rating made it a point.
    is_bare = corpus.meanings.kind_odds.argmax(1) == KINDS.index(scoring.ANY_SIDE)
    nearest = np.argsort(-odds, kind="stable")[:_NEAREST]
    nearest = nearest[odds[nearest] > -scoring.SURE]
    likely = np.union1d(np.flatnonzero(odds > _LIKELY), nearest)
    likely = likely[~is_bare[likely]]
    items = _items(statement, likely, corpus)
    sample = sorted(set(items), key=lambda item: digest(*item))[:_MOST_READ]
    results = dict(zip(sample, executor.run(_Read(reader), sample, chunk=128), strict=True))
    is_read = np.array([item in results for item in items], dtype=bool)
    readings = np.array([struct.unpack("<2f", results[item]) for item in items if item in results])
    if not len(readings):
        return odds
    entailed, opposed = readings.T
    weights = scoring.WEIGHTS
    changes = weights.reading * logit(entailed.clip(1e-3, 1 - 1e-3)) + weights.leeway
    shared = scoring.shared_words(corpus, [statement])[likely, 0]
    clues = np.stack([odds[likely] / 2, 3 * shared, np.ones(len(likely))], axis=1)
    known = clues[is_read]
    line = np.linalg.solve(known.T @ known + 2 * np.eye(3), known.T @ changes)
    result = odds.copy()
    foreign = likely[[language == MIXED for _, _, language in items]]
    result[foreign] = odds[foreign].clip(min=_FOREIGN)
    result[likely[is_read]] += np.where(opposed > _OPPOSED, scoring.NEVER, changes)
    result[likely[~is_read]] += clues[~is_read] @ line
    return result


def _items(statement: str, rows: Indices, corpus: Corpus) -> list[Item]:
    language = language_of(statement, [corpus.language])
    return [
        (canonical(one.text), canonical(statement), shared_language(one.language, language))
        for one in (corpus.fragments[at] for at in rows.tolist())
    ]


@dataclass(frozen=True)
class _Read:
    reader: NeuralEngine
    description: str = "Reading likely members"

    @property
    def identity(self) -> str:
        return f"reread {self.reader.identity}"

    def __call__(self, items: Sequence[Item]) -> list[bytes]:
        judged = self.reader.judge([Pair(text, other, language) for text, other, language in items])
        return [
            struct.pack("<2f", j.scores["entailment"], j.scores["contradiction"]) for j in judged
        ]
