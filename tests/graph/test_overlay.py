"""Corrections on random graphs. No model runs."""

import random

import networkx as nx
import pytest

from entailgraph.graph.corrections import Correction
from entailgraph.graph.draft import Draft
from entailgraph.graph.model import Edge, Graph, Mention, Node, Rows
from entailgraph.graph.overlay import corrected

ROWS = [str(number) for number in range(15)]


def mention(row):
    return Mention(row, ((0, 1),))


def random_graph(chance):
    draft = Draft({}, ())
    for at in range(10):
        mentions = tuple(map(mention, sorted(chance.sample(ROWS, chance.randint(1, 2)))))
        draft.put(Node(f"n{at}", f"s{at}", "complaint", (f"s{at}",), (), mentions, 1.0))
        for parent in chance.sample(range(at), min(at, chance.randint(0, 2))):
            draft.link(Edge(f"n{at}", f"n{parent}", 1.0, "engine"))
    draft.settle()
    return Graph(Rows(len(ROWS)), (), draft.nodes, draft.edges, ("n0", "n1", "n2"))


def on(action, *nodes, **details):
    first, second = ([*(node.statements for node in nodes), ()])[:2]
    return Correction(action, first, second, nodes=tuple(node.id for node in nodes), **details)


def members(graph):
    return {key: set(node.interactions) for key, node in graph.nodes.items()}


@pytest.mark.parametrize("seed", range(40))
def test_any_corrections_leave_an_acyclic_reduced_and_counted_graph(seed):
    chance, made = random.Random(seed), []
    base = graph = random_graph(chance)
    for step in range(6):
        first, second = chance.sample(list(graph.nodes.values()), 2)
        some = tuple(map(mention, chance.sample(ROWS, 4)))
        options = [on(action, first, second) for action in ("merge", "add-edge", "remove-edge")]
        options += [on(action, first, members=some) for action in ("include", "exclude")]
        text = chance.choice([first.label, f"new {step}"])
        options.append(Correction("pin", (text,), text=text, nodes=(f"p{step}",), members=some))
        made.append(chance.choice(options))
        graph = corrected(base, made)
        edges = nx.DiGraph((edge.source, edge.target) for edge in graph.edges)
        assert set(nx.transitive_reduction(edges).edges) == set(edges.edges)
        for node in graph.nodes.values():
            stated = {m.interaction for one in graph.below(node.id) for m in one.mentions}
            assert set(node.interactions) == stated


@pytest.mark.parametrize("seed", range(40))
def test_excluding_moves_one_count_by_one_and_nothing_beside_or_above_it(seed):
    chance = random.Random(seed)
    graph = random_graph(chance)
    node = chance.choice(list(graph.nodes.values()))
    row = chance.choice(node.interactions)
    before = members(graph)
    after = members(corrected(graph, [on("exclude", node, members=(mention(row),))]))
    assert after[node.id] == before[node.id] - {row}
    below = {one.id for one in graph.below(node.id)}
    assert all(after[key] == before[key] for key in before.keys() - below)


@pytest.mark.parametrize("seed", range(40))
def test_a_pin_moves_no_other_count(seed):
    chance = random.Random(seed)
    graph = random_graph(chance)
    text, rows = chance.choice(["s7", "new"]), chance.sample(ROWS, 8)
    pin = Correction("pin", (text,), text=text, nodes=("n99",), members=tuple(map(mention, rows)))
    before, after = members(graph), members(corrected(graph, [pin]))
    pinned = "n7" if text == "s7" else "n99"
    assert after.pop(pinned) == set(rows) | before.pop(pinned, set())
    assert after == before
    assert members(corrected(graph, [pin, Correction("unpin", (text,))])) == members(graph)
