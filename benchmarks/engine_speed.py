"""The neural engine beside sentence-transformers' CrossEncoder, on the same model and pairs.

python benchmarks/engine_speed.py DATA
"""

import random
import sys
import time
from pathlib import Path

import torch
from sentence_transformers import CrossEncoder

from entailgraph import Pair
from entailgraph.engines.neural import NeuralEngine
from entailgraph.evaluation.gold import read_graphs
from entailgraph.models import hardware
from entailgraph.models.catalog import NLI_ENGLISH
from entailgraph.wording import canonical

PAIRS = 512


def timed(judge, pairs):
    judge(pairs[:32])
    started = time.perf_counter()
    labels = judge(pairs)
    return len(pairs) / (time.perf_counter() - started), labels


def cross_encoder(dtype, **options):
    model = CrossEncoder(NLI_ENGLISH.name, model_kwargs={"dtype": dtype})
    names = [model.config.id2label[at].replace("neutral", "unknown") for at in range(3)]
    return lambda pairs: [names[at] for at in model.predict(pairs, **options).argmax(1)]


topics = read_graphs(Path(sys.argv[1]) / "excitement" / "en")
every = {(topic.texts[a], topic.texts[b]) for topic in topics for a, b in topic.scored_pairs()}
pairs = random.Random(0).sample(
    sorted(p for p in every if canonical(p[0]) != canonical(p[1])), PAIRS
)
engine = NeuralEngine()
ours, our_labels = timed(
    lambda some: [j.label for j in engine.judge([Pair(*p) for p in some])], pairs
)
print(f"neural engine, {hardware.precision()}: {ours:.0f} pairs a second")
rivals = {
    "CrossEncoder, float32": cross_encoder(torch.float32),
    f"CrossEncoder, {hardware.precision()}, batches of 128": cross_encoder(
        hardware.precision(), batch_size=128
    ),
}
for name, judge in rivals.items():
    rate, labels = timed(judge, pairs)
    same = sum(a == b for a, b in zip(labels, our_labels, strict=True)) / PAIRS
    print(f"{name}: {rate:.0f} pairs a second; ours {ours / rate:.1f} times; same label {same:.1%}")
