"""Puts candidate pairs to an engine, and gathers the evidence for the optimiser."""

import math
import struct
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from entailgraph.engines import feedback
from entailgraph.engines.protocol import Engine, Pair, shared_language
from entailgraph.graph.model import Link
from entailgraph.language.negation import skeleton
from entailgraph.models.meanings import Meanings, meanings_of
from entailgraph.runtime.executor import Executor, Item

# No engine is so sure that one pair should outweigh a whole group.
_MOST_ODDS = 5.0
_PAIRS_AT_ONCE = 20_000


@dataclass(frozen=True)
class PairScorer:
    """An engine with the encoder that picks its pairs, and the executor that runs both."""

    engine: Engine
    executor: Executor = field(default_factory=Executor)

    def meanings(self, texts: Sequence[str]) -> Meanings:
        if isinstance(self.engine, feedback.FeedbackEngine):
            return meanings_of(texts, self.executor, self.engine.encoder)
        return meanings_of(texts, self.executor)

    @property
    def is_feedback(self) -> bool:
        return isinstance(self.engine, feedback.FeedbackEngine)

    def affordable(self, pairs: Mapping[Link, Pair], most_read: int) -> dict[Link, Pair]:
        """The pairs that the feedback engine settles without its NLI model, and the first
        `most_read` of the rest. Other engines judge them all."""
        if not self.is_feedback or len(pairs) <= most_read:
            return dict(pairs)
        unread = set([link for link, pair in pairs.items() if feedback.is_open(pair)][most_read:])
        return {link: pair for link, pair in pairs.items() if link not in unread}

    def judge(self, pairs: Sequence[Pair]) -> list[float]:
        """The log-odds that each pair is an entailment."""
        items = [(p.text, p.hypothesis, p.language, _written(p.estimate)) for p in pairs]
        results = self.executor.run(_Judge(self.engine), items, chunk=256)
        return [struct.unpack("<f", one)[0] for one in results]

    def judge_links(self, pairs: Mapping[Link, Pair]) -> dict[Link, float]:
        return dict(zip(pairs, self.judge(list(pairs.values())), strict=True))


def estimated_pairs(
    texts: Sequence[str], languages: Sequence[str], meanings: Meanings, links: Sequence[Link]
) -> dict[Link, Pair]:
    """A pair for each link, in the same order, with the encoder's estimate."""
    estimates: list[float] = []
    for start in range(0, len(links), _PAIRS_AT_ONCE):
        sources, targets = np.array(links[start : start + _PAIRS_AT_ONCE]).T
        estimates += feedback.estimates(meanings[sources], meanings[targets]).tolist()
    return {
        (a, b): Pair(texts[a], texts[b], shared_language(languages[a], languages[b]), estimate)
        for (a, b), estimate in zip(links, estimates, strict=True)
    }


def _written(estimate: float | None) -> str:
    return "" if estimate is None else f"{estimate:.2f}"


def sides(texts: Sequence[str], stances: Sequence[int]) -> list[dict[Hashable, bool]]:
    """What keeps statements apart whatever an engine says: a negation, or praise and complaint."""
    taken: list[dict[Hashable, bool]] = [dict([skeleton(text)]) for text in texts]
    for matters, stance in zip(taken, stances, strict=True):
        if stance:
            matters["praise"] = stance > 0
    return taken


@dataclass(frozen=True)
class _Judge:
    engine: Engine
    description: str = "Judging pairs"

    @property
    def identity(self) -> str:
        return f"judge {self.engine.identity}"

    def __call__(self, items: Sequence[Item]) -> list[bytes]:
        pairs = [
            Pair(text, other, language, float(odds) if odds else None)
            for text, other, language, odds in items
        ]
        results = []
        for judgment in self.engine.judge(pairs):
            chance = min(max(judgment.scores.get("entailment", 0.0), 1e-6), 1 - 1e-6)
            odds = min(max(math.log(chance / (1 - chance)), -_MOST_ODDS), _MOST_ODDS)
            if judgment.label == "entailment":
                # With three labels, the likeliest may have under a half.
                odds = max(odds, 0.01)
            results.append(struct.pack("<f", odds))
        return results
