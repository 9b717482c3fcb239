"""The parser's own word vectors, centred. With a parser that has none, all are zero."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from entailgraph.models import pipelines

if TYPE_CHECKING:
    from spacy.vocab import Vocab

Vector = NDArray[np.floating]


def is_common(word: str) -> bool:
    return bool(_vocabulary()[word].is_stop)


def direction(words: Iterable[str]) -> Vector:
    return unit(sum(map(_vector, words), np.zeros_like(_centre())))


@cache
def _vector(word: str) -> Vector:
    if not _vocabulary().has_vector(word):
        return np.zeros_like(_centre())
    return unit(np.asarray(_vocabulary().get_vector(word)) - _centre())


@cache
def _centre() -> Vector:
    common = np.asarray(_vocabulary().vectors.data[:5000])
    return np.asarray(common.sum(0) / max(len(common), 1))


@cache
def _vocabulary() -> "Vocab":
    return pipelines.load("en").vocab


def unit(vector: Vector) -> Vector:
    return vector / (float(np.linalg.norm(vector)) or 1.0)
