"""Scores the edges of `link` against gold graphs."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from entailgraph.engines.evaluation.scores import Scores
from entailgraph.engines.registry import EngineChoice, load_engine
from entailgraph.errors import InputError
from entailgraph.graph.evaluation.gold import GoldGraph
from entailgraph.graph.linking import Optimiser, TopicStatement, link_entries
from entailgraph.graph.scorer import PairScorer
from entailgraph.language.detect import supported_languages
from entailgraph.runtime.executor import Executor
from entailgraph.sources.items import PairRow


def score_graphs(
    topics: Sequence[GoldGraph],
    engine: EngineChoice,
    language: str | None,
    *,
    optimiser: Optimiser = "greedy",
    all_pairs: bool = False,
    executor: Executor | None = None,
) -> dict[str, Scores]:
    """Each topic's scores over the ordered pairs of nodes from different fragments."""
    scorer = PairScorer(load_engine(engine), executor or Executor())
    texts = [text for topic in topics for text in topic.texts.values()]
    codes = iter(supported_languages(texts, language))
    scores = {}
    for topic in topics:
        entries = [
            TopicStatement(node, text, "", next(codes)) for node, text in topic.texts.items()
        ]
        links = link_entries(entries, scorer, optimiser=optimiser, all_pairs=all_pairs)
        scored = set(topic.scored_pairs())
        found = {(link.source, link.target) for link in links}
        scores[topic.topic] = Scores.of(found & scored, topic.edges & scored)
    return scores


def score_trained(
    topics: Sequence[GoldGraph], engine: str, language: str | None, folds: int
) -> dict[str, Scores]:
    """The same, each topic with an engine that was trained on the other folds' topics only."""
    from entailgraph.engines.training.adapting import adapt

    if len(topics) < folds:
        raise InputError(
            f"{folds} folds need at least {folds} topics, and there are {len(topics)}."
        )
    by_size = sorted(topics, key=lambda topic: len(topic.texts))
    scores: dict[str, Scores] = {}
    for fold in range(folds):
        held_out = by_size[fold::folds]
        pairs = [row for topic in topics if topic not in held_out for row in labelled_pairs(topic)]
        with tempfile.TemporaryDirectory() as folder:
            adapt(pairs, engine, language, Path(folder) / "engine")
            scores |= score_graphs(held_out, Path(folder) / "engine", language)
    return {topic.topic: scores[topic.topic] for topic in topics}


def labelled_pairs(topic: GoldGraph) -> list[PairRow]:
    return [
        PairRow(
            id=f"{source} {target}",
            text=topic.texts[source],
            hypothesis=topic.texts[target],
            origin=topic.topic,
            label="entailment" if (source, target) in topic.edges else "unknown",
            topic=topic.topic,
        )
        for source, target in topic.scored_pairs()
    ]
