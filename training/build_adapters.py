"""Trains the shipped feedback engine on this folder's pairs, and on nothing else.

python training/build_adapters.py [encoder] [english] [multilingual] [weights] [kinds]
"""

import json
import random
import re
import sys

import numpy as np
import torch
from corpus import Topic, Wording, read_clauses, read_topics
from sklearn.linear_model import LogisticRegression
from variety import varied

from entailgraph.cli.terminal import progress_bars
from entailgraph.engines.feedback import FEATURES, MODELS, SURE_NO, FeedbackEngine
from entailgraph.engines.protocol import Pair, shared_language
from entailgraph.engines.training.calibration import fit_weights
from entailgraph.engines.training.tuning import (
    NOT_ENTAILED,
    UNLABELLED,
    Block,
    tune_classifier,
    tune_encoder,
)
from entailgraph.models.adapters import SHIPPED, AdapterFile, save_adapter
from entailgraph.models.embedding import embed
from entailgraph.models.encoder import Encoder
from entailgraph.models.nli import NliModel
from entailgraph.models.profiles import KINDS
from entailgraph.wording import canonical
from entailgraph.workshop import Workshop

EPOCHS = 4
PAIRS = {"english": 14_000, "multilingual": 12_000}
CALIBRATION_PAIRS = 5000
# Where the decision falls, in log-odds: the one setting chosen on development data.
THRESHOLD = 0.5

CLAUSES = read_clauses()
ASIDES = [clause for clause in CLAUSES if clause.kind in ("background", "venting", "courtesy")]
TOPICS = read_topics()
HELD_OUT = TOPICS[5::13]
TRAINING = [topic for topic in TOPICS if topic not in HELD_OUT]


def block(topic: Topic, chance: random.Random) -> Block:
    """Much of one topic, with strangers that neither entail it nor follow from it."""
    own = chance.sample(topic.wordings, min(54, len(topic.wordings)))
    own = [varied(wording, ASIDES, chance) for wording in own]
    clauses = chance.sample(CLAUSES, 12)
    strangers = clauses + [chance.choice(chance.choice(TRAINING).wordings) for _ in range(4)]
    labels = np.full((len(own) + len(strangers),) * 2, UNLABELLED, dtype=np.int8)
    labels[: len(own), : len(own)] = topic.labels(own)
    for row, stranger in enumerate(strangers, len(own)):
        for column, wording in enumerate(own):
            if not may_be_related(stranger, wording, topic):
                labels[row, column] = labels[column, row] = 0
    kinds = {at: wording.kind for at, wording in enumerate(own[:8])}
    kinds |= {at: clause.kind for at, clause in enumerate(clauses, len(own))}
    return Block([wording.text for wording in own + strangers], labels, kinds)


def may_be_related(stranger: Wording, wording: Wording, topic: Topic) -> bool:
    stems = [set(re.findall(r"\b\w{5}", one.text.lower())) for one in (stranger, wording)]
    is_broad = not topic.order.succ[wording.node] and stranger.kind in ("venting", wording.kind)
    return is_broad or bool(stems[0] & stems[1])


def labelled_pairs(topics: list[Topic], side: str, chance: random.Random):
    """Each pair for one of the models, with its label and the encoder's estimate."""
    for topic in topics:
        wordings = [varied(wording, ASIDES, chance) for wording in topic.wordings]
        if side == "english":
            wordings = [wording for wording in wordings if wording.language == "en"]
        elif all(wording.language == "en" for wording in wordings):
            continue
        labels = topic.labels(wordings)
        profiles = embed([wording.text for wording in wordings], Workshop())
        estimates = profiles.against(profiles)
        for row, column in np.argwhere(labels != UNLABELLED):
            text, hypothesis = wordings[row], wordings[column]
            language = shared_language(text.language, hypothesis.language)
            if (language == "en") == (side == "english"):
                pair = Pair(text.text, hypothesis.text, language, float(estimates[row, column]))
                yield pair, bool(labels[row, column])


def train_encoder() -> None:
    chance = random.Random(0)
    order = [topic for _ in range(EPOCHS) for topic in chance.sample(TRAINING, len(TRAINING))]
    adapter = tune_encoder(Encoder(), [block(topic, chance) for topic in order], rate=2e-3)
    save_adapter(adapter, SHIPPED / "encoder.safetensors")


def fit_kinds() -> None:
    """Fit the head that tells what a clause does again, on the finished encoder."""
    adapter = AdapterFile.at(SHIPPED / "encoder.safetensors").load()
    wordings = [w for topic in TOPICS for w in topic.wordings if not w.extra]
    others = [wording for wording in wordings if wording.kind != "complaint"]
    complaints = [wording for wording in wordings if wording.kind == "complaint"]
    contrasts = read_clauses("kinds")
    cases = [*CLAUSES, *others, *random.Random(0).sample(complaints, 1200)]
    with torch.no_grad():
        means = Encoder(adapter).means([case.text for case in cases + contrasts]).numpy()
    model = LogisticRegression(C=0.3, max_iter=500).fit(
        means,
        [KINDS.index(case.kind) for case in cases + contrasts],
        sample_weight=[1] * len(cases) + [4] * len(contrasts),
    )
    adapter["head.weight"][2:] = torch.from_numpy(model.coef_)
    adapter["head.bias"][2:] = torch.from_numpy(model.intercept_)
    save_adapter(adapter, SHIPPED / "encoder.safetensors")


def train_classifier(side: str) -> None:
    """Mostly on the pairs that the estimate leaves open, since it will read no others."""
    cases = list(labelled_pairs(TRAINING, side, random.Random(1)))
    weights = np.array(
        [
            (1.0 if entailed else 1.5 if pair.estimate > SURE_NO else 0.12)
            * (0.35 if pair.language == "mixed" else 1)
            for pair, entailed in cases
        ]
    )
    chosen = np.random.default_rng(0).choice(
        len(cases), PAIRS[side], replace=False, p=weights / weights.sum()
    )
    examples = [
        (canonical(pair.text), canonical(pair.hypothesis), "entailment" if yes else NOT_ENTAILED)
        for pair, yes in (cases[at] for at in chosen)
    ]
    adapter = tune_classifier(NliModel(MODELS[side]), examples, layers=7, rate=1e-3)
    save_adapter(adapter, SHIPPED / f"{side}.safetensors")


def write_weights(weights: dict[str, dict[str, float]]) -> None:
    stored = json.dumps({"engine": "feedback", "weights": weights}, indent=2)
    (SHIPPED / "engine.json").write_text(stored + "\n")


def calibrate() -> None:
    weights = {side: dict.fromkeys(FEATURES, 0.0) for side in MODELS}
    write_weights(weights)
    for side in MODELS:
        cases = list(labelled_pairs(HELD_OUT, side, random.Random(2)))
        pairs, labels = zip(*random.Random(3).sample(cases, CALIBRATION_PAIRS), strict=True)
        weights[side] = fit_weights(FeedbackEngine.from_folder(), pairs, labels)
        weights[side]["bias"] = round(weights[side]["bias"] - THRESHOLD, 3)
    write_weights(weights)


if __name__ == "__main__":
    SHIPPED.mkdir(exist_ok=True)
    with progress_bars():
        for step in sys.argv[1:] or ("encoder", *MODELS, "weights", "kinds"):
            if step in MODELS:
                train_classifier(step)
            else:
                {"encoder": train_encoder, "weights": calibrate, "kinds": fit_kinds}[step]()
