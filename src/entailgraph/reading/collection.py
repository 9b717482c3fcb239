"""Documents that are indexed but not read, until a search finds a sentence worth reading."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from entailgraph.knowledge.wordnet import english
from entailgraph.reading.concepts import entry
from entailgraph.reading.links import is_copy, links, wording
from entailgraph.reading.merging import CONFIRM_AT
from entailgraph.reading.packed import Lexeme
from entailgraph.reading.store import Sentence
from entailgraph.runtime.texts import digest

_SENSES_SEARCHED = 3
_HITS = 10


class Passage(NamedTuple):
    interaction: str
    source: str
    text: str


class Collection:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def __bool__(self) -> bool:
        return bool(self._run("SELECT 1 FROM passages").fetchone())

    def add(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            query = "INSERT OR IGNORE INTO passages VALUES (NULL, ?, ?, ?, ?)"
            added = self._run(query, (*passage, digest(*wording(passage.text))))
            if added.rowcount:
                query = "INSERT INTO passage_words (rowid, text) VALUES (?, ?)"
                self._run(query, (added.lastrowid, passage.text))

    def about(self, sentence: Sentence) -> Iterator[Passage]:
        """Unread passages that name both words of one of the sentence's doubtful links."""
        graph, shares = sentence.graph, sentence.graph.probabilities()
        doubtful = [link for link in links(graph) if 0 < link.belief(shares) < CONFIRM_AT]
        doubtful.sort(key=lambda link: link.kind != "attachment" and not link.references)
        for pair in dict.fromkeys((link.governor, link.dependent) for link in doubtful):
            rows = self._run(
                "SELECT interaction, source, passages.text FROM passage_words"
                " JOIN passages ON id = passage_words.rowid WHERE passage_words MATCH ?"
                " AND wording NOT IN (SELECT wording FROM sentences) ORDER BY rank, id LIMIT ?",
                (" AND ".join(_any_name(graph.words[at]) for at in pair), _HITS),
            )
            yield from [Passage(*row) for row in rows if not is_copy(row[2], sentence.text)]


def _any_name(word: Lexeme) -> str:
    synonyms = english().synonyms(entry(word), word.pos, _SENSES_SEARCHED)
    # In double quotes, nothing in a word is query syntax.
    quoted = ('"{}"'.format(" ".join(wording(name))) for name in (word.lemma, *synonyms))
    return f"({' OR '.join(quoted)})"
