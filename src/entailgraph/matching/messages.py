"""A message as the statements that it makes, each with its place in the text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.preprocessing import normalize

from entailgraph.errors import InputError
from entailgraph.language.fragment import Span
from entailgraph.language.sentences import sentences
from entailgraph.language.tables import TABLES
from entailgraph.models.catalog import ENGLISH_ENCODER, LARGE_ENGLISH_ENCODER
from entailgraph.models.similarity import sentence_vectors
from entailgraph.runtime.arrays import Floats
from entailgraph.runtime.executor import Executor

MOST_CHARACTERS = 100_000
BOTH_ENGLISH = "english"

_MODELS = {BOTH_ENGLISH: [LARGE_ENGLISH_ENCODER.name, ENGLISH_ENCODER.name]}
# A short text is read best in one piece, and a long one sentence by sentence.
_SHORT = 300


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
        if len(text) > MOST_CHARACTERS:
            raise InputError(
                f"The text that starts {text[:40]!r} has {len(text):,} characters, and the limit is"
                f" {MOST_CHARACTERS:,}. Split it."
            )
        found = tuple(
            Passage(sentence.text, (sentence.origins[0][0], sentence.origins[-1][1]))
            for sentence in sentences(text, TABLES[language])
        )
        return cls(text, language, found or (Passage(text.strip(), (0, len(text))),))


@dataclass(frozen=True)
class Encoded(Message):
    """With a vector for the whole, and one for each passage."""

    whole: Floats
    vectors: Floats


def encode(messages: Sequence[Message], encoder: str, executor: Executor) -> list[Encoded]:
    texts = [passage.text for message in messages for passage in message.passages]
    texts += [message.text for message in messages if len(message.text) <= _SHORT]
    views = [sentence_vectors(texts, model, executor) for model in _MODELS.get(encoder, [encoder])]
    ends = np.cumsum([len(message.passages) for message in messages])
    *parts, rest = np.split(normalize(np.hstack(views)), ends)
    short, encoded = iter(rest), []
    for one, vectors in zip(messages, parts, strict=True):
        whole = next(short) if len(one.text) <= _SHORT else normalize(vectors.sum(0)[None])[0]
        encoded.append(Encoded(one.text, one.language, one.passages, whole, vectors))
    return encoded
