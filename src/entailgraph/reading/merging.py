"""Raises what a sentence shares with the stored ones, and settles what is then clear."""

from collections import defaultdict
from collections.abc import Iterator
from math import prod

from entailgraph.reading.alignment import Alignment, independent, witnesses
from entailgraph.reading.concepts import key
from entailgraph.reading.packed import Cause, Choice, PackedGraph
from entailgraph.reading.store import Sentence, SentenceStore

CONFIRM_AT = 0.9
PRUNE_AT = 0.03

_GAIN = 4.0
_LEAST_SUPPORT = 0.15
_LEAST_FOR_TYPES = 1.2
_SOURCES_NAMED = 3


def merge(sentence: Sentence, store: SentenceStore) -> None:
    """Weigh the sentence's alternatives afresh against all that is stored, and settle them."""
    graph = sentence.graph
    support: dict[int, dict[int, float]] = defaultdict(dict)
    for alignment in witnesses(sentence, store):
        for option, amount in (*alignment.support(), *_shared_types(sentence, alignment, store)):
            by = support[option]
            by[alignment.sentence] = max(amount, by.get(alignment.sentence, 0.0))
    lifts = dict(_pooled_contexts(sentence, store))
    for option, by in support.items():
        lifts[option] = lifts.get(option, 1.0) * (1 + sum(by.values())) ** _GAIN
    graph.reopen(lifts)
    _settle(graph, support)


def _pooled_contexts(sentence: Sentence, store: SentenceStore) -> Iterator[tuple[int, float]]:
    """A noun tends to keep its type through a discourse, so its other contexts count here too."""
    graph = sentence.graph
    for choice in graph.choices:
        if choice.kind == "type" and len(choice.options) > 1:
            noun = graph.words[graph.options[choice.options[0]].subject]
            uses = store.uses(key(noun), sentence.id)
            others = [uses[number] for number in independent(uses, sentence, store)]
            for option in choice.options if others else ():
                lift = prod(use.get(str(graph.options[option].object), 1.0) for use in others)
                yield option, lift ** (1 / len(others))


def _shared_types(
    sentence: Sentence, alignment: Alignment, store: SentenceStore
) -> Iterator[tuple[int, float]]:
    """One link in common says little about types: any two sentences share the commonest sense."""
    theirs = store.types(alignment.sentence) if alignment.size > _LEAST_FOR_TYPES else {}
    for number, (word, relation, name, _) in enumerate(sentence.graph.options):
        if relation == "type" and word in alignment.types:
            counterpart, fit = alignment.types[word]
            if share := theirs.get(counterpart, {}).get(str(name)):
                yield number, share * fit * alignment.weight()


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
