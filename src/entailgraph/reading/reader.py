"""A knowledge base that grows by reading, and settles each text with the help of the others."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from entailgraph.errors import InputError, ProjectError
from entailgraph.reading import exports
from entailgraph.reading.collection import Collection, Passage
from entailgraph.reading.intake import english_texts
from entailgraph.reading.merging import merge
from entailgraph.reading.migrations import KNOWLEDGE_BASE
from entailgraph.reading.packing import pack
from entailgraph.reading.store import Sentence, SentenceStore
from entailgraph.reading.triples import Triple, triples
from entailgraph.runtime.database import Database
from entailgraph.runtime.progress import stage
from entailgraph.sources.interaction import Reading
from entailgraph.sources.reader import Data

_ROUNDS = 2
_SEARCHES = 4


@dataclass(frozen=True)
class Outcome:
    """What one call of `read` did. Sentences are given by their numbers."""

    read: list[int]
    already_known: int
    looked_up: list[int]
    """Sentences of the collection that the resolver found and read."""
    revised: list[int]
    """Earlier sentences in which something was settled, or opened again."""


class KnowledgeBase:
    """One SQLite file, created at the first `read`. No connection stays open between calls."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)

    def read(
        self,
        data: Data | None = None,
        *,
        collection: Data | None = None,
        budget: int = 50,
        text: str | None = None,
        id: str | None = None,
        lang: str | None = None,
    ) -> Outcome:
        """Read files, a DataFrame or a list of texts: all of it, or nothing if there is an error.

        `collection` is indexed and kept. For what stays open, this and later calls search it and
        read at most `budget` of its sentences. `text` and `id` name the columns of `data`.
        """
        if budget < 0:
            raise InputError(f"The budget is {budget}. Give a number of sentences, 0 or more.")
        if data is None and collection is None:
            raise InputError("There is nothing to read. Give texts, a collection, or both.")
        reading = Reading.from_options(
            text=text, id=id, lang=lang, reads_dates=False, is_feedback=False
        )
        texts = [] if data is None else english_texts(data, reading)
        shelved: list[list[Passage]] = []
        if collection is not None:
            plain = Reading(language=reading.language, reads_dates=False, is_feedback=False)
            shelved = english_texts(collection, plain, "The collection")
        database = Database(self.path, KNOWLEDGE_BASE)
        with closing(database), database.writing(), database.transaction() as connection:
            store, shelf = SentenceStore(connection), Collection(connection)
            # Their rows are numbered too, and must not be taken for the input's.
            passages = (passage for some in shelved for passage in some)
            shelf.add(p._replace(interaction=f"{p.source}:{p.interaction}") for p in passages)
            earlier = store.ambiguous() if shelved else []
            read, revised = take_in(texts, store)
            looked_up: list[int] = []
            for passage in islice(_wanted([*read, *earlier], store, shelf), budget):
                added, changed = take_in([[passage]], store)
                looked_up += added
                revised |= changed
        known = sum(map(len, texts)) - len(read)
        return Outcome(read, known, looked_up, sorted(revised.difference(read, looked_up)))

    def sentences(self) -> list[Sentence]:
        """Each sentence with its packed graph, in the order of reading."""
        if not (self.path.exists() and self.path.stat().st_size):
            raise ProjectError(f"{self.path} does not exist, or is empty. Read some files into it.")
        database = Database(self.path, KNOWLEDGE_BASE)
        with closing(database), database.transaction() as connection:
            return list(SentenceStore(connection))

    def triples(self) -> list[Triple]:
        return [triple for sentence in self.sentences() for triple in triples(sentence)]

    def export(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write .json, .ttl, .dot or .svg."""
        exports.check(Path(path), self.path, force=force)
        exports.write(self.sentences(), Path(path))


def _wanted(numbers: Sequence[int], store: SentenceStore, shelf: Collection) -> Iterator[Passage]:
    """The resolver's queue. Each passage is read before the next search, which may then be spared.

    Sentences take turns, so that one cannot use up the budget.
    """
    queue = deque((number, _SEARCHES) for number in (numbers if shelf else ()))
    while queue:
        number, left = queue.popleft()
        if left and (passage := next(shelf.about(store.get(number)), None)):
            yield passage
            queue.append((number, left - 1))


def take_in(texts: Sequence[Sequence[Passage]], store: SentenceStore) -> tuple[list[int], set[int]]:
    """The numbers of the sentences added, and of all in which something changed."""
    unread = [text for text in texts if not all(store.holds(p.interaction, p.text) for p in text)]
    passages = [passage for text in unread for passage in text]
    added = []
    with stage("Packing sentences", len(passages)) as advance:
        graphs = pack([[passage.text for passage in text] for text in unread])
        for passage, graph in zip(passages, graphs, strict=True):
            if not store.holds(passage.interaction, passage.text):
                added.append(store.add(*passage, graph))
            advance(1)
    revised: set[int] = set()
    waiting = set(added) | store.aligned_with(set(added))
    for _ in range(_ROUNDS):
        changed = set()
        with stage("Merging", len(waiting)) as advance:
            for sentence in map(store.get, sorted(waiting)):
                before = set(sentence.graph.pruned)
                merge(sentence, store)
                if store.update(sentence):
                    changed.add(sentence.id)
                if before != set(sentence.graph.pruned):
                    revised.add(sentence.id)
                advance(1)
        waiting = store.aligned_with(changed)
    return added, revised
