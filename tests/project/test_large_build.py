"""A file too large for the engine to read every likely pair."""

import random
from collections import Counter
from itertools import product

import entailgraph

POINTS = {
    "The coffee is too expensive": ("coffee costs too much", "coffee is overpriced"),
    "The parking is too expensive": ("parking costs too much", "parking is overpriced"),
    "The lift is broken": ("lift does not work", "lift is out of order"),
    "The shower is broken": ("shower does not work", "shower is out of order"),
    "The room is dirty": ("room was not clean", "room had dust everywhere"),
}
FRAMES = ("The {} at your hotel in {}", "In {1} the {0}", "Once more the {} in {}", "Your {} in {}")
CITIES = """Leeds York Bath Derby Hull Exeter Dover Oxford Bristol Cardiff Glasgow Dublin Belfast
Paris Lyon Berlin Munich Rome Milan Madrid Lisbon Vienna Prague Oslo""".split()


def test_each_point_heads_the_summary_with_its_own_voices_and_no_others(monkeypatch):
    # Fewer readings are quicker.
    monkeypatch.setattr("entailgraph.graph.inside._READS", 200)
    rows = [
        (point, frame.format(wording, city))
        for point, wordings in POINTS.items()
        for wording, frame, city in product(wordings, FRAMES, CITIES)
    ]
    rows += [(point, point) for point in POINTS for _ in range(5)]
    random.Random(0).shuffle(rows)
    graph = entailgraph.build(enumerate(text for _, text in rows), lang="en").graph
    corpus = [
        Counter(rows[int(key)][0] for key in graph.nodes[node].interactions)
        for node in graph.top[: len(POINTS)]
    ]
    assert {some.most_common(1)[0][0] for some in corpus} == set(POINTS)
    for some in corpus:
        assert max(some.values()) >= max(0.95 * some.total(), len(rows) / len(POINTS) / 2)
    for node in graph.nodes.values():
        if "Leeds" in node.label:
            assert sum("Leeds" in rows[int(key)][1] for key in node.interactions) == node.count
