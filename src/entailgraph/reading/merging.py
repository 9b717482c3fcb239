"""Aligns a sentence with the stored ones, raises what they share, and settles what is clear."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from math import prod, sqrt

from entailgraph.reading.concepts import key
from entailgraph.reading.links import Link, is_copy, keys, links
from entailgraph.reading.packed import Cause, Choice, PackedGraph
from entailgraph.reading.store import Claim, Sentence, Store

CONFIRM_AT = 0.9
PRUNE_AT = 0.03

_GAIN = 3.0
_TYPE_GAIN = 4.0
_OTHER_RELATION = 0.5
_MOST_WITNESSES = 12
_LEAST_SUPPORT = 0.15
_SOURCES_NAMED = 3


@dataclass
class _Alignment:
    """How one other sentence matches this one."""

    sentence: int
    pairs: dict[frozenset[int], float] = field(default_factory=dict)
    """The pairs of this sentence's words that the other links too, and how surely."""
    support: dict[int, float] = field(default_factory=dict)
    types: dict[int, tuple[int, float]] = field(default_factory=dict)
    """For a word of this sentence, its counterpart in the other and how well it matches."""

    @property
    def size(self) -> float:
        return sum(self.pairs.values())

    @property
    def weight(self) -> float:
        """A match counts for more where more of the two sentences aligns."""
        return 1 + min(2.0, self.size - max(self.pairs.values())) / 2


def merge(sentence: Sentence, store: Store) -> None:
    """Weigh the sentence's alternatives afresh against all that is stored, and settle them."""
    graph = sentence.graph
    support: dict[int, dict[int, float]] = defaultdict(dict)
    for alignment in _witnesses(sentence, store):
        shared = alignment.support | dict(_shared_types(sentence, alignment, store))
        for option, amount in shared.items():
            support[option][alignment.sentence] = amount * alignment.weight
    lifts = dict(_pooled_contexts(sentence, store))
    for option, by in support.items():
        gain = _TYPE_GAIN if graph.options[option].relation == "type" else _GAIN
        lifts[option] = lifts.get(option, 1.0) * (1 + sum(by.values())) ** gain
    graph.reopen(lifts)
    _settle(graph, support)


def _witnesses(sentence: Sentence, store: Store) -> list[_Alignment]:
    """The best-aligned independent sentences."""
    found: dict[int, _Alignment] = {}
    for link in links(sentence.graph):
        claims: dict[int, list[Claim]] = defaultdict(list)
        for claim in store.claims(*keys(sentence.graph, link), asker=sentence.id):
            claims[claim.sentence].append(claim)
        for other, own in claims.items():
            _align(link, own, found.setdefault(other, _Alignment(other)))
    ranked = sorted(found.values(), key=lambda one: (-one.size, one.sentence))
    numbers = (one.sentence for one in ranked if one.size >= _LEAST_SUPPORT)
    return [found[n] for n in islice(_independent(numbers, sentence, store), _MOST_WITNESSES)]


def _independent(numbers: Iterable[int], sentence: Sentence, store: Store) -> Iterator[int]:
    """Those that are copies neither of the sentence nor of each other."""
    texts = [sentence.text]
    for number in numbers:
        text = store.text(number)
        if not any(is_copy(text, other) for other in texts):
            texts.append(text)
            yield number


def _pooled_contexts(sentence: Sentence, store: Store) -> Iterator[tuple[int, float]]:
    """A noun tends to keep its type through a discourse, so its other contexts count here too."""
    graph = sentence.graph
    for choice in graph.choices:
        if choice.kind == "type" and len(choice.options) > 1:
            noun = graph.words[graph.options[choice.options[0]].subject]
            uses = store.uses(key(noun), sentence.id)
            others = [uses[number] for number in _independent(uses, sentence, store)]
            for option in choice.options if others else ():
                lift = prod(use.get(str(graph.options[option].object), 1.0) for use in others)
                yield option, lift ** (1 / sqrt(len(others)))


def _align(link: Link, claims: list[Claim], alignment: _Alignment) -> None:
    linked = min(1.0, sum(c.fit * c.belief for c in claims if c.kind == "relation"))
    same = max((c.fit * c.belief for c in claims if c.relation == link.relation), default=0.0)
    pair = frozenset((link.governor, link.dependent))
    alignment.pairs[pair] = max(linked, alignment.pairs.get(pair, 0.0))
    # Any relation between the two words is a reason to link them; only the same one, to name it.
    loose = max(same, linked * _OTHER_RELATION)
    raised = {link.option: loose if link.kind == "attachment" else same}
    for option, amount in (raised | dict.fromkeys(link.references, loose)).items():
        if amount > alignment.support.get(option, 0.0):
            alignment.support[option] = amount
    best = max(claims, key=lambda claim: claim.fit * claim.belief)
    for own, theirs in zip((link.governor, link.dependent), best.words, strict=True):
        if linked > alignment.types.get(own, (0, 0.0))[1]:
            alignment.types[own] = theirs, linked


def _shared_types(
    sentence: Sentence, alignment: _Alignment, store: Store
) -> Iterator[tuple[int, float]]:
    theirs = store.types(alignment.sentence)
    for number, (word, relation, name, _) in enumerate(sentence.graph.options):
        if relation == "type" and word in alignment.types:
            counterpart, fit = alignment.types[word]
            if share := theirs.get(counterpart, {}).get(str(name)):
                yield number, share * fit


def _settle(graph: PackedGraph, support: dict[int, dict[int, float]]) -> None:
    """Only choices that other sentences speak to are settled: alone, a sentence keeps them all."""

    def cause(option: int) -> Cause | None:
        by = support.get(option, {})
        if sum(by.values()) < _LEAST_SUPPORT:
            return None
        return Cause("evidence", tuple(sorted(by, key=lambda s: -by[s])[:_SOURCES_NAMED]))

    def leader(choice: Choice) -> int:
        return max(choice.options, key=shares.__getitem__)

    waiting = [c for c in graph.choices if len(c.options) > 1 and any(map(cause, c.options))]
    shares = graph.probabilities() if waiting else []
    while waiting:
        waiting.remove(choice := max(waiting, key=lambda one: shares[leader(one)]))
        rivals = [option for option in graph.live(choice) if option != leader(choice)]
        if shares[leader(choice)] < CONFIRM_AT:
            rivals = [option for option in rivals if shares[option] < PRUNE_AT]
        if rivals and (why := cause(leader(choice))) and graph.prune(rivals, why):
            shares = graph.probabilities()
