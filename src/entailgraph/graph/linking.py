"""Links ready-made statements, topic by topic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, permutations, product
from typing import Literal

import numpy as np
from scipy.special import expit

from entailgraph.graph.candidates import pairs_in_topic
from entailgraph.graph.evidence import UNJUDGED_DISCOUNT, Evidence
from entailgraph.graph.exact import best_transitive
from entailgraph.graph.model import Link
from entailgraph.graph.optimiser import Order, optimise
from entailgraph.graph.scorer import PairScorer, estimated_pairs, sides
from entailgraph.models.meanings import Meanings
from entailgraph.runtime.texts import canonical

Optimiser = Literal["greedy", "exact"]

_READS = 5000
LEEWAY, _UNRELATED = 0.4, -3.0


@dataclass(frozen=True)
class Entailment:
    source: str
    target: str
    confidence: float


@dataclass(frozen=True)
class TopicStatement:
    id: str
    text: str
    topic: str
    language: str


def link_entries(
    entries: Sequence[TopicStatement], scorer: PairScorer, *, optimiser: Optimiser, all_pairs: bool
) -> list[Entailment]:
    """Every entailed ordered pair, in the entries' order. Topics stay apart."""
    found: list[Entailment] = []
    scorer.meanings([entry.text for entry in entries])
    ordered = sorted(entries, key=lambda e: (e.topic, canonical(e.text), e.text, e.language))
    for _, topic in groupby(ordered, key=lambda entry: entry.topic):
        copies = [list(same) for _, same in groupby(topic, key=lambda e: canonical(e.text))]
        evidence = gather([same[0] for same in copies], scorer, all_pairs=all_pairs)
        links = (
            _exact(evidence) if optimiser == "exact" else _closure(optimise(evidence, {}), evidence)
        )
        for (source, target), confidence in (
            *links,
            *(((at, at), 1.0) for at in range(len(copies))),
        ):
            found += [
                Entailment(first.id, second.id, round(confidence, 4))
                for first, second in product(copies[source], copies[target])
                if first is not second
            ]
    place = {entry.id: at for at, entry in enumerate(entries)}
    return sorted(found, key=lambda one: (place[one.source], place[one.target]))


def gather(
    entries: Sequence[TopicStatement], scorer: PairScorer, *, all_pairs: bool = False
) -> Evidence:
    """The evidence among entries with distinct texts."""
    texts = [entry.text for entry in entries]
    meanings = scorer.meanings(texts)
    links = permutations(range(len(texts)), 2) if all_pairs else pairs_in_topic(meanings)
    pairs = estimated_pairs(texts, [entry.language for entry in entries], meanings, sorted(links))
    estimates = {link: pair.estimate or 0.0 for link, pair in pairs.items()}
    if not all_pairs:
        # Reading changes most where the estimate is nearest to even odds.
        doubtful = sorted(pairs, key=lambda link: abs(estimates[link] - UNJUDGED_DISCOUNT))
        pairs = scorer.affordable({link: pairs[link] for link in doubtful}, _READS + len(texts))
    judged = {link: estimate - UNJUDGED_DISCOUNT for link, estimate in estimates.items()}
    leeway = _leeway(meanings) if scorer.is_feedback else [0.0] * len(texts)
    judged |= {link: odds + leeway[link[0]] for link, odds in scorer.judge_links(pairs).items()}
    return Evidence(meanings, judged, sides(texts, meanings.stances().tolist()))


def _leeway(meanings: Meanings) -> list[float]:
    """People group more loosely in a list on many subjects. On one subject this is zero."""
    average = meanings.against(Meanings(meanings.rows.mean(0, np.float32, keepdims=True)))[:, 0]
    leeway: list[float] = (LEEWAY * (_UNRELATED - average)).clip(0, 1).tolist()
    return leeway


def _closure(order: Order, evidence: Evidence) -> Iterator[tuple[Link, float]]:
    """A chain of edges is as sure as its weakest one."""
    reach: dict[int, dict[int, float]] = {}
    for group, members in order.members.items():
        reach[group] = {}
        for parent, arc in order.parents[group].items():
            for target, further in {parent: 1.0, **reach[parent]}.items():
                confidence = min(arc.confidence, further)
                reach[group][target] = max(confidence, reach[group].get(target, 0.0))
        within = float(expit(max(0.0, evidence.totals(group, group).mean)))
        yield from ((link, within) for link in permutations(members, 2))
        for target, confidence in reach[group].items():
            yield from ((link, confidence) for link in product(members, order.members[target]))


def _exact(evidence: Evidence) -> Iterator[tuple[Link, float]]:
    weights = evidence.weights()
    for source, target in np.argwhere(best_transitive(weights)).tolist():
        yield (source, target), float(expit(max(0.0, weights[source, target])))
