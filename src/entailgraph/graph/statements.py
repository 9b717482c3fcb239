"""The distinct statements of a set of interactions, joined by their fragments' lattices."""

import math
import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass

import numpy as np

from entailgraph.graph.model import Mention
from entailgraph.language.fragment import Fragment
from entailgraph.runtime.arrays import Indices
from entailgraph.runtime.texts import canonical

Key = tuple[str, str]
"""A canonical statement and its side: "Parking" can be praise, and can be a complaint."""


@dataclass(slots=True)
class Wording:
    """A statement, wherever it was made."""

    key: str
    side: str
    text: str
    language: str
    mentions: list[Mention]
    """The fragments with this statement in their lattice."""
    form: float = 0.0
    is_whole: bool = False
    """Whether some fragment says this and no more."""
    is_base: bool = False
    nouns: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()

    @property
    def appeal(self) -> float:
        """How good a label it makes. What several people say is seldom a slip of the parser."""
        return self.form * math.pow(min(len(self.mentions) + self.is_whole / 2 + 1, 12), 0.35)


@dataclass(frozen=True)
class Lattices:
    wordings: list[Wording]
    """In alphabetical order."""
    steps: Indices
    """A row for each edge, with the places of the longer wording and the shorter."""


class Collector:
    """Takes in one fragment at a time, so that a large file's need not be kept."""

    def __init__(self) -> None:
        self.numbers: dict[Key, int] = {}
        self._wordings: dict[int, Wording] = {}
        self._repeats: dict[int, list[tuple[str, str]]] = defaultdict(list)
        self._steps = array("i")

    def number(self, fragment: Fragment, mention: Mention | None) -> list[int]:
        """A number for each statement. Only those with a `mention` go into the graph."""
        keys = [(canonical(one.text), fragment.side) for one in fragment.statements]
        numbers = [self.numbers.setdefault(key, len(self.numbers)) for key in keys]
        if mention is None:
            return numbers
        for at, key, statement in zip(numbers, keys, fragment.statements, strict=True):
            spelled = statement.text, sys.intern(fragment.language)
            if wording := self._wordings.get(at):
                wording.mentions.append(mention)
                self._repeats[at].append(spelled)
            else:
                wording = self._wordings[at] = Wording(*key, *spelled, [mention])
            wording.form = max(wording.form, statement.form)
            wording.terms = shared(statement.terms.union(wording.terms))
            wording.nouns = shared(statement.nouns.union(wording.nouns))
            for shorter, other in zip(numbers, fragment.statements, strict=True):
                if other.kept < statement.kept and shorter != at:
                    self._steps.extend((at, shorter))
        self._wordings[numbers[0]].is_whole = self._wordings[numbers[-1]].is_base = True
        return numbers

    def lattices(self) -> Lattices:
        for at, repeats in self._repeats.items():
            one = self._wordings[at]
            one.text, one.language = map(
                commonest, zip((one.text, one.language), *repeats, strict=True)
            )
        order = [at for _, at in sorted(self.numbers.items()) if at in self._wordings]
        places = np.zeros(len(self.numbers), np.intp)
        places[order] = range(len(order))
        steps = np.unique(places[np.array(self._steps)].reshape(-1, 2), axis=0)
        return Lattices([self._wordings[at] for at in order], steps)


def shared(words: Set[str]) -> tuple[str, ...]:
    """In a tenth of the memory that a set of separate strings takes."""
    return tuple(map(sys.intern, sorted(words)))


def commonest(values: Iterable[str]) -> str:
    """Ties go by the alphabet, not by which came first."""
    counts = Counter(values)
    return min(counts, key=lambda value: (-counts[value], value))
