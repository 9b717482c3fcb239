"""Orders the statements theme by theme, and makes a counted node of each group of equivalents."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence, Set

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from entailgraph.graph.evidence import Evidence
from entailgraph.graph.model import Edge, Link, Node
from entailgraph.graph.optimiser import Arc, Order, optimise
from entailgraph.graph.scorer import sides
from entailgraph.graph.statements import Lattices, Wording
from entailgraph.models.meanings import Meanings
from entailgraph.runtime.executor import AT_ONCE, Executor
from entailgraph.runtime.progress import stage


def order_by_theme(
    lattices: Lattices,
    homes: Sequence[Set[int]],
    judged: Mapping[Link, float],
    meanings_at: Callable[[list[int]], Meanings],
    language: str,
    executor: Executor,
) -> tuple[dict[str, Node], list[Edge]]:
    """Nodes are named by the place of one of their wordings. Specific nodes' edges come first."""
    wordings, part_of = lattices.wordings, _parts(lattices, homes, judged)
    members, own_place = defaultdict[int, list[int]](list), []
    for at, part in enumerate(part_of):
        own_place.append(len(members[part]))
        members[part].append(at)
    steps, verdicts = defaultdict(list), defaultdict[int, dict[Link, float]](dict)
    for a, b in lattices.steps:
        steps[part_of[a]].append((own_place[a], own_place[b]))
    for (a, b), odds in judged.items():
        if part_of[a] == part_of[b]:
            verdicts[part_of[a]][own_place[a], own_place[b]] = odds
    jobs = (
        ([wordings[at].key for at in some], meanings_at(some), verdicts[part], steps.pop(part, []))
        for part, some in members.items()
    )
    nodes, edges = dict[str, Node](), []
    with stage("Ordering the graph", len(wordings)) as advance:
        for some, order in zip(members.values(), executor.map(_ordered, jobs), strict=True):
            ids = {group: str(some[group]) for group in order.members}
            below = defaultdict[int, set[str]](set)
            for group in reversed(order.members):
                same = [some[at] for at in order.members[group]]
                own = [wordings[at] for at in same]
                own = _best_first(own, meanings_at(same), language) if len(own) > 1 else own
                nodes[ids[group]] = node = _node(ids[group], own, below.pop(group, set()))
                for parent, arc in order.parents[group].items():
                    below[parent].update(node.interactions)
                    edges.append(Edge(node.id, ids[parent], round(arc.confidence, 4), arc.origin))
            advance(len(some))
    return nodes, edges


def _parts(
    lattices: Lattices, homes: Sequence[Set[int]], judged: Mapping[Link, float]
) -> list[int]:
    """A part has a theme's wordings, with all that a lattice or an affirmed pair ties to them. So
    no edge can lie between two parts, and the order is that of the whole."""
    ties = np.vstack([lattices.steps, *(link for link, odds in judged.items() if odds > 0)])
    graph = sparse.coo_array((np.ones(len(ties)), tuple(ties.T)), (len(homes), len(homes)))
    count, tied = connected_components(graph, directed=False)
    themes = np.full(count, -1)
    np.maximum.at(themes, tied, [max(home, default=-1) for home in homes])
    return list((themes[tied] * count + tied // AT_ONCE).tolist())


def _ordered(job: tuple[list[str], Meanings, dict[Link, float], list[Link]]) -> Order:
    keys, meanings, judged, steps = job
    evidence = Evidence(meanings, judged, sides(keys, [0] * len(keys)))
    return optimise(evidence, dict.fromkeys(steps, Arc(1.0, "modifier")))


def _node(key: str, own: Sequence[Wording], below: set[str]) -> Node:
    mentions = sorted({one for wording in own for one in wording.mentions})
    interactions = tuple(sorted(below.union(one.interaction for one in mentions)))
    texts = tuple(wording.text for wording in own)
    return Node(key, own[0].text, own[0].side, texts, interactions, tuple(mentions), own[0].form)


def _best_first(same: list[Wording], meanings: Meanings, language: str) -> list[Wording]:
    """Equivalent statements, by how well each would stand for all."""
    total = meanings.vectors.sum(0)
    centrality = meanings.vectors @ (total / (np.linalg.norm(total) or 1))
    merits = [
        2 * math.log(one.appeal + 0.01) + 6 * central + 2 * (one.language == language)
        for one, central in zip(same, centrality.tolist(), strict=True)
    ]
    return [same[at] for at in np.argsort(np.negative(merits), kind="stable")]
