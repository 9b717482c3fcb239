"""Finds the stored sentences that link the same concepts as a given one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from entailgraph.reading.links import WordLink, is_copy, keys, links
from entailgraph.reading.store import Claim, Sentence, SentenceStore

_MOST_WITNESSES = 12
_LEAST_SIZE = 0.3
_OTHER_RELATION = 0.5
_OTHER_VERB = 0.7
_SURE = 0.9
_DOUBT = 4.0

_Pair = frozenset[int]


@dataclass
class Alignment:
    """How one other sentence matches this one."""

    sentence: int
    pairs: dict[_Pair, float] = field(default_factory=dict)
    """The pairs of this sentence's words that the other links too, and how surely."""
    types: dict[int, tuple[int, float]] = field(default_factory=dict)
    """For a word of this sentence, its counterpart in the other and how well it matches."""
    _matches: list[tuple[WordLink, float, float]] = field(default_factory=list)

    @property
    def size(self) -> float:
        return sum(self.pairs.values())

    def weight(self, pair: _Pair | None = None) -> float:
        """A match counts for more, up to double, where more of the two sentences aligns."""
        own = max(self.pairs.values()) if pair is None else self.pairs[pair]
        return 1 + min(2.0, self.size - own) / 2

    def add(self, link: WordLink, claims: list[Claim]) -> None:
        related = [claim for claim in claims if claim.kind == "relation"]
        # A sentence that is itself unsure whether the two words are linked is a poor witness.
        sureness = min(1.0, sum(claim.belief for claim in related))
        linked = sureness * min(1.0, sum(claim.fit * claim.belief for claim in related))
        alike = (claim.fit * claim.belief for claim in claims if claim.relation == link.relation)
        same = sureness * max(alike, default=0.0)
        self.pairs[link.pair] = max(linked, self.pairs.get(link.pair, 0.0))
        best = max(claims, key=lambda claim: claim.fit * claim.belief)
        for own, theirs in zip((link.governor, link.dependent), best.words, strict=True):
            if linked > self.types.get(own, (0, 0.0))[1]:
                self.types[own] = theirs, linked
        # "Got a flight" is no reason for "got … for a flight".
        is_object = link.kind == "attachment" and any(c.relation == "theme" for c in claims)
        self._matches.append((link, same, same if is_object else linked))

    def support(self) -> Iterator[tuple[int, float]]:
        """Options, perhaps repeated, and how much the other sentence speaks for each."""
        for link, same, linked in self._matches:
            # A loose or doubtful match is mostly chance, unless the rest aligns too.
            weight = self.weight(link.pair)
            power = _DOUBT / weight**3
            exact = weight * same**power
            # Any relation between two words is a reason to link them; only the same, to name it.
            loose = max(exact, weight * linked**power * _OTHER_RELATION)
            yield link.option, loose if link.kind == "attachment" else exact
            yield from ((reference, loose) for reference in link.references)


def witnesses(sentence: Sentence, store: SentenceStore) -> list[Alignment]:
    """The best-aligned independent sentences."""
    own = list(links(sentence.graph))
    found: dict[int, Alignment] = {}
    for link in own:
        claims: dict[int, list[Claim]] = defaultdict(list)
        for claim in store.claims(*keys(sentence.graph, link), asker=sentence.id):
            claims[claim.sentence].append(claim)
        for other, some in claims.items():
            found.setdefault(other, Alignment(other)).add(link, some)
    ranked = sorted(found.values(), key=lambda one: (-one.size, one.sentence))
    numbers = (one.sentence for one in ranked if one.size >= _LEAST_SIZE)
    chosen = [found[n] for n in islice(independent(numbers, sentence, store), _MOST_WITNESSES)]
    for alignment in chosen:
        _extend(alignment, own, sentence, store)
    return chosen


def independent(numbers: Iterable[int], sentence: Sentence, store: SentenceStore) -> Iterator[int]:
    """Those that are copies neither of the sentence nor of each other."""
    texts = [sentence.text]
    for number in numbers:
        text = store.text(number)
        if not any(is_copy(text, other) for other in texts):
            texts.append(text)
            yield number


def _extend(
    alignment: Alignment, own: list[WordLink], sentence: Sentence, store: SentenceStore
) -> None:
    """In sentences that already align, two verbs with the same theme are likely one event.

    WordNet does not join "warms the tank" and "heats the tank".
    """
    graph = sentence.graph
    for theme in [link for link in own if link.relation == "theme"]:
        apart = [
            alignment.pairs.get(link.pair, 0.0) for link in own if theme.pair.isdisjoint(link.pair)
        ]
        if alignment.pairs.get(theme.pair, 0.0) >= _OTHER_VERB or max(apart, default=0) < _SURE:
            continue
        for link in [link for link in own if link.governor == theme.governor]:
            words = keys(graph, theme)[1], keys(graph, link)[1]
            if claims := list(store.claims_by_theme(alignment.sentence, *words)):
                alignment.add(link, [one._replace(fit=one.fit * _OTHER_VERB) for one in claims])
