"""Every fragment of a project, laid out so that a statement can be counted against all at once."""

import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from entailgraph.graph.model import Mention
from entailgraph.graph.statements import Collector, Key, Lattices, commonest, shared
from entailgraph.language.fragment import SIDES, Fragment
from entailgraph.language.points import points_among
from entailgraph.language.stemming import stems
from entailgraph.models.meanings import Meanings, meanings_of
from entailgraph.runtime.arrays import Floats, Indices
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.texts import canonical
from entailgraph.themes.catalogue import catalogue
from entailgraph.themes.kept import KeptFragment

Mask = NDArray[np.bool_]
Said = Iterable[tuple[str, Sequence[Fragment]]]
"""Each interaction's id, with its fragments."""

_RIVALS = 8
_ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class Corpus:
    """Each array has a row for each fragment. The fragments of an interaction are adjacent."""

    fragments: Sequence[KeptFragment]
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
    """Fragments by stems in the main language. A fragment with none has the empty one."""
    keys: Mapping[Key, int]
    statements: "sparse.csr_array[np.float32]"
    """Fragments by the statements of their lattices."""
    lattices: Lattices
    """Those of the points."""

    @classmethod
    def of(cls, said: Said, executor: Executor) -> "Corpus | None":
        """None if nothing is said."""
        fragments, mentions, sizes, chances = [], [], [], array("f")
        collector, vocabulary = Collector(), dict[str, int]()
        words, statements = _Incidence(), _Incidence()
        for key, some in said:
            sizes += [len(some)] * bool(some)
            points = set(map(id, points_among(some)))
            for one in some:
                terms, is_point = shared(one.statements[0].terms), id(one) in points
                language = sys.intern(one.language)
                fragments.append(
                    KeptFragment(one.text, language, one.side, one.spans, terms, is_point)
                )
                mentions.append(Mention(key, one.spans))
                chances.extend(one.chances)
                statements.add(set(collector.number(one, mentions[-1] if is_point else None)))
        if not fragments:
            return None
        language = commonest(one.language for one in fragments)
        for kept in fragments:
            own = stems(kept.text, language) or [""]
            words.add(vocabulary.setdefault(word, len(vocabulary)) for word in own)
        meanings = meanings_of([one.text for one in fragments], executor)
        return cls(
            fragments,
            mentions,
            np.repeat(np.arange(len(sizes)), sizes),
            language,
            meanings,
            np.array(chances).reshape(-1, len(SIDES)),
            np.array([SIDES.index(one.side) for one in fragments]),
            _rivalry(meanings, catalogue(language).of_kind("complaint", "praise").meanings),
            vocabulary,
            words.matrix(),
            collector.numbers,
            statements.matrix(),
            collector.lattices(),
        )

    def __len__(self) -> int:
        return len(self.owners)

    def only(self, kept: Mask) -> "Corpus":
        """These fragments, with their words alone as the vocabulary."""
        rows, known = np.flatnonzero(kept), list(self.vocabulary)
        used = np.unique(self.words[rows].indices)
        return replace(
            self,
            fragments=[self.fragments[at] for at in rows.tolist()],
            mentions=self.mentions_of(kept),
            owners=np.unique(self.owners[rows], return_inverse=True)[1],
            meanings=self.meanings[rows],
            chances=self.chances[rows],
            sides=self.sides[rows],
            rivalry=self.rivalry[rows],
            vocabulary={known[column]: at for at, column in enumerate(used)},
            words=self.words[rows][:, used],
            statements=self.statements[rows],
        )

    def without_texts(self) -> "Corpus":
        """The arrays, which are all that `counting.estimate` needs, and quick to send."""
        return replace(
            self, fragments=(), mentions=(), keys={}, lattices=Lattices([], self.owners[:0])
        )

    def by_interaction(self) -> dict[str, list[KeptFragment]]:
        found = defaultdict(list)
        for mention, fragment in zip(self.mentions, self.fragments, strict=True):
            found[mention.interaction].append(fragment)
        return found

    def count(self, members: Mask | Indices) -> int:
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

    def made_in(self, ids: Set[str]) -> Mask:
        return np.array([mention.interaction in ids for mention in self.mentions])

    def mentions_of(self, members: Mask) -> list[Mention]:
        return [self.mentions[at] for at in np.flatnonzero(members).tolist()]


def _rivalry(meanings: Meanings, rivals: Meanings) -> Floats:
    parts = (
        meanings[start : start + _ROWS_AT_ONCE].against(rivals)
        for start in range(0, len(meanings), _ROWS_AT_ONCE)
    )
    return np.concatenate([np.partition(odds, -_RIVALS)[:, -_RIVALS:].mean(1) for odds in parts])


class _Incidence:
    """A matrix of ones, filled row by row."""

    def __init__(self) -> None:
        self._columns, self._starts = array("i"), array("i", [0])

    def add(self, columns: Iterable[int]) -> None:
        self._columns.extend(columns)
        self._starts.append(len(self._columns))

    def matrix(self) -> "sparse.csr_array[np.float32]":
        ones = np.ones(len(self._columns), np.float32)
        return sparse.csr_array((ones, np.array(self._columns), np.array(self._starts)))
