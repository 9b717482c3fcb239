"""The distinct statements of a set of interactions, joined by their fragments' lattices."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from entailgraph.graph.model import Link, Mention
from entailgraph.language.fragment import Fragment
from entailgraph.wording import canonical

Key = tuple[str, str]
"""A canonical statement and its side: "Parking" can be praise, and can be a complaint."""


@dataclass
class Wording:
    """A statement, wherever it was made."""

    key: str
    side: str
    spellings: Counter[str] = field(default_factory=Counter)
    languages: Counter[str] = field(default_factory=Counter)
    form: float = 0.0
    is_whole: bool = False
    """Whether some fragment says this and no more."""
    is_base: bool = False
    nouns: frozenset[str] = frozenset()
    terms: frozenset[str] = frozenset()
    mentions: list[Mention] = field(default_factory=list)
    """The fragments with this statement in their lattice."""

    @property
    def text(self) -> str:
        return commonest(self.spellings)

    @property
    def appeal(self) -> float:
        """How good a label it makes. What several people say is seldom a slip of the parser."""
        return self.form * math.pow(min(len(self.mentions) + self.is_whole / 2 + 1, 12), 0.35)

    @property
    def language(self) -> str:
        return commonest(self.languages)


def commonest(counts: Counter[str]) -> str:
    """Ties go by the alphabet, not by which came first."""
    return min(counts, key=lambda value: (-counts[value], value))


def collect(said: Mapping[str, Sequence[Fragment]]) -> tuple[list[Wording], set[Link]]:
    """The wordings in alphabetical order, and the lattices' edges between their places."""
    wordings: dict[Key, Wording] = {}
    edges: dict[Key, set[Key]] = defaultdict(set)
    for interaction, fragments in said.items():
        for fragment in fragments:
            keys = [(canonical(one.text), fragment.side) for one in fragment.statements]
            for key, statement in zip(keys, fragment.statements, strict=True):
                wording = wordings.get(key) or wordings.setdefault(key, Wording(*key))
                wording.spellings[statement.text] += 1
                wording.languages[fragment.language] += 1
                wording.form = max(wording.form, statement.form)
                wording.terms |= statement.terms
                wording.nouns |= statement.nouns
                wording.mentions.append(Mention(interaction, fragment.spans))
                edges[key].update(
                    shorter
                    for shorter, other in zip(keys, fragment.statements, strict=True)
                    if other.kept < statement.kept and shorter != key
                )
            wordings[keys[0]].is_whole = wordings[keys[-1]].is_base = True
    place = {key: at for at, key in enumerate(sorted(wordings))}
    links = {(place[key], place[other]) for key, others in edges.items() for other in others}
    return [wordings[key] for key in place], links
