"""Cuts up the stretches that are too long to be one sentence, as automatic captions are.

Left whole, one gives dozens of statements of hundreds of words. They differ in a modifier, so all
their pairs are judged, and each pair costs as much as a hundred ordinary ones.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from entailgraph.language.analysis import Token
from entailgraph.language.tables import LanguageTable

_LONGEST_SENTENCE = 60
_SURELY_SEVERAL = 100
_LONGEST_PIECE = 24
_SHORTEST_PIECE = 3


def length_cuts(words: list[Token], cuts: Sequence[int], table: LanguageTable) -> Iterator[int]:
    """The offsets of spaces to cut at, besides the ordered `cuts`."""
    longest = _LONGEST_PIECE if len(words) > _SURELY_SEVERAL else _LONGEST_SENTENCE
    for _, group in groupby(words, key=lambda word: bisect(cuts, word.offset)):
        if len(stretch := list(group)) <= longest:
            continue
        starts = [0]
        for at in _clause_starts(stretch, table):
            if starts[-1] + _SHORTEST_PIECE <= at <= len(stretch) - _SHORTEST_PIECE:
                starts.append(at)
        for start, end in pairwise([*starts, len(stretch)]):
            for first in _halved(stretch[start:end], table):
                if first is not stretch[0] and first.space_before:
                    yield first.offset - 1


def _clause_starts(stretch: list[Token], table: LanguageTable) -> list[int]:
    """Where the subject of a main clause begins, or the "and" or "so" before it."""
    starts = set()
    for verb in stretch:
        is_main = verb.is_root or verb.role == "conjunct"
        for subject in verb.having("subject") if is_main else ():
            leads = min(word.at for word in (*subject.subtree(), verb, *verb.having("auxiliary")))
            at = leads - stretch[0].at
            while at > 0 and stretch[at - 1].lower in table.openers:
                at -= 1
            starts.add(at)
    return sorted(starts)


def _halved(piece: list[Token], table: LanguageTable) -> list[Token]:
    """The first words of parts that are short enough, cut at a linking word if there is one."""
    if len(piece) <= _LONGEST_PIECE:
        return piece[:1]

    def fitness(at: int) -> tuple[bool, bool, bool, float]:
        word = piece[at]
        is_link = word.lower in table.openers or piece[at - 1].text == ","
        is_weaker_link = word.role == "subject" or word.lower in table.subordinators
        return word.space_before, is_link, is_weaker_link, -abs(at - len(piece) / 2)

    margin = max(_SHORTEST_PIECE, len(piece) // 5)
    at = max(range(margin, len(piece) - margin), key=fitness)
    return [*_halved(piece[:at], table), *_halved(piece[at:], table)]
