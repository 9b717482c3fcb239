"""Every fragment of a project, laid out so that a statement can be counted against all at once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from entailgraph.graph.model import Mention
from entailgraph.graph.statements import Key, commonest
from entailgraph.language.fragment import SIDES, Fragment
from entailgraph.models.meanings import Meanings, meanings_of
from entailgraph.models.profiles import Floats, Indices
from entailgraph.themes.catalogue import catalogue, stems
from entailgraph.wording import canonical
from entailgraph.workshop import Workshop

Mask = NDArray[np.bool_]
T = TypeVar("T", str, Key)

_RIVALS = 8
_ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class Voices:
    """Each array has a row for each fragment. The fragments of an interaction are adjacent."""

    fragments: Sequence[Fragment]
    mentions: Sequence[Mention]
    owners: Indices
    """Each fragment's interaction, numbered from 0."""
    language: str
    """The main one."""
    meanings: Meanings
    chances: Floats
    """For each of `SIDES`."""
    sides: Indices
    rivalry: Floats
    """How well the catalogue's nearest headings fit each fragment, in log-odds."""
    vocabulary: Mapping[str, int]
    words: "sparse.csr_array[np.float32]"
    """Fragments by stems. A fragment with none has the empty one."""
    keys: Mapping[Key, int]
    statements: "sparse.csr_array[np.float32]"
    """Fragments by the statements of their lattices."""

    @classmethod
    def of(cls, said: Mapping[str, Sequence[Fragment]], workshop: Workshop) -> "Voices":
        """`said` has at least one fragment."""
        fragments = [one for some in said.values() for one in some]
        language = commonest(Counter(one.language for one in fragments))
        meanings = meanings_of([one.text for one in fragments], workshop)
        vocabulary, words = _incidence([stems(one.text) or [""] for one in fragments])
        keys, statements = _incidence(
            [sorted({(canonical(s.text), one.side) for s in one.statements}) for one in fragments]
        )
        return cls(
            fragments,
            [Mention(key, one.spans) for key, some in said.items() for one in some],
            np.repeat(np.arange(len(said)), [len(some) for some in said.values()]),
            language,
            meanings,
            np.array([one.chances for one in fragments], dtype=np.float32),
            np.array([SIDES.index(one.side) for one in fragments]),
            _rivalry(meanings, catalogue(language).of_kind("complaint", "praise").meanings),
            vocabulary,
            words,
            keys,
            statements,
        )

    def __len__(self) -> int:
        return len(self.fragments)

    def count(self, members: Mask) -> int:
        """The number of interactions that these fragments are from."""
        return len(np.unique(self.owners[members]))

    def saying(self, statement: str, side: str) -> Indices:
        """The fragments with this very statement in their lattices."""
        column = self.keys.get((canonical(statement), side))
        if column is None:
            return np.zeros(0, dtype=np.intp)
        start, end = self._by_statement.indptr[column : column + 2]
        return np.asarray(self._by_statement.indices[start:end], dtype=np.intp)

    @cached_property
    def _by_statement(self) -> "sparse.csc_array[np.float32]":
        return self.statements.tocsc()

    def mentions_of(self, members: Mask) -> list[Mention]:
        return [self.mentions[at] for at in np.flatnonzero(members).tolist()]


def _rivalry(meanings: Meanings, rivals: Meanings) -> Floats:
    parts = (
        meanings[start : start + _ROWS_AT_ONCE].against(rivals)
        for start in range(0, len(meanings), _ROWS_AT_ONCE)
    )
    return np.concatenate([np.partition(odds, -_RIVALS)[:, -_RIVALS:].mean(1) for odds in parts])


def _incidence(
    rows: Sequence[Sequence[T]],
) -> "tuple[dict[T, int], sparse.csr_array[np.float32]]":
    place = {one: at for at, one in enumerate(sorted({one for row in rows for one in row}))}
    columns = [place[one] for row in rows for one in row]
    starts = np.cumsum([0, *map(len, rows)])
    ones = np.ones(len(columns), np.float32)
    return place, sparse.csr_array((ones, columns, starts), (len(rows), len(place)))
