"""Texts in a form that can be compared by their words and by their meaning."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.feature_extraction import FeatureHasher
from sklearn.utils.extmath import safe_sparse_dot

from entailgraph.runtime.arrays import Floats

Sparse = Any
"""A SciPy CSR matrix."""

# Hashed, so that words never seen still count in a text's length and make it less alike.
COLUMNS = 2**20
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@dataclass(frozen=True)
class Features:
    """For each text, a unit row of weighted n-grams and a unit vector."""

    words: Sparse
    vectors: Floats

    def __getitem__(self, rows: Any) -> "Features":
        return Features(self.words[rows], self.vectors[rows])

    def shared(self, words: Sparse) -> Floats:
        """The product of each row of `words` with each of these texts' rows."""
        products: Floats = safe_sparse_dot(words, self._by_gram, dense_output=True)
        return products

    @cached_property
    def _by_gram(self) -> Sparse:
        return self.words.T.tocsr()


def tokens(text: str) -> list[str]:
    """Words as people type them on any keyboard: no case, no accents, "ae" for "ä"."""
    plain = unicodedata.normalize("NFC", text).casefold().translate(_UMLAUTS)
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", plain))
    return re.findall(r"\w+", plain)


def count_grams(texts: Sequence[str]) -> Sparse:
    """Each text's words, pairs of words, and runs of three to five letters."""
    hasher = FeatureHasher(COLUMNS, input_type="string", dtype=np.float32, alternate_sign=False)
    return hasher.transform(map(_grams, texts))


def _grams(text: str) -> list[str]:
    words = tokens(text)
    grams = [f"{first}|{second}" for first, second in zip(["", *words], [*words, ""], strict=True)]
    for word in words:
        padded = f" {word} "
        grams.append(f"|{word}|")
        grams += [padded[at : at + n] for n in (3, 4, 5) for at in range(len(padded) - n + 1)]
    return grams
