"""The one analysis of a text that all rules and engines share: tokens in dependency trees."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from entailgraph.language.tables import TABLES

if TYPE_CHECKING:
    from spacy.tokens import Doc

NOUNS = ("NOUN", "PROPN")
VERBS = ("VERB", "AUX")

_CONTENT = frozenset(("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X", "INTJ"))
_LIGHT_VERBS = frozenset(("be", "sein", "werden", "essere"))
_FINITE = frozenset(("VerbForm=Fin", "VerbType=Mod"))


@dataclass(eq=False, slots=True)
class Token:
    """It belongs to one `Analysis`, which fills in the fields from `lower` on."""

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
    features: frozenset[str] = frozenset()
    offset: int = 0
    space_before: bool = True
    is_known: bool = True

    lower: str = field(init=False, repr=False)
    is_negation: bool = field(init=False, repr=False)
    role: str = field(init=False, repr=False)
    """`dep` in the terms that all languages share, such as subject or object."""
    parent: "Token" = field(init=False, repr=False)
    children: list["Token"] = field(init=False, repr=False)

    @property
    def is_word(self) -> bool:
        return any(map(str.isalnum, self.text))

    @property
    def is_content(self) -> bool:
        return self.pos in _CONTENT and self.lemma not in _LIGHT_VERBS and self.is_word

    @property
    def is_finite(self) -> bool:
        return self.pos in VERBS and not self.features.isdisjoint(_FINITE)

    @property
    def is_root(self) -> bool:
        return self.parent is self

    def is_in(self, listed: frozenset[str]) -> bool:
        return self.lower in listed or self.lemma in listed

    def having(self, *roles: str) -> list["Token"]:
        """The children with any of `roles`."""
        return [child for child in self.children if child.role in roles]

    def labelled(self, *deps: str) -> list["Token"]:
        """The children with any of the parser's own labels `deps`."""
        return [child for child in self.children if child.dep in deps]

    def subtree(self) -> set["Token"]:
        found = [self]
        for token in found:
            found += token.children
        return set(found)

    def ancestors(self) -> Iterator["Token"]:
        token = self
        while token.parent is not token:
            yield (token := token.parent)


@dataclass(frozen=True, eq=False)
class Analysis:
    text: str
    language: str
    tokens: tuple[Token, ...]

    def __post_init__(self) -> None:
        table = TABLES[self.language]
        for token in self.tokens:
            token.lower, token.parent = token.text.lower(), self.tokens[token.head]
            token.is_negation = token.lower.replace("’", "'") in table.negations
            token.role = "root" if token.is_root else table.roles.get(token.dep, "other")
            token.children = []
        for token in self.tokens:
            if not token.is_root:
                token.parent.children.append(token)

    @classmethod
    def from_doc(cls, doc: "Doc", language: str = "en", text: str | None = None) -> "Analysis":
        """From a spaCy parse, with the same token numbers."""
        tokens, is_spaced, has_vectors = [], True, bool(doc.vocab.vectors_length)
        for t in doc:
            # The German pipeline gives "--" for whatever it takes for punctuation.
            lemma = (t.text if t.lemma_ in ("", "--") else t.lemma_).lower()
            fields = t.i, t.text, lemma, t.pos_, t.tag_, t.dep_, t.head.i
            is_known = not (has_vectors and t.is_alpha and t.is_oov)
            features = frozenset(str(t.morph).split("|"))
            tokens.append(Token(*fields, features, t.idx, is_spaced, is_known))
            is_spaced = t.text_with_ws[-1].isspace()
        return cls(text or doc.text, language, tuple(tokens))

    def edited(self, changes: Mapping[int, Mapping[str, Any]]) -> "Analysis":
        """A copy, with other values for some fields of the tokens at some places."""
        return replace(self, tokens=tuple(replace(t, **changes.get(t.at, {})) for t in self.tokens))

    @cached_property
    def words(self) -> tuple[Token, ...]:
        return tuple(token for token in self.tokens if token.is_word)

    @cached_property
    def content(self) -> tuple[Token, ...]:
        """The words that carry meaning, negations aside; all words where there are none such."""
        return tuple(t for t in self.words if t.is_content and not t.is_negation) or self.words

    def steps_between(self, first: Token, second: Token) -> int | None:
        """The length of the path between two tokens, or None across sentences."""
        up, down = self._lineages[first.at], self._lineages[second.at]
        return len(up ^ down) if up & down else None

    @cached_property
    def _lineages(self) -> list[frozenset[Token]]:
        return [frozenset((token, *token.ancestors())) for token in self.tokens]


def in_order(tokens: Iterable[Token]) -> list[Token]:
    return sorted(tokens, key=attrgetter("at"))
