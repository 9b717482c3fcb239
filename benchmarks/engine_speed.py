"""The neural engine beside sentence-transformers' CrossEncoder, on the same model and pairs.

python benchmarks/engine_speed.py DATA
"""

import random
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

import torch
from sentence_transformers import CrossEncoder

from entailgraph import Pair
from entailgraph.engines.neural import NeuralEngine
from entailgraph.graph.evaluation.gold import read_graphs
from entailgraph.models import hardware
from entailgraph.models.catalog import NLI_ENGLISH
from entailgraph.runtime.texts import canonical

PAIRS, ROUNDS = 512, 5


def cross_encoder(dtype, **options):
    model = CrossEncoder(NLI_ENGLISH.name, model_kwargs={"dtype": dtype})
    names = [model.config.id2label[at].replace("neutral", "unknown") for at in range(3)]
    return lambda pairs: [names[at] for at in model.predict(pairs, **options).argmax(1)]


topics = read_graphs(Path(sys.argv[1]) / "excitement" / "en")
every = {(topic.texts[a], topic.texts[b]) for topic in topics for a, b in topic.scored_pairs()}
pairs = random.Random(0).sample(
    sorted(p for p in every if canonical(p[0]) != canonical(p[1])), PAIRS * ROUNDS
)
engine = NeuralEngine()
OURS = f"neural engine, {hardware.precision()}"
judges = {
    OURS: lambda some: [judgment.label for judgment in engine.judge([Pair(*p) for p in some])],
    "CrossEncoder, float32": cross_encoder(torch.float32),
    f"CrossEncoder, {hardware.precision()}, batches of 128": cross_encoder(
        hardware.precision(), batch_size=128
    ),
}
rates, labels = defaultdict(list), defaultdict(list)
# They take turns on new pairs, so that a slow spell or a first load favours none.
for start in range(0, len(pairs), PAIRS):
    for name, judge in judges.items():
        started = time.perf_counter()
        labels[name] += judge(pairs[start : start + PAIRS])
        rates[name].append(PAIRS / (time.perf_counter() - started))
for name in judges:
    ratio = median(ours / theirs for ours, theirs in zip(rates[OURS], rates[name], strict=True))
    same = mean(a == b for a, b in zip(labels[name], labels[OURS], strict=True))
    beside = f"; ours {ratio:.1f} times; same label {same:.1%}" * (name != OURS)
    print(f"{name}: {median(rates[name]):.0f} pairs a second{beside}")
