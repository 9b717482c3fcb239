import numpy as np

from entailgraph.models import neighbours


def test_the_index_finds_nearly_what_exact_search_does(monkeypatch):
    chance = np.random.default_rng(0)
    vectors = np.repeat(chance.normal(size=(200, 48)), 3, axis=0) + chance.normal(0, 0.1, (600, 48))
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    exact = np.sort(neighbours.nearest(vectors, 3))
    assert (exact // 3 == np.arange(600)[:, None] // 3).all()
    monkeypatch.setattr(neighbours, "_EXACT_UP_TO", 100)
    assert (np.sort(neighbours.nearest(vectors, 3)) == exact).mean() > 0.98
