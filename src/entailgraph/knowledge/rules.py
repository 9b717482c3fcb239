"""Rules with a probability, and the one interface through which engines ask for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from entailgraph.runtime.texts import digest

_MOST_REMEMBERED = 500_000


class Term(NamedTuple):
    """A lemma or phrase in lower case, with its universal word class."""

    lemma: str
    pos: str
    language: str


@dataclass(frozen=True)
class Rule:
    """`left` entails `right`; or, where the relation is "antonym", excludes it."""

    left: str
    right: str
    relation: str
    probability: float
    source: str

    @property
    def opposes(self) -> bool:
        return self.relation == "antonym"

    def __str__(self) -> str:
        arrow = "!=" if self.opposes else "=>"
        about = f"{self.source} {self.relation}, {self.probability:.2f}"
        return f"{self.left} {arrow} {self.right} ({about})"


class Pattern(NamedTuple):
    """One side of a template: a predicate, and the variable in each of its roles."""

    predicate: str
    variables: tuple[tuple[str, str], ...]
    negated: bool = False


@dataclass(frozen=True)
class Template:
    left: Pattern
    right: Pattern
    probability: float
    text: str


class Source:
    """A body of knowledge. Subclasses override whichever look-ups they can answer."""

    @property
    def identity(self) -> str:
        """Changes whenever the rules do."""
        return f"{type(self).__module__}.{type(self).__qualname__}"

    def rule(self, left: Term, right: Term) -> Rule | None:
        return None

    def has_phrase(self, phrase: str, language: str) -> bool:
        """Whether these several words are a side of some rule."""
        return False

    def templates(self, predicate: str, language: str) -> Sequence[Template]:
        """The templates whose left side has this predicate."""
        return ()


class Knowledge:
    """Several sources as one."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = tuple(sources)
        self.identity = digest(*(source.identity for source in self.sources))
        self._known: dict[tuple[Term, Term], Rule | None] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Knowledge, (self.sources,)

    def rule(self, left: Term, right: Term) -> Rule | None:
        """The likeliest rule from one term to the other."""
        if left.lemma == right.lemma:
            return Rule(left.lemma, right.lemma, "same", 1.0, "lemma")
        if (left, right) not in self._known:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            rules = [rule for source in self.sources if (rule := source.rule(left, right))]
            self._known[left, right] = max(rules, key=_precedence, default=None)
        return self._known[left, right]

    def has_phrase(self, phrase: str, language: str) -> bool:
        return any(source.has_phrase(phrase, language) for source in self.sources)

    def templates(self, predicate: str, language: str) -> list[Template]:
        return [one for source in self.sources for one in source.templates(predicate, language)]


def _precedence(rule: Rule) -> tuple[bool, float]:
    # Opposites are spelled alike and keep the same company, so those two signs come last.
    return rule.relation not in ("neighbour", "spelling"), rule.probability
