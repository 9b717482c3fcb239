"""The distinct statements of a set of interactions, joined by their fragments' lattices."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from entailgraph.graph.model import Link, Mention
from entailgraph.language.fragment import Fragment
from entailgraph.wording import canonical, stem


@dataclass
class Wording:
    """A statement, wherever it was made."""

    key: str
    spellings: Counter[str] = field(default_factory=Counter)
    languages: Counter[str] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    form: float = 0.0
    terms: frozenset[str] = frozenset()
    is_whole: bool = False
    """Whether some fragment says this and no more."""
    is_base: bool = False
    has_noun: bool = False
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
    def stance(self) -> int:
        """1 for praise, -1 for a complaint, else 0. It goes by the fragments as they were said:
        without its "please", a request can read like praise."""
        return {"praise": 1, "complaint": -1}.get(commonest(self.kinds), 0) if self.kinds else 0

    @property
    def language(self) -> str:
        return commonest(self.languages)

    @cached_property
    def particulars(self) -> list[str]:
        """Its names and numbers, in lower case. German capitals mark no names."""
        names = "" if self.language == "de" else r"|(?<= )[A-Z][a-zà-ù]+\b"
        return [word.lower() for word in re.findall(rf"\d+{names}", self.text)]


def typed_terms(text: str, wordings: Iterable[Wording]) -> frozenset[str]:
    """The content words of a statement that was never parsed."""
    stems = {stem(word) for word in re.findall(r"\w+", text)}
    known = {term for wording in wordings for term in wording.terms & stems}
    return frozenset(one for one in stems if one in known or len(one) > 4)


def commonest(counts: Counter[str]) -> str:
    """Ties go by the alphabet, not by which came first."""
    return min(counts, key=lambda value: (-counts[value], value))


def collect(
    said: Mapping[str, Sequence[Fragment]], pinned: Sequence[tuple[str, str]] = ()
) -> tuple[list[Wording], set[Link]]:
    """The wordings in alphabetical order, and the lattices' edges between their places.

    `pinned` statements, each with its language, are there whether or not anyone made them.
    """
    wordings: dict[str, Wording] = {}
    edges: dict[str, set[str]] = defaultdict(set)

    def note(text: str, language: str) -> Wording:
        key = canonical(text)
        wording = wordings.get(key) or wordings.setdefault(key, Wording(key))
        wording.spellings[text] += 1
        wording.languages[language] += 1
        return wording

    for interaction, fragments in said.items():
        for fragment in fragments:
            lattice = [note(statement.text, fragment.language) for statement in fragment.statements]
            lattice[0].is_whole = lattice[-1].is_base = True
            for wording, statement in zip(lattice, fragment.statements, strict=True):
                wording.form = max(wording.form, statement.form)
                wording.has_noun |= statement.has_noun
                wording.terms |= statement.terms
                wording.kinds[fragment.kind] += 1
                wording.mentions.append(Mention(interaction, fragment.spans))
                edges[wording.key].update(
                    shorter.key
                    for shorter, other in zip(lattice, fragment.statements, strict=True)
                    if other.kept < statement.kept and shorter is not wording
                )
    for text, language in pinned:
        wording = note(text, language)
        wording.form, wording.is_base, wording.has_noun = 1.0, True, True
        wording.terms = wording.terms or typed_terms(text, wordings.values())
    place = {key: at for at, key in enumerate(sorted(wordings))}
    links = {(place[key], place[other]) for key, others in edges.items() for other in others}
    return [wordings[key] for key in place], links
