"""Masks what the tagger and the patterns find, alike in a project's texts and its labels."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from entailgraph.language.privacy.masking import MARK, masked
from entailgraph.language.privacy.streets import completed
from entailgraph.models.people import personal_words
from entailgraph.runtime.executor import Executor

_WORD = re.compile(r"[^\W_]+")
_SHORTEST_NAME = 3


class _Tally:
    """How often each word occurs in some texts, and how often it was masked there."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.seen, self.hidden = Counter[str](), Counter[str]()
        for text, cleaned in pairs:
            for word in _WORD.finditer(text):
                self.seen[word[0].casefold()] += 1
                if MARK in cleaned[word.start() : word.end()]:
                    self.hidden[word[0].casefold()] += 1


class Redactor:
    """Every character keeps its place. Give texts in batches, since a model reads them."""

    def __init__(self, texts: Iterable[str], executor: Executor) -> None:
        self._executor = executor
        self._found: dict[str, str] = {}
        self._patterned: dict[str, str] = {}
        self._tallies: dict[str, _Tally] = {}
        self.read(texts)
        # Patterns have no vote: the firm's handle is masked in every post, and is no name.
        tally = _Tally((self._patterned[text], found) for text, found in self._found.items())
        # A word that is personal more often than not was probably missed the other times.
        self._names = {
            word
            for word, count in tally.hidden.items()
            if 2 * count > tally.seen[word] and word.isalpha() and len(word) >= _SHORTEST_NAME
        }
        self._common = {
            word for word, count in tally.seen.items() if 2 * tally.hidden[word] < count
        }

    def read(self, texts: Iterable[str]) -> None:
        new = sorted(set(texts) - self._found.keys())
        for text, spans in zip(new, personal_words(new, self._executor), strict=True):
            self._patterned[text] = masked(text)
            characters = list(self._patterned[text])
            for start, end in (*spans, *completed(text, spans)):
                characters[start:end] = MARK * (end - start)
            self._found[text] = "".join(characters)

    def text(self, text: str) -> str:
        if text not in self._found:
            self.read([text])
        return _without(self._found[text], self._names)

    def is_common(self, word: str) -> bool:
        """Whether the project's texts use a word, and mostly not as personal data."""
        return word.casefold() in self._common

    def labels(self, labels: Sequence[tuple[str, Collection[str]]]) -> list[str]:
        """Each label masked as the texts that it was taken from are.

        A few words out of their context would mislead the tagger, so it only reads the labels that
        have words of their own.
        """
        judged = [self._by_sources(label, sources) for label, sources in labels]
        self.read(label for (label, _), (_, is_own) in zip(labels, judged, strict=True) if is_own)
        return [
            _without(self.text(label) if is_own else _without(masked(label), self._names), words)
            for (label, _), (words, is_own) in zip(labels, judged, strict=True)
        ]

    def _by_sources(self, label: str, sources: Collection[str]) -> tuple[set[str], bool]:
        """The label's words that its sources mostly mask, and whether it has any that they lack."""
        tallies = [self._tally(source) for source in sources]
        personal, is_own = set(), False
        for word in {word.casefold() for word in _WORD.findall(label)}:
            seen = sum(tally.seen[word] for tally in tallies)
            if not seen:
                is_own = True
            elif 2 * sum(tally.hidden[word] for tally in tallies) >= seen:
                personal.add(word)
        return personal, is_own

    def _tally(self, text: str) -> _Tally:
        if text not in self._tallies:
            self._tallies[text] = _Tally([(text, self.text(text))])
        return self._tallies[text]


def _without(text: str, words: Collection[str]) -> str:
    return _WORD.sub(lambda m: MARK * len(m[0]) if m[0].casefold() in words else m[0], text)
