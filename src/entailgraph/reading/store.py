"""The stored sentences, indexed by the pairs of concepts that they link."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from entailgraph.reading.concepts import concepts, counterparts, entry, key
from entailgraph.reading.links import keys, links, wording
from entailgraph.reading.packed import Lexeme, PackedGraph
from entailgraph.reading.word_types import noun_types
from entailgraph.runtime.texts import digest

_MOST_CLAIMS = 200
_USES_A_SIDE = 3
_LEAST_FIT = 0.3
_LEAST_BELIEF = 0.02
_AMONG = "IN (SELECT value FROM json_each(?))"
_BETWEEN = f"governor {_AMONG} AND dependent {_AMONG}"


@dataclass(frozen=True)
class Sentence:
    id: int
    """Its number in the knowledge base, in the order of reading."""
    interaction: str
    source: str
    text: str
    graph: PackedGraph


class Claim(NamedTuple):
    """Another sentence's link between two words like the ones asked about."""

    sentence: int
    relation: str
    kind: str
    words: tuple[int, int]
    """Their numbers in that sentence, in the order asked."""
    fit: float
    belief: float


class SentenceStore:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute
        self._run_many = connection.executemany
        self._kin: dict[str, dict[str, float]] = {}
        self._indexed: set[str] = set()

    def __iter__(self) -> Iterator[Sentence]:
        rows = self._run("SELECT id FROM sentences ORDER BY id").fetchall()
        return (self.get(number) for (number,) in rows)

    def get(self, number: int) -> Sentence:
        query = "SELECT interaction, source, text, graph FROM sentences WHERE id = ?"
        interaction, source, text, graph = self._run(query, [number]).fetchone()
        return Sentence(number, interaction, source, text, PackedGraph.loads(graph))

    def ambiguous(self) -> list[int]:
        rows = self._run("SELECT id FROM sentences WHERE is_ambiguous ORDER BY id")
        return [number for (number,) in rows]

    def text(self, number: int) -> str:
        return str(self._run("SELECT text FROM sentences WHERE id = ?", [number]).fetchone()[0])

    def types(self, number: int) -> dict[int, dict[str, float]]:
        """The probability of each noun's types, from the sentence alone."""
        rows = self._run("SELECT word_at, shares FROM types WHERE sentence = ?", [number])
        return {at: json.loads(shares) for at, shares in rows}

    def uses(self, word: str, near: int) -> dict[int, dict[str, float]]:
        """The nearest other sentences with the noun, and how much each favours each type."""
        found: list[tuple[int, str]] = []
        for side in ("< ? ORDER BY sentence DESC", "> ? ORDER BY sentence"):
            query = f"SELECT sentence, lifts FROM types WHERE word = ? AND sentence {side} LIMIT ?"
            found += self._run(query, (word, near, _USES_A_SIDE))
        return {number: json.loads(lifts) for number, lifts in found}

    def holds(self, interaction: str, text: str) -> bool:
        query = "SELECT 1 FROM sentences WHERE identity = ?"
        return bool(self._run(query, [digest(interaction, text)]).fetchone())

    def add(self, interaction: str, source: str, text: str, graph: PackedGraph) -> int:
        shares, same = graph.probabilities(), digest(*wording(text))
        is_repeat = bool(self._run("SELECT 1 FROM sentences WHERE wording = ?", [same]).fetchone())
        row = (interaction, source, text, graph.dumps(), digest(interaction, text), same)
        query = "INSERT INTO sentences VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
        number = self._run(query, (*row, graph.open_count > 0)).lastrowid
        assert number is not None
        for link in links(graph):
            words, belief = keys(graph, link), link.belief(shares)
            ends = (*words, link.relation, link.kind, link.governor, link.dependent)
            query = "INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '[]', ?)"
            self._run(query, (number, *ends, belief, belief, is_repeat))
            for word in set(words) - self._indexed:
                self._index(word)
        for choice in graph.choices:
            if choice.kind == "type" and not is_repeat:
                at = graph.options[choice.options[0]].subject
                own = {str(graph.options[o].object): shares[o] for o in choice.options}
                self._add_types(number, at, graph.words[at], own)
        return number

    def update(self, sentence: Sentence) -> bool:
        """Store what has been settled, and tell whether that changes what the sentence claims."""
        graph = sentence.graph
        self._run("UPDATE sentences SET graph = ? WHERE id = ?", (graph.dumps(), sentence.id))
        settlers = sorted({number for why in graph.pruned.values() for number in why.sentences})
        # Only what is settled is passed on. Mere leanings would echo between sentences.
        shares = replace(graph, lifts={}).probabilities() if settlers else None
        query = "SELECT rowid, alone, settled FROM links WHERE sentence = ? ORDER BY rowid"
        rows, changed = self._run(query, [sentence.id]).fetchall(), False
        for link, (row, alone, before) in zip(links(graph), rows, strict=True):
            belief = link.belief(shares) if shares else alone
            changed |= abs(belief - before) > 0.2
            query = "UPDATE links SET settled = ?, settlers = ? WHERE rowid = ?"
            self._run(query, (belief, json.dumps(settlers), row))
        return changed

    def claims(self, governor: str, dependent: str, *, asker: int) -> Iterator[Claim]:
        """What others claim of such a pair, leaving out what the asker itself settled for them."""
        for first, second, is_reversed in self._directions(governor, dependent):
            rows = self._run(
                "SELECT sentence, governor, dependent, relation, kind, governor_at, dependent_at,"
                f" alone, settled, settlers FROM links WHERE {_BETWEEN}"
                " AND is_repeat = 0 AND sentence != ? AND max(alone, settled) > ?"
                " ORDER BY governor = ? AND dependent = ? DESC, settled DESC, rowid LIMIT ?",
                (
                    *(json.dumps(list(first)), json.dumps(list(second)), asker, _LEAST_BELIEF),
                    *((dependent, governor) if is_reversed else (governor, dependent)),
                    _MOST_CLAIMS,
                ),
            )
            for number, one, other, relation, kind, *ends, alone, settled, settlers in rows:
                belief = alone if asker in json.loads(settlers) else settled
                words = (ends[1], ends[0]) if is_reversed else (ends[0], ends[1])
                if (fit := first[one] * second[other]) >= _LEAST_FIT:
                    yield Claim(number, "" if is_reversed else relation, kind, words, fit, belief)

    def claims_by_theme(self, number: int, theme: str, dependent: str) -> Iterator[Claim]:
        """What one sentence claims of such a word and any verb that acts on such a theme."""
        themes, dependents = self._kin_of(theme), self._kin_of(dependent)
        query = (
            "SELECT governor_at, dependent_at, dependent, relation, kind, alone FROM links"
            " WHERE sentence = ? AND governor LIKE 'v:%'"
        )
        rows = self._run(query, [number]).fetchall()
        verbs = {
            verb: themes[word] * belief
            for verb, _, word, relation, _, belief in rows
            if relation == "theme" and word in themes
        }
        for verb, at, word, relation, kind, belief in rows:
            if verb in verbs and word in dependents:
                fit = verbs[verb] * dependents[word]
                yield Claim(number, relation, kind, (verb, at), fit, belief)

    def aligned_with(self, numbers: set[int]) -> set[int]:
        """The ambiguous sentences that link the same concepts as any of these."""
        query = f"SELECT DISTINCT governor, dependent FROM links WHERE sentence {_AMONG}"
        found: set[int] = set()
        for pair in self._run(query, [json.dumps(list(numbers))]).fetchall():
            for first, second, _ in self._directions(*pair):
                rows = self._run(
                    "SELECT sentence, governor, dependent FROM links"
                    f" JOIN sentences ON id = sentence WHERE {_BETWEEN} AND is_ambiguous",
                    (json.dumps(list(first)), json.dumps(list(second))),
                )
                # A lone sentence always aligns with itself.
                found.update(
                    number
                    for number, one, other in rows
                    if first[one] * second[other] >= _LEAST_FIT and numbers != {number}
                )
        return found

    def _directions(
        self, governor: str, dependent: str
    ) -> Iterator[tuple[dict[str, float], dict[str, float], bool]]:
        """ "The engine's plug" and "the plug in the engine" link the same two nouns."""
        yield self._kin_of(governor), self._kin_of(dependent), False
        if governor[0] == dependent[0] == "n":
            yield self._kin_of(dependent), self._kin_of(governor), True

    def _kin_of(self, word: str) -> dict[str, float]:
        """The stored words that share a type with this one, and how well."""
        if word not in self._kin:
            own = counterparts(word)
            query = f"SELECT concept, word, fit FROM concepts WHERE concept {_AMONG}"
            found = self._kin[word] = {word: 1.0}
            for concept, other, fit in self._run(query, [json.dumps(list(own))]):
                if own[concept] * fit > found.get(other, _LEAST_FIT):
                    found[other] = own[concept] * fit
        return self._kin[word]

    def _add_types(self, number: int, at: int, word: Lexeme, shares: dict[str, float]) -> None:
        usual = noun_types(entry(word))
        lifts = {name: max(shares.get(name, 0.0), _LEAST_BELIEF) / usual[name] for name in usual}
        row = (key(word), number, at, json.dumps(shares), json.dumps(lifts))
        self._run("INSERT INTO types VALUES (?, ?, ?, ?, ?)", row)

    def _index(self, word: str) -> None:
        rows = [(concept, word, fit) for concept, fit in concepts(word).items()]
        self._run_many("INSERT OR IGNORE INTO concepts VALUES (?, ?, ?)", rows)
        self._indexed.add(word)
        self._kin.clear()
