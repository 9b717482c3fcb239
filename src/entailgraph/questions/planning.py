"""From the chances of relations to the pieces of one connected query."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import networkx as nx

from entailgraph.questions.domain import DATE, TIME, WEEKDAY, Domain, Relation
from entailgraph.questions.mentions import Referent

Chances = Mapping[str, float]

LIKELY = 0.5
_POSSIBLE = 0.22
# People seldom ask for what they have just named.
_ALREADY_NAMED = 0.35


@dataclass(frozen=True)
class Piece:
    relation: Relation
    score: float
    role: str
    """asked, constraint, or join."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Variables that this use of the relation keeps to itself, with their new names."""

    @property
    def variables(self) -> set[str]:
        return {self.names.get(variable, variable) for variable in self.relation.variables}


@dataclass
class Plan:
    domain: Domain
    pieces: list[Piece] = field(default_factory=list)
    values: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def relations(self) -> list[str]:
        return list(dict.fromkeys(piece.relation.name for piece in self.pieces))

    @property
    def shown(self) -> list[str]:
        """What was asked for. Failing that, whatever the question leaves open."""
        asked = (piece.relation.answer for piece in self.pieces if piece.role == "asked")
        if answer := [variable for several in asked for variable in several]:
            return list(dict.fromkeys(answer))
        used = [v for p in self.pieces for v in p.relation.variables if v not in p.names]
        entities = [variable for variable in used if variable in self.domain.types]
        slots = "".join(text for piece in self.pieces for _, text in piece.relation.patterns)
        said = [variable for variable in used if variable in entities or f"[{variable}]" in slots]
        still_open = [variable for variable in said if variable not in self.values]
        return list(dict.fromkeys(still_open or said or used))

    def ask(self, chances: Chances, named: Collection[str]) -> None:
        """Add the likeliest thing to ask for, if any is possible."""

        def fit(relation: Relation) -> float:
            is_named = relation.answer[0] in named
            return chances[relation.name] * (_ALREADY_NAMED if is_named else 1)

        options = [r for r in self.domain.relations.values() if r.answer]
        if options := [relation for relation in options if fit(relation) >= _POSSIBLE]:
            self.add(max(options, key=fit), chances)

    def add(self, relation: Relation, chances: Chances) -> None:
        role = "asked" if relation.answer else "constraint"
        self.pieces.append(Piece(relation, chances[relation.name], role))

    def bind(self, mention: Referent, chances: Chances, *, is_alternative: bool) -> bool:
        """Put the mention to use in the likeliest relation that takes it, if there is one."""
        options = [
            (relation, slot)
            for relation in self.domain.relations.values()
            for slot in mention.values
            if relation.takes(slot)
        ]
        if not options:
            return False
        relation, slot = max(options, key=lambda one: (not one[0].answer, chances[one[0].name]))
        values, variable = mention.values[slot], slot
        kind = self.domain.types.get(slot)
        if kind and kind.needs_all and not relation.answer:
            # "Who acts with Ada?" and "with Ada and Bo" need a variable for each person.
            earlier = [name for name in self.values if name.rpartition("_")[0] == slot]
            variable = earlier[-1] if earlier and is_alternative else f"{slot}_{len(earlier) + 1}"
            if variable not in self.values:
                piece = Piece(relation, chances[relation.name], "constraint", {slot: variable})
                self.pieces.append(piece)
        elif not any(self._holds(piece, slot) for piece in self.pieces) or (
            self._is_a_role(slot, relation) and relation.name not in self.relations
        ):
            self.pieces.append(Piece(relation, chances[relation.name], "constraint"))
        known = self.values.get(variable, ())
        self.values[variable] = (
            _times(known, values, is_alternative)
            if slot == TIME
            else tuple(dict.fromkeys(known + values))
        )
        return True

    def connect(self, chances: Chances) -> bool:
        """Add the fewest relations that join all the pieces. False if nothing can."""
        links: nx.Graph[tuple[str, str]] = nx.Graph()
        for relation in self.domain.relations.values():
            # Of equally short ways, the one with plain, likely relations.
            cost = 10 + len(relation.variables) + bool(relation.answer) - chances[relation.name]
            for variable in _joining(relation.variables):
                links.add_edge(("relation", relation.name), ("variable", variable), weight=cost)
        while apart := self._apart():
            joined = {v for piece in self.pieces if piece not in apart for v in piece.variables}
            starts, ends = (
                [node for variable in sorted(side) if (node := ("variable", variable)) in links]
                for side in (joined, {v for piece in apart for v in piece.variables})
            )
            costs, paths = nx.multi_source_dijkstra(links, starts) if starts else ({}, {})
            assert isinstance(costs, dict) and isinstance(paths, dict)
            if not (reached := [end for end in ends if end in costs]):
                return False
            for _, name in paths[min(reached, key=costs.__getitem__)][1::2]:
                self.pieces.append(Piece(self.domain.relations[name], chances[name], "join"))
        return True

    def _apart(self) -> list[Piece]:
        """The pieces that share no variable, even through others, with the first."""
        reached, apart = _joining(self.pieces[0].variables), self.pieces[1:]
        while near := [piece for piece in apart if piece.variables & reached]:
            reached |= _joining({variable for piece in near for variable in piece.variables})
            apart = [piece for piece in apart if piece not in near]
        return apart

    def _holds(self, piece: Piece, slot: str) -> bool:
        return slot not in piece.names and piece.relation.takes(slot)

    def _is_a_role(self, slot: str, relation: Relation) -> bool:
        """Whether the name could have had another type, so that this relation chose it."""
        nouns = [kind.noun for kind in self.domain.types.values()]
        return not relation.answer and nouns.count(self.domain.noun(slot)) > 1


def _joining(variables: Collection[str]) -> set[str]:
    """Two things on the same day are not thereby related."""
    return set(variables) - {DATE, WEEKDAY, TIME}


def _times(known: Sequence[str], new: Sequence[str], is_alternative: bool) -> tuple[str, ...]:
    """ "Tonight after nine" narrows one span of time. "Morning and evening" is two."""
    if known and not is_alternative:
        start, end = max(known[-2], new[0]), min(known[-1], new[1])
        if start < end:
            return (*known[:-2], start, end)
    return (*known, *new)
