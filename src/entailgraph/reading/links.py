"""What a packed graph says of pairs of words, in the form in which sentences are aligned."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from entailgraph.reading.concepts import key
from entailgraph.reading.packed import ChoiceKind, PackedGraph

_COPIED_SHARE = 0.75


class WordLink(NamedTuple):
    """A triple between two content words, with an antecedent in the place of each pronoun."""

    governor: int
    relation: str
    dependent: int
    kind: ChoiceKind
    option: int
    references: tuple[int, ...]
    """The options that resolve its pronouns."""

    @property
    def pair(self) -> frozenset[int]:
        return frozenset((self.governor, self.dependent))

    def belief(self, probabilities: list[float]) -> float:
        share = probabilities[self.option]
        for reference in self.references:
            share *= probabilities[reference]
        return share


def links(graph: PackedGraph) -> Iterator[WordLink]:
    meanings: dict[int, list[tuple[int, tuple[int, ...]]]] = {
        at: [(at, ())]
        for at, word in graph.words.items()
        if word.pos in "nva" and word.lemma != "be"
    }
    for number, (pronoun, relation, noun, _) in enumerate(graph.options):
        if relation == "refers-to" and isinstance(noun, int):
            meanings.setdefault(pronoun, []).append((noun, (number,)))
    for choice in graph.choices:
        for number in choice.options if choice.kind in ("relation", "attachment") else ():
            subject, relation, object, _ = graph.options[number]
            ends = product(meanings.get(subject, ()), meanings.get(int(object), ()))
            for (governor, first), (dependent, second) in ends:
                if governor != dependent:
                    yield WordLink(
                        governor, relation, dependent, choice.kind, number, first + second
                    )


def keys(graph: PackedGraph, link: WordLink) -> tuple[str, str]:
    return key(graph.words[link.governor]), key(graph.words[link.dependent])


def wording(text: str) -> tuple[str, ...]:
    """The words of a sentence, with all numbers alike, as in a form letter."""
    return tuple(re.findall(r"[^\W_]+", re.sub(r"\d+", "0", text.casefold())))


def is_copy(first: str, second: str) -> bool:
    """Whether most of one sentence's wording recurs in the other, which is no second witness."""
    one, other = (set(pairwise(wording(text))) for text in (first, second))
    return len(one & other) >= _COPIED_SHARE * min(len(one), len(other))
