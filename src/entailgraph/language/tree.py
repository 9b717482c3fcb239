"""One view of a parse, whichever label scheme the language's parser uses."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from entailgraph.language.sentences import Sentence
from entailgraph.language.tables import Table

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

NOUNS = ("NOUN", "PROPN")
VERBS = ("VERB", "AUX")

_CHAINED = ("conjunct", "coordinator")


@dataclass(eq=False)
class Word:
    """A token in its tree. Later conjuncts and their coordinators hang from the first conjunct."""

    index: int
    offset: int
    text: str
    span: tuple[int, int]
    space_before: bool
    lemma: str
    pos: str
    role: str
    features: frozenset[str]
    is_known: bool
    head: "Word | None" = field(default=None, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def is_finite(self) -> bool:
        return self.pos in VERBS and bool(self.features & {"VerbForm=Fin", "VerbType=Mod"})

    def is_in(self, listed: frozenset[str]) -> bool:
        return self.lower in listed or self.lemma in listed

    def having(self, *roles: str) -> list["Word"]:
        """The children with any of `roles`."""
        return [child for child in self.children if child.role in roles]

    def subtree(self) -> set["Word"]:
        found, waiting = set(), [self]
        while waiting:
            found.add(word := waiting.pop())
            waiting += word.children
        return found

    def ancestors(self) -> Iterator["Word"]:
        word = self.head
        while word:
            yield word
            word = word.head


def read_tree(sentence: Sentence, parse: "Doc", table: Table) -> list[Word]:
    """The sentence's words in order."""
    words = [
        Word(
            index=token.i,
            offset=token.idx,
            text=token.text,
            span=(sentence.origins[token.idx][0], sentence.origins[token.idx + len(token) - 1][1]),
            space_before=token.i == 0 or sentence.text[token.idx - 1].isspace(),
            lemma=token.lemma_.lower(),
            pos=token.pos_,
            role=_role(token, table),
            features=frozenset(token.morph),
            is_known=not (token.is_alpha and token.is_oov and parse.vocab.vectors_length),
        )
        for token in parse
    ]
    for token, word in zip(parse, words, strict=True):
        if token.head.i != token.i:
            word.head = words[token.head.i]
    with_subject = {word.head for word in words if word.role == "subject"}
    for word in words:
        while word.role in _CHAINED and word.head and word.head.role in _CHAINED:
            # In "A was kind but B was slow and rude", "rude" stays with B.
            follows_clause = word.head in with_subject and word.index > word.head.index
            if follows_clause and word not in with_subject:
                break
            word.head = word.head.head
        if word.head:
            word.head.children.append(word)
    return words


def in_order(words: set[Word]) -> list[Word]:
    return sorted(words, key=lambda word: word.index)


def _role(token: "Token", table: Table) -> str:
    if token.head.i == token.i:
        return "root"
    role = table.roles.get(token.dep_, "other")
    # TIGER's "nk", "mo" and "oc" each cover several roles, which the word class tells apart.
    if token.dep_ == "nk":
        by_class = {"DET": "determiner", "ADJ": "adjective", "NUM": "number"}
        return by_class.get(token.pos_, "inner" if token.head.pos_ == "ADP" else "compound")
    if token.dep_ == "mo":
        by_class = {"ADP": "phrase", "VERB": "adjunct", "AUX": "adjunct", "NOUN": "measure"}
        return by_class.get(token.pos_, role)
    if token.dep_ == "oc" and "VerbForm=Fin" not in token.morph:
        return "infinitive"
    return role
