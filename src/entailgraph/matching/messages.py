"""A message as the statements that it makes, each with its place in the text."""

from dataclasses import dataclass

from entailgraph.errors import InputError
from entailgraph.language.fragment import Span
from entailgraph.language.sentences import sentences
from entailgraph.language.tables import TABLES

MOST_CHARACTERS = 100_000


@dataclass(frozen=True)
class Passage:
    text: str
    """As the models read it: tidied, and for a clause, with its subject."""
    span: Span


@dataclass(frozen=True)
class Message:
    text: str
    language: str
    passages: tuple[Passage, ...]

    @classmethod
    def of(cls, text: str, language: str) -> "Message":
        """In sentences, without greetings. A text that has none, such as a code, is one passage."""
        check_length(text)
        found = tuple(
            Passage(sentence.text, (sentence.origins[0][0], sentence.origins[-1][1]))
            for sentence in sentences(text, TABLES[language])
        )
        return cls(text, language, found or (Passage(text.strip(), (0, len(text))),))


def check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"The text that starts {text[:40]!r} has {len(text):,} characters, and the limit is"
            f" {MOST_CHARACTERS:,}. Split it."
        )
