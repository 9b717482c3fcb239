"""Makes counted themes nodes of the graph, above the statements that they count."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import reduce
from statistics import fmean

from scipy.special import expit

from entailgraph.graph.draft import Draft
from entailgraph.graph.inside import link_inside
from entailgraph.graph.model import Edge, Link, Mention, Node
from entailgraph.graph.scorer import PairScorer, estimated_pairs
from entailgraph.graph.statements import Lattices
from entailgraph.language.detect import language_of
from entailgraph.runtime.texts import canonical
from entailgraph.themes.corpus import Corpus
from entailgraph.themes.counting import Tally
from entailgraph.themes.scoring import ANY_SIDE
from entailgraph.themes.theme import Theme

# A theme's largest statements are compared with its label, and the likeliest of those are read.
_COMPARED, _READ = 30, 4


@dataclass(frozen=True)
class Counted:
    """A tally, cut down to its members."""

    theme: Theme
    odds: Mapping[Mention, float]
    affirmed: Set[str]

    @classmethod
    def of(cls, tally: Tally, corpus: Corpus) -> "Counted":
        mentions, odds = corpus.mentions_of(tally.members), tally.odds[tally.members].tolist()
        return cls(tally.theme, dict(zip(mentions, odds, strict=True)), tally.affirmed)


def theme_id(place: int) -> str:
    return f"theme {place}"


def place_themes(
    tallies: Sequence[Counted],
    steps: Mapping[Link, float],
    lattices: Lattices,
    language: str,
    scorer: PairScorer,
) -> tuple[Iterable[Node], Iterable[Edge]]:
    """The whole graph, counted. Each theme's interactions are its tally's, no more and no fewer.
    The wordings are used up."""
    counted_in, none = dict[Mention, frozenset[int]](), frozenset[int]()
    for at, tally in enumerate(tallies):
        counted_in |= {mention: counted_in.get(mention, none) | {at} for mention in tally.odds}

    def home(mentions: Sequence[Mention]) -> frozenset[int]:
        return reduce(_common, (counted_in.get(mention, none) for mention in mentions))

    nodes, edges = link_inside(
        lattices, [home(one.mentions) for one in lattices.wordings], language, scorer
    )
    lattices.wordings.clear()
    draft, homes = Draft(nodes, edges), {key: home(node.mentions) for key, node in nodes.items()}
    for edge in edges:
        homes[edge.target] = _common(homes[edge.target], homes[edge.source])
    inside: dict[int, set[str]] = defaultdict(set)
    for key, themes in homes.items():
        for at in themes:
            inside[at].add(key)

    homes |= {theme_id(at): frozenset({at}) for at in range(len(tallies))}
    for at, same in enumerate(_variants(tallies, inside, draft, language, scorer)):
        # What its label entails stays above it, where that changes no theme's count.
        own = tallies[at].odds.keys()
        larger = {other for other, one in enumerate(tallies) if one.odds.keys() > own}
        edges = [
            e for one in same for e in draft.parents[one].values() if homes[e.target] <= larger
        ]
        _add_theme(draft, at, tallies[at].theme, same)
        for edge in edges:
            draft.link(replace(edge, source=theme_id(at)))
    for (lower, upper), share in steps.items():
        specific = tallies[lower].theme
        origin = "engine" if specific.statement in tallies[upper].affirmed else "estimate"
        origin = "user" if specific.parent else origin
        draft.link(Edge(theme_id(lower), theme_id(upper), round(share, 4), origin))
    # Specific themes first, so that a general one holds only what none beneath it does.
    for at in sorted(range(len(tallies)), key=lambda at: len(tallies[at].odds)):
        _attach(draft, theme_id(at), draft.nodes.keys() & inside[at], tallies[at])
    draft.settle()
    return draft.nodes.values(), draft.edges


def _common(first: frozenset[int], second: frozenset[int]) -> frozenset[int]:
    """Most nodes can share one set."""
    return first if first <= second else first & second


def _variants(
    tallies: Sequence[Counted],
    inside: Mapping[int, Set[str]],
    draft: Draft,
    language: str,
    scorer: PairScorer,
) -> list[list[str]]:
    """For each theme, the nodes that say what its label says. No node goes to two themes."""
    nodes, labels = draft.nodes, [canonical(tally.theme.statement) for tally in tallies]
    owners = {
        key: at
        for at, label in enumerate(labels)
        for key in sorted(inside[at])
        if label in map(canonical, nodes[key].statements)
    }
    asked = []
    for at, tally in enumerate(tallies):
        largest = sorted(
            inside[at] - owners.keys(), key=lambda k: (-nodes[k].count, -nodes[k].form, k)
        )
        asked += [(at, key) for key in largest[:_COMPARED] if tally.theme.kind != ANY_SIDE]
    texts = [text for at, key in asked for text in (tallies[at].theme.statement, nodes[key].label)]
    meanings = scorer.meanings(texts)
    links = [(at, at ^ 1) for at in range(len(texts))]
    languages = [language_of(text, [language]) for text in texts]
    pairs = estimated_pairs(texts, languages, meanings, links)
    mutual = [
        min(pairs[link].estimate or 0.0 for link in links[2 * at : 2 * at + 2])
        for at in range(len(asked))
    ]
    likeliest: dict[int, list[int]] = defaultdict(list)
    for at in sorted(range(len(asked)), key=lambda at: -mutual[at]):
        if mutual[at] > 0 or not scorer.is_feedback:
            likeliest[asked[at][0]].append(at)
    read = [at for some in likeliest.values() for at in some[:_READ]]
    verdicts = scorer.judge([pairs[link] for at in read for link in links[2 * at : 2 * at + 2]])
    for at, forth, back in zip(read, verdicts[::2], verdicts[1::2], strict=True):
        if min(forth, back) > 0:
            owners.setdefault(asked[at][1], asked[at][0])
    # Were the label's own base left beneath it, the lattice would read upside down.
    waiting = list(owners)
    for key in waiting:
        for parent, edge in draft.parents[key].items():
            if edge.origin == "modifier" and parent in inside[owners[key]] and parent not in owners:
                owners[parent] = owners[key]
                waiting.append(parent)
    return [[key for key in owners if owners[key] == at] for at in range(len(tallies))]


def _add_theme(draft: Draft, at: int, theme: Theme, variants: Sequence[str]) -> None:
    key = theme_id(at)
    said = [text for one in variants for text in draft.nodes[one].statements]
    others = [text for text in said if canonical(text) != canonical(theme.statement)]
    kind = "remark" if theme.kind == ANY_SIDE else theme.kind
    statements = tuple(dict.fromkeys([theme.label, *others]))
    draft.put(Node(key, theme.label, kind, statements, (), (), 1.0, code=theme.code))
    for variant in variants:
        draft.hand_over(variant, key)
        draft.remove(variant)


def _attach(draft: Draft, theme: str, inside: Set[str], tally: Counted) -> None:
    """Link the highest nodes inside a theme to it. It holds its other members itself."""
    for key in sorted(inside):
        if inside.isdisjoint(draft.parents[key]) and theme not in draft.parents[key]:
            node = draft.nodes[key]
            confidence = fmean(expit([tally.odds[mention] for mention in node.mentions]))
            origin = "engine" if node.label in tally.affirmed else "estimate"
            draft.link(Edge(key, theme, round(confidence, 4), origin))
    stated = draft.mentions(theme)
    draft.state(theme, {*draft.nodes[theme].mentions, *(tally.odds.keys() - stated)})
