"""Trains the feedback engine's NLI adapters on this folder's pairs, and on nothing else.

python training/build_readers.py [english] [multilingual]
"""

import random
import sys
from collections.abc import Iterator

import numpy as np
from averaging import averaged
from corpus import Topic, field_topics, read_clauses, read_topics
from variety import varied

from entailgraph.cli.terminal import progress_bars
from entailgraph.engines.feedback import MODELS
from entailgraph.engines.protocol import Pair, shared_language
from entailgraph.engines.training.tuning import NOT_ENTAILED, UNLABELLED, tune_classifier
from entailgraph.models.adapters import SHIPPED, save_adapter
from entailgraph.models.meanings import meanings_of
from entailgraph.models.nli import NliModel
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.texts import canonical

PAIRS = 16_000
WORDINGS_A_TOPIC = 40
# Each model's share of pairs by language. English teaches the multilingual one too.
LANGUAGES = {
    "english": {"en": 1.0},
    "multilingual": {"it": 0.42, "de": 0.33, "en": 0.1, "de en it": 0.15},
}
# Against a topic of messages. Those of reviews are few and wide; those of `themes/` many.
TOPIC_WEIGHTS = {"faults": 2.5, "praise": 2.5, "informal": 2.0, "themes": 0.35}

ASIDES = [one for one in read_clauses() if one.kind in ("background", "venting", "courtesy")]
TRAINING = read_topics() + field_topics()


def source_of(topic: Topic) -> str:
    return topic.name.replace("/", "_").split("_")[0]


def topic_pairs(
    topic: Topic, languages: list[str], chance: random.Random
) -> Iterator[tuple[Pair, bool, float]]:
    """Pairs with their labels, and weights that favour those which the estimate leaves open."""
    own = [one for one in topic.wordings if one.language in languages]
    if {one.language for one in own} != set(languages):
        return
    own = [varied(w, ASIDES, chance) for w in chance.sample(own, min(WORDINGS_A_TOPIC, len(own)))]
    labels = topic.labels(own)
    meanings = meanings_of([one.text for one in own], Executor())
    estimates = meanings.against(meanings)
    weights = np.where(labels == 1, 1.0, np.where(estimates > -1.5, 1.3, 0.08))
    weights[labels == UNLABELLED] = 0
    # The estimate is blind to sides, and praise is easy to tell from a complaint.
    is_praise = np.array([one.kind == "praise" for one in own])
    weights[is_praise[:, None] != is_praise] *= 0.3
    weights *= TOPIC_WEIGHTS.get(source_of(topic), 1.0) * len(own) / weights.sum()
    for row, column in np.argwhere(weights):
        text, hypothesis = own[row], own[column]
        language = shared_language(text.language, hypothesis.language)
        pair = Pair(canonical(text.text), canonical(hypothesis.text), language)
        yield pair, bool(labels[row, column]), weights[row, column]


def drawn(topics: list[Topic], side: str) -> list[tuple[Pair, bool]]:
    chance, cases = random.Random(1), []
    for languages, share in LANGUAGES[side].items():
        found = [one for topic in topics for one in topic_pairs(topic, languages.split(), chance)]
        weights = np.array([weight for _, _, weight in found])
        chosen = np.random.default_rng(0).choice(
            len(found), int(share * PAIRS), replace=False, p=weights / weights.sum()
        )
        cases += [found[at][:2] for at in chosen]
    return chance.sample(cases, len(cases))


def train_reader(side: str) -> None:
    """The mean of two adapters, which scores better than either."""
    messages = [topic for topic in TRAINING if source_of(topic) not in TOPIC_WEIGHTS]
    halves = []
    for topics in (messages, TRAINING):
        examples = [
            (pair.text, pair.hypothesis, "entailment" if is_entailed else NOT_ENTAILED)
            for pair, is_entailed in drawn(topics, side)
        ]
        halves.append(tune_classifier(NliModel(MODELS[side]), examples, layers=7, rate=1e-3))
    save_adapter(averaged(*halves), SHIPPED / f"{side}.safetensors")


if __name__ == "__main__":
    with progress_bars():
        for name in sys.argv[1:] or MODELS:
            train_reader(name)
