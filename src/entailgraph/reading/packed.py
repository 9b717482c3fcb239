"""The packed graph: all readings of a sentence, as weighted alternatives and their constraints."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from entailgraph.reading.elimination import Factor, Network

MOST_OPEN = 120
"""The bound: the open alternatives that one sentence may keep."""
_MOST_CELLS = 50_000

ChoiceKind = Literal["type", "relation", "attachment", "reference"]
Status = Literal["confirmed", "open", "pruned"]


class Lexeme(NamedTuple):
    lemma: str
    """Of the head: "plug"."""
    name: str
    """With the nouns before it: "spark plug"."""
    pos: str
    """n, v or a as in WordNet, p for a pronoun, and x for the rest."""
    negated: bool = False
    modality: str = ""


class Option(NamedTuple):
    """One alternative, as a triple. Its ends are the numbers of words, or a type's name."""

    subject: int
    relation: str
    object: int | str
    weight: float = 1.0


class Choice(NamedTuple):
    """Exclusive options: every reading takes exactly one."""

    kind: ChoiceKind
    options: tuple[int, ...]


class Cause(NamedTuple):
    """Why an option was pruned."""

    reason: Literal["evidence", "bound", "constraints"]
    sentences: tuple[int, ...] = ()


@dataclass
class PackedGraph:
    words: dict[int, Lexeme] = field(default_factory=dict)
    options: list[Option] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    needs: list[tuple[int, tuple[int, ...]]] = field(default_factory=list)
    """An option, and the options of one other choice on any of which it depends."""
    lifts: dict[int, float] = field(default_factory=dict)
    """The factors by which other sentences raise options."""
    pruned: dict[int, Cause] = field(default_factory=dict)

    def choose(self, kind: ChoiceKind, options: Iterable[Option]) -> tuple[int, ...]:
        """Add a choice, and return its options' numbers."""
        first = len(self.options)
        self.options += options
        self.choices.append(Choice(kind, tuple(range(first, len(self.options)))))
        return self.choices[-1].options

    def depend(self, option: int, on_any: Iterable[int]) -> None:
        """The option falls when all of `on_any`, which belong to one other choice, have fallen."""
        self.needs.append((option, tuple(on_any)))

    def tie(self, option: int, group: Sequence[int]) -> None:
        """The option and the group, of one other choice, stand or fall together."""
        self.depend(option, group)
        for member in group:
            self.depend(member, [option])

    def live(self, choice: Choice) -> list[int]:
        return [option for option in choice.options if option not in self.pruned]

    def status(self, choice: Choice, option: int) -> Status:
        if option in self.pruned:
            return "pruned"
        return "open" if len(self.live(choice)) > 1 else "confirmed"

    @property
    def open_count(self) -> int:
        return sum(count for choice in self.choices if (count := len(self.live(choice))) > 1)

    def count(self) -> int:
        """The number of readings."""
        return self._network().count()

    def readings(self) -> Iterator[list[int]]:
        """Each reading as the option that it takes for each choice, best first, on demand."""
        live = [self.live(choice) for choice in self.choices]
        for values in self._network().ranked():
            yield [options[value] for options, value in zip(live, values, strict=True)]

    def best(self) -> list[int]:
        return next(self.readings())

    def probabilities(self) -> list[float]:
        """Each option's share of the weight of all readings. With no reading, all are 0."""
        found = [0.0] * len(self.options)
        for choice, shares in zip(self.choices, self._network().marginals() or (), strict=False):
            for option, share in zip(self.live(choice), shares.tolist(), strict=True):
                found[option] = share
        return found

    def prune(self, options: Iterable[int], cause: Cause) -> bool:
        """Prune the options and all that falls with them, unless that would leave no reading."""
        before = self.pruned
        self.pruned = dict.fromkeys(options, cause) | before
        shares = self.probabilities() if all(map(self.live, self.choices)) else []
        if not any(shares):
            self.pruned = before
            return False
        self.pruned = {at: cause for at, share in enumerate(shares) if not share} | self.pruned
        return True

    def untangle(self, safe: Mapping[int, int]) -> None:
        """Resolve choices where so many constrain each other that no reading could be computed.

        `safe` gives an option for each choice that may be resolved. They must share a reading,
        since nothing can be checked yet.
        """

        def share(at: int) -> float:
            total = sum(self.options[option].weight for option in self.choices[at].options)
            return self.options[safe[at]].weight / total

        waiting = set(safe)
        while waiting and (widest := self._network().widest)[0] > _MOST_CELLS:
            waiting.remove(at := max(sorted(waiting & widest[1] or waiting), key=share))
            rivals = set(self.choices[at].options) - {safe[at]}
            self.pruned |= dict.fromkeys(sorted(rivals), Cause("bound"))

    def bound(self, most: int = MOST_OPEN) -> None:
        """Resolve the best-supported choices until at most `most` alternatives are open."""
        while (excess := self.open_count - most) > 0:
            shares = self.probabilities()
            rivals: list[int] = []
            # Options of one reading cannot contradict each other, so they are confirmed at once.
            taken = zip(self.best(), self.choices, strict=True)
            for option, choice in sorted(taken, key=lambda pair: -shares[pair[0]]):
                # Others fall with these, so a round goes only part of the way.
                if len(rivals) < excess / 4:
                    rivals += [rival for rival in self.live(choice) if rival != option]
            self.prune(rivals, Cause("bound"))

    def reopen(self, lifts: Mapping[int, float]) -> None:
        """Take back what other sentences settled, to weigh their evidence afresh."""
        self.lifts = dict(lifts)
        self.pruned = {at: why for at, why in self.pruned.items() if why.reason != "evidence"}

    def dumps(self) -> str:
        maps = (list(part.items()) for part in (self.words, self.lifts, self.pruned))
        return json.dumps([self.options, self.choices, self.needs, *maps], separators=(",", ":"))

    @classmethod
    def loads(cls, stored: str) -> "PackedGraph":
        options, choices, needs, words, lifts, pruned = json.loads(stored)
        return cls(
            {at: Lexeme(*word) for at, word in words},
            [Option(*option) for option in options],
            [Choice(kind, tuple(members)) for kind, members in choices],
            [(option, tuple(on_any)) for option, on_any in needs],
            dict(lifts),
            {at: Cause(reason, tuple(sentences)) for at, (reason, sentences) in pruned},
        )

    def _network(self) -> Network:
        live = [self.live(choice) for choice in self.choices]
        owner = {option: at for at, choice in enumerate(self.choices) for option in choice.options}
        allowed: dict[tuple[int, int], Factor] = {}
        for option, on_any in self.needs:
            if option in self.pruned:
                continue
            own, other = owner[option], owner[on_any[0]]
            pair = min(own, other), max(own, other)
            if pair not in allowed:
                allowed[pair] = np.ones([len(live[at]) for at in pair], bool)
            rows = allowed[pair] if own < other else allowed[pair].T
            rows[live[own].index(option)] &= [one in on_any for one in live[other]]
        weights = [[self.options[o].weight * self.lifts.get(o, 1.0) for o in some] for some in live]
        return Network([np.array(row) for row in weights], allowed)
