"""The packed graph against brute force, on random choices and constraints."""

from itertools import product
from math import prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from entailgraph.reading.packed import Cause, Option, PackedGraph

EVIDENCE = Cause("evidence", (7,))
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def with_choices(sizes):
    graph = PackedGraph()
    for size in sizes:
        graph.choose("type", [Option(0, "type", f"t{at}", 1.0 + at) for at in range(size)])
    return graph


@st.composite
def graphs(draw):
    graph = PackedGraph()
    for _ in range(draw(st.integers(2, 6))):
        weights = draw(st.lists(st.floats(0.01, 5), min_size=1, max_size=4))
        graph.choose("type", [Option(0, "type", "thing", weight) for weight in weights])
    for _ in range(draw(st.integers(0, 7))):
        own, other = draw(st.permutations(graph.choices))[:2]
        group = draw(st.lists(st.sampled_from(other.options), min_size=1, unique=True))
        constrain = draw(st.sampled_from([graph.depend, graph.depend, graph.tie]))
        constrain(draw(st.sampled_from(own.options)), group)
    return graph


def brute_force(graph):
    return [
        reading
        for reading in product(*map(graph.live, graph.choices))
        if all(option not in reading or set(reading) & set(some) for option, some in graph.needs)
    ]


def weight(graph, reading):
    return prod(graph.options[option].weight for option in reading)


@seeded
@given(graphs())
def test_lists_and_counts_exactly_the_readings_that_break_no_constraint(graph):
    listed = list(graph.readings())
    assert sorted(map(tuple, listed)) == sorted(brute_force(graph))
    assert graph.count() == len(listed)
    weights = [weight(graph, reading) for reading in listed]
    assert weights == pytest.approx(sorted(weights, reverse=True))


@seeded
@given(graphs())
def test_probabilities_are_shares_of_the_readings_weight(graph):
    assume(readings := brute_force(graph))
    total = sum(weight(graph, reading) for reading in readings)
    assert graph.probabilities() == pytest.approx(
        [
            sum(weight(graph, reading) for reading in readings if option in reading) / total
            for option in range(len(graph.options))
        ]
    )


@seeded
@given(graphs(), st.data())
def test_pruning_leaves_every_choice_an_alternative_and_only_those_with_a_reading(graph, data):
    assume(brute_force(graph))
    graph.prune((), Cause("constraints"))
    for option in data.draw(st.permutations(range(len(graph.options)))):
        before = brute_force(graph)
        wanted = [reading for reading in before if option not in reading]
        is_done = graph.prune([option], EVIDENCE)
        assert is_done == bool(wanted)
        assert brute_force(graph) == (wanted or before)
        assert all(map(graph.live, graph.choices))
        live = {one for choice in graph.choices for one in graph.live(choice)}
        assert live == {one for reading in wanted or before for one in reading}


@seeded
@given(graphs(), st.integers(0, 8))
def test_the_bound_holds_and_keeps_the_best_reading(graph, most):
    assume(brute_force(graph))
    best = weight(graph, graph.best())
    graph.bound(most)
    assert graph.open_count <= most
    assert weight(graph, graph.best()) == pytest.approx(best)
    assert PackedGraph.loads(graph.dumps()) == graph


def test_pruning_follows_a_chain_of_constraints_and_records_its_cause():
    graph = with_choices([2, 2, 2])
    graph.depend(2, [0])
    graph.tie(2, [4])
    graph.prune([0], EVIDENCE)
    assert graph.pruned == dict.fromkeys((0, 2, 4), EVIDENCE)
    graph.reopen({})
    assert graph.pruned == {}


def test_size_grows_with_the_ambiguities_and_not_with_their_product():
    graph = with_choices([3] * 100)
    assert (len(graph.options), graph.count()) == (300, 3**100)
    assert graph.best() == list(range(2, 300, 3))
