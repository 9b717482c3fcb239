"""A message as the statements that it makes, each with its place in the text."""

from collections.abc import Sequence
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


def points_of(messages: Sequence[Message]) -> list[list[Message]]:
    """For each message that makes several points, each of them as a message of its own."""
    from entailgraph.language.splitter import split_texts

    found: list[list[Message]] = [[] for _ in messages]
    for language, table in TABLES.items():
        chosen = [at for at, message in enumerate(messages) if message.language == language]
        several = split_texts([messages[at].text for at in chosen], table)
        for at, fragments in zip(chosen, several, strict=True):
            passages = (Passage(f.text, (f.spans[0][0], f.spans[-1][1])) for f in fragments)
            if len(fragments) > 1:
                found[at] = [Message(one.text, language, (one,)) for one in passages]
    return found
