from itertools import permutations, product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from entailgraph.graph.evidence import Evidence
from entailgraph.graph.exact import best_transitive
from entailgraph.graph.optimiser import Arc, optimise
from entailgraph.models.meanings import Meanings

SIZE = 6
PAIRS = list(permutations(range(SIZE), 2))
JUDGMENTS = st.lists(st.integers(-4, 4), min_size=len(PAIRS), max_size=len(PAIRS))
QUICK = settings(derandomize=True, max_examples=60, deadline=None)


def evidence(judged, sides=None, size=SIZE):
    return Evidence(Meanings(np.zeros((size, 400), np.float32)), judged, sides or [{}] * size)


def relation(order):
    return {
        (a, b)
        for group, members in order.members.items()
        for target in (group, *order.ancestors[group])
        for a, b in product(members, order.members[target])
        if a != b
    }


def is_transitive(pairs):
    return all((a, d) in pairs for (a, b), (c, d) in product(pairs, pairs) if b == c and a != d)


@QUICK
@given(JUDGMENTS)
def test_any_judgments_give_a_transitive_reduced_graph_that_keeps_its_constraints(odds):
    sides = [{}, {}, {"x": True}, {"x": False}, {}, {}]
    judged = dict(zip(PAIRS, odds, strict=True))
    order = optimise(evidence(judged, sides), {(0, 1): Arc(1.0, "modifier")})
    pairs = relation(order)
    assert is_transitive(pairs)
    assert (0, 1) in pairs
    assert (1, 0) not in pairs
    assert not {(2, 3), (3, 2)} <= pairs
    for group, parents in order.parents.items():
        assert group not in order.ancestors[group]
        assert not any(one in order.ancestors[other] for one, other in permutations(parents, 2))


@settings(QUICK, max_examples=15)
@given(JUDGMENTS)
def test_the_exact_optimiser_is_never_beaten(odds):
    judged = dict(zip(PAIRS, odds, strict=True))
    exact = set(map(tuple, np.argwhere(best_transitive(evidence(judged).weights())).tolist()))
    assert is_transitive(exact)
    greedy = relation(optimise(evidence(judged), {}))
    assert sum(judged[pair] for pair in exact) >= sum(judged[pair] for pair in greedy)


def test_one_bad_pair_cannot_fuse_two_subjects():
    judged = {(a, b): 3.0 if a // 3 == b // 3 else -2.0 for a, b in PAIRS}
    judged[2, 3] = judged[3, 2] = 2.9
    order = optimise(evidence(judged), {})
    assert sorted(order.members.values()) == [[0, 1, 2], [3, 4, 5]]
    assert not any(order.parents.values())
