"""Look-ups in a wordnet: the shipped English one, or any other in the same table form.

A synset's line holds its word class, its lemmas and its pointers. A pointer is a symbol and a
synset's number, followed by two lemmas' places when it relates words and not whole synsets.
"""

import lzma
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from entailgraph.errors import ModelError

SHIPPED = Path(__file__).with_name("wordnet.tsv.xz")
HEADER = "WordNet 3.0 relations, format 1. Copyright 2006 Princeton University: see WORDNET-LICENSE"

HYPERNYM, ANTONYM, DERIVATION, ENTAILS, SIMILAR, PART_OF = "@!+*&#"

_CLASSES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}


@dataclass(frozen=True)
class Sense:
    """A synset. Its lemmas are in lower case, with spaces between their words."""

    number: int
    pos: str
    """n, v, a or r."""
    lemmas: tuple[str, ...]
    pointers: tuple[str, ...]


class WordNet:
    """Every `pos` is a universal tag such as NOUN, a letter of `nvar`, or None for any.

    `senses=2` limits a look-up to the two commonest senses in each word class.
    """

    def __init__(self, synsets: Sequence[str], index: Mapping[str, str]) -> None:
        self._synsets = synsets
        self._index = index
        self._parsed: dict[int, Sense] = {}

    def senses(self, lemma: str, pos: str | None = None, senses: int | None = None) -> list[Sense]:
        """The lemma's senses, commonest first within each word class."""
        numbers = self._index.get(lemma.lower().replace(" ", "_"), "").split()
        found = [self._sense(int(number)) for number in numbers]
        classes = [_CLASSES.get(pos, pos)] if pos else list("nvar")
        return [one for c in classes for one in [s for s in found if s.pos == c][:senses]]

    def related(self, sense: Sense, symbol: str) -> list[Sense]:
        targets = (
            pointer[1:].partition(":")[0] for pointer in sense.pointers if pointer[0] == symbol
        )
        return [self._sense(int(target)) for target in targets]

    def ancestors(self, sense: Sense, symbol: str = HYPERNYM) -> dict[Sense, int]:
        """Everything above the sense, nearest first, with the number of steps to it."""
        found: dict[Sense, int] = {}
        level, steps = [sense], 0
        while level:
            steps += 1
            above = (up for one in level for up in self.related(one, symbol))
            level = [up for up in dict.fromkeys(above) if up not in found]
            found.update(dict.fromkeys(level, steps))
        return found

    def synonyms(self, lemma: str, pos: str | None = None, senses: int | None = None) -> list[str]:
        found = (other for sense in self.senses(lemma, pos, senses) for other in sense.lemmas)
        return [other for other in dict.fromkeys(found) if other != lemma.lower()]

    def hypernyms(self, lemma: str, pos: str | None = None, senses: int | None = None) -> list[str]:
        """Every lemma up the hypernym chains: sense by sense, nearest first."""
        above = (up for sense in self.senses(lemma, pos, senses) for up in self.ancestors(sense))
        return list(dict.fromkeys(other for up in above for other in up.lemmas))

    def derivations(
        self, lemma: str, pos: str | None = None, senses: int | None = None
    ) -> list[tuple[str, str]]:
        """Words of the same root, each with its class: "invention" gives ("invent", "v")."""
        found = self.senses(lemma, pos, senses)
        linked = (pair for sense in found for pair in self.linked(lemma, sense, DERIVATION))
        return list(dict.fromkeys((word, sense.pos) for word, sense in linked))

    def linked(self, lemma: str, sense: Sense, symbol: str) -> Iterator[tuple[str, Sense]]:
        """The words that this lemma, in this sense, points to."""
        for pointer in sense.pointers:
            if pointer[0] == symbol:
                number, *places = map(int, pointer[1:].split(":"))
                target = self._sense(number)
                if not places:
                    yield from ((word, target) for word in target.lemmas)
                elif sense.lemmas[places[0]] == lemma.lower():
                    yield target.lemmas[places[1]], target

    def _sense(self, number: int) -> Sense:
        if number not in self._parsed:
            pos, lemmas, pointers = self._synsets[number].split("\t")
            spaced = tuple(lemma.replace("_", " ") for lemma in lemmas.split())
            self._parsed[number] = Sense(number, pos, spaced, tuple(pointers.split()))
        return self._parsed[number]


@cache
def english() -> WordNet:
    """Princeton WordNet 3.0, loaded once."""
    header, synsets, index = lzma.decompress(SHIPPED.read_bytes()).decode().split("\n\n")
    if header != HEADER:
        raise ModelError(f"{SHIPPED} belongs to another version. Reinstall entailgraph.")
    return WordNet(synsets.split("\n"), dict(line.split("\t") for line in index.split("\n")))
