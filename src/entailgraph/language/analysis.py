"""The one analysis of a text that the explainable engines share: tokens in dependency trees."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from entailgraph.language.tables import TABLES

if TYPE_CHECKING:
    from spacy.tokens import Doc

NOUNS = ("NOUN", "PROPN")

_CONTENT = frozenset(("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X", "INTJ"))
_LIGHT_VERBS = frozenset(("be", "sein", "werden", "essere"))


class Token(NamedTuple):
    at: int
    """Its place among the text's tokens."""
    text: str
    lemma: str
    """In lower case."""
    pos: str
    """The universal word class."""
    tag: str
    dep: str
    """The parser's own label for the edge from `head`."""
    head: int
    """A sentence's root is its own head."""

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def is_word(self) -> bool:
        return any(character.isalnum() for character in self.text)

    @property
    def is_content(self) -> bool:
        return self.pos in _CONTENT and self.lemma not in _LIGHT_VERBS and self.is_word


@dataclass(frozen=True, eq=False)
class Analysis:
    text: str
    language: str
    tokens: tuple[Token, ...]

    @classmethod
    def from_doc(cls, doc: "Doc", language: str = "en") -> "Analysis":
        """From a spaCy parse, with the same token numbers."""
        tokens = (
            Token(t.i, t.text, _lemma(t.lemma_, t.text), t.pos_, t.tag_, t.dep_, t.head.i)
            for t in doc
        )
        return cls(doc.text, language, tuple(tokens))

    @cached_property
    def words(self) -> tuple[Token, ...]:
        return tuple(token for token in self.tokens if token.is_word)

    @cached_property
    def content(self) -> tuple[Token, ...]:
        """The words that carry meaning, negations aside; all words where there are none such."""
        found = tuple(t for t in self.words if t.is_content and not self.is_negation(t))
        return found or self.words

    @cached_property
    def roots(self) -> tuple[Token, ...]:
        return tuple(token for token in self.tokens if token.head == token.at)

    def is_negation(self, token: Token) -> bool:
        return token.lower.replace("’", "'") in TABLES[self.language].negations

    def role(self, token: Token) -> str:
        """The edge's label in the terms that all languages share, such as subject or object."""
        return TABLES[self.language].roles.get(token.dep, "other")

    def head(self, token: Token) -> Token:
        return self.tokens[token.head]

    def children(self, token: Token, *deps: str) -> list[Token]:
        """In order; only those with one of `deps`, if any are given."""
        return [child for child in self._children[token.at] if not deps or child.dep in deps]

    def ancestors(self, token: Token) -> Iterator[Token]:
        while token.head != token.at:
            token = self.head(token)
            yield token

    def subtree(self, token: Token) -> list[Token]:
        found = [token]
        for one in found:
            found += self._children[one.at]
        return sorted(found)

    def steps_between(self, first: Token, second: Token) -> int | None:
        """The length of the path between two tokens, or None across sentences."""
        up, down = self._lineages[first.at], self._lineages[second.at]
        return len(up ^ down) if up & down else None

    @cached_property
    def _lineages(self) -> list[frozenset[int]]:
        return [frozenset((t.at, *(up.at for up in self.ancestors(t)))) for t in self.tokens]

    @cached_property
    def _children(self) -> list[list[Token]]:
        found: list[list[Token]] = [[] for _ in self.tokens]
        for token in self.tokens:
            if token.head != token.at:
                found[token.head].append(token)
        return found


def _lemma(lemma: str, text: str) -> str:
    # The German pipeline gives "--" for whatever it takes for punctuation.
    return (text if lemma in ("", "--") else lemma).lower()
