"""Puts candidate pairs to an engine, and gathers the evidence for the optimiser."""

import math
import struct
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from entailgraph.engines import feedback
from entailgraph.engines.protocol import MIXED, Engine, Pair, shared_language
from entailgraph.graph import sampling
from entailgraph.graph.affinity import Affinity, Guess
from entailgraph.graph.evidence import UNJUDGED_DISCOUNT
from entailgraph.graph.model import Link
from entailgraph.language.negation import skeleton
from entailgraph.models.embedding import SHIPPED_ENCODER, embed
from entailgraph.models.profiles import Profiles
from entailgraph.workshop import Item, Workshop

# No engine is so sure that one pair should outweigh a whole group.
_MOST_ODDS = 5.0
_PAIRS_AT_ONCE = 20_000
# Engines let almost any complaint entail a vague one. A low guess counts against that.
_OFF_SUBJECT = 2.5
# They are also too strict with long, untidy fragments. A high guess counts for those.
_ON_SUBJECT, _MOST_LEEWAY = 1.2, 2.2
# A fragment makes one point, so a much likelier hypothesis counts against the others.
_RIVALRY, _MOST_RIVALRY = 0.8, 3.0
# Above this cosine the encoder knows a translation better than the NLI model does.
_TRANSLATION = 0.92


@dataclass(frozen=True)
class Merger:
    """An engine with the encoder that picks its pairs, and the workshop that runs both."""

    engine: Engine
    workshop: Workshop = field(default_factory=Workshop)

    @property
    def encoder(self) -> Path:
        if isinstance(self.engine, feedback.FeedbackEngine):
            return self.engine.encoder
        return SHIPPED_ENCODER

    def profiles(self, texts: Sequence[str]) -> Profiles:
        return embed(texts, self.workshop, self.encoder)

    def judge(
        self,
        texts: Sequence[str],
        languages: Sequence[str],
        profiles: Profiles,
        pairs: Iterable[Link],
        *,
        most_read: int | None = None,
        affinity: Affinity | None = None,
    ) -> dict[Link, float]:
        """The log-odds that each pair is an entailment.

        The feedback engine reads `most_read` pairs, those where most is at stake, and the rest
        are inferred from those, `affinity` and the estimate. Other engines judge them all.
        """
        links = sorted(pairs)
        estimates = _each(links, lambda a, b: feedback.estimates(profiles[a], profiles[b]))
        if affinity:
            guesses = _each(links, affinity.paired)
        else:
            guesses = {link: estimate - UNJUDGED_DISCOUNT for link, estimate in estimates.items()}
        asked = {
            (a, b): Pair(texts[a], texts[b], shared_language(languages[a], languages[b]), estimate)
            for (a, b), estimate in estimates.items()
        }
        is_limited = most_read is not None and len(asked) > most_read
        if is_sampled := is_limited and isinstance(self.engine, feedback.FeedbackEngine):
            asked = {link: asked[link] for link in sampling.by_stake(asked)[:most_read]}
        items = [(p.text, p.hypothesis, p.language, f"{p.estimate:.2f}") for p in asked.values()]
        results = self.workshop.run(_Judge(self.engine), items, chunk=256)
        odds = {link: struct.unpack("<f", one)[0] for link, one in zip(asked, results, strict=True)}
        if isinstance(self.engine, feedback.FeedbackEngine):
            for (a, b), pair in asked.items():
                if (
                    pair.language == MIXED
                    and profiles.vectors[a] @ profiles.vectors[b] > _TRANSLATION
                ):
                    odds[a, b] = max(odds[a, b], pair.estimate or 0.0)
        odds |= sampling.extended(odds, guesses, estimates, profiles.vectors)
        if affinity:
            for link, change in _subject_odds(guesses, texts, is_sampled).items():
                odds[link] += change
        return {link: min(odds[link], _MOST_ODDS) for link in links}


def _subject_odds(
    guesses: dict[Link, float], texts: Sequence[str], is_sampled: bool
) -> dict[Link, float]:
    """What each pair's guess adds to its log-odds. It has more say where most pairs go unread."""
    changes = {link: _OFF_SUBJECT * min(0.0, guess) for link, guess in guesses.items()}
    if is_sampled:
        best: dict[int, float] = {}
        for (source, _), guess in guesses.items():
            best[source] = max(guess, best.get(source, guess))
        for link, guess in guesses.items():
            if guess > 0:
                is_longer = texts[link[0]].count(" ") > texts[link[1]].count(" ") + 1
                changes[link] = min(_ON_SUBJECT * guess, _MOST_LEEWAY) * is_longer
                changes[link] -= min(_RIVALRY * (best[link[0]] - guess), _MOST_RIVALRY)
    return changes


def _each(links: list[Link], score: Guess) -> dict[Link, float]:
    scores: list[float] = []
    for start in range(0, len(links), _PAIRS_AT_ONCE):
        sources, targets = np.array(links[start : start + _PAIRS_AT_ONCE]).T
        scores += score(sources, targets).tolist()
    return dict(zip(links, scores, strict=True))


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
        pairs = [Pair(text, other, language, float(odds)) for text, other, language, odds in items]
        results = []
        for judgment in self.engine.judge(pairs):
            chance = min(max(judgment.scores.get("entailment", 0.0), 1e-6), 1 - 1e-6)
            odds = min(max(math.log(chance / (1 - chance)), -_MOST_ODDS), _MOST_ODDS)
            if judgment.label == "entailment":
                # With three labels, the likeliest may have under a half.
                odds = max(odds, 0.01)
            results.append(struct.pack("<f", odds))
        return results
