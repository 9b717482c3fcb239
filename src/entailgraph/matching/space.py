"""Texts as points that can be compared by their words and by their meaning."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.preprocessing import normalize

from entailgraph.matching.folder import Arrays
from entailgraph.models.profiles import Floats

Sparse = Any
"""A SciPy CSR array with a row per text."""

# Hashed, so that words never seen still count in a text's length and make it less alike.
_COLUMNS = 2**20
_ROWS_AT_ONCE = 512
# The mean of a few texts is mostly themselves, so it is trusted only as they grow in number.
_TEXTS_FOR_A_CENTRE = 30
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@dataclass(frozen=True)
class Points:
    """Unit rows of weighted n-grams, and unit vectors."""

    words: Sparse
    vectors: Floats

    def __len__(self) -> int:
        return len(self.vectors)

    def __getitem__(self, rows: Any) -> "Points":
        return Points(self.words[rows], self.vectors[rows])


@dataclass(frozen=True)
class Space:
    """What is common in the stored texts, and so says little: frequent n-grams, the mean vector."""

    rarity: Floats
    centre: Floats

    @classmethod
    def around(cls, counts: Sparse, vectors: Floats) -> "Space":
        texts = np.bincount(counts.indices, minlength=_COLUMNS)
        rarity = 1 + np.log((1 + len(vectors)) / (1 + texts))
        return cls(rarity.astype(np.float32), vectors.sum(0) / (len(vectors) + _TEXTS_FOR_A_CENTRE))

    def place(self, counts: Sparse, vectors: Floats) -> Points:
        weighted = counts.copy()
        weighted.data = (1 + np.log(counts.data)) * self.rarity[counts.indices]
        return Points(normalize(weighted), self.centred(vectors))

    def centred(self, vectors: Floats) -> Floats:
        return unit(vectors - self.centre)


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), dtype=np.float32)


def tokens(text: str) -> list[str]:
    """Words as people type them on any keyboard: no case, no accents, "ae" for "ä"."""
    plain = unicodedata.normalize("NFC", text).casefold().translate(_UMLAUTS)
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", plain))
    return re.findall(r"\w+", plain)


def count_grams(texts: Sequence[str]) -> Sparse:
    """Each text's words, pairs of words, and runs of three to five letters."""
    hasher = FeatureHasher(_COLUMNS, input_type="string", dtype=np.float32, alternate_sign=False)
    return sparse.csr_array(hasher.transform(map(_grams, texts)))


def _grams(text: str) -> list[str]:
    words = tokens(text)
    grams = [f"{first}|{second}" for first, second in zip(["", *words], [*words, ""], strict=True)]
    for word in words:
        padded = f" {word} "
        grams.append(f"|{word}|")
        grams += [padded[at : at + n] for n in (3, 4, 5) for at in range(len(padded) - n + 1)]
    return grams


def products(rows: Sparse, columns: Sparse) -> Floats:
    """`rows @ columns` as a dense array, in blocks: the whole would be larger sparse than dense."""
    found = np.empty((rows.shape[0], columns.shape[1]), dtype=np.float32)
    for start in range(0, len(found), _ROWS_AT_ONCE):
        block = slice(start, start + _ROWS_AT_ONCE)
        found[block] = (rows[block] @ columns).toarray()
    return found


def packed(name: str, rows: Sparse) -> Arrays:
    return {f"{name}.{part}": getattr(rows, part) for part in ("data", "indices", "indptr")}


def unpacked(name: str, arrays: Arrays, columns: int = _COLUMNS) -> Sparse:
    parts = tuple(arrays[f"{name}.{part}"] for part in ("data", "indices", "indptr"))
    rows = sparse.csr_array(parts, shape=(len(parts[2]) - 1, columns))
    rows.check_format()
    return rows
