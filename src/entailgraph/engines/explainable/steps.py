"""The kinds of step in a proof, and what each costs before training."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from entailgraph.language.analysis import Token
from entailgraph.language.propositions import Proposition

# Steps that a reader takes without doubt.
SOUND = {
    "rewrite": 0.05,
    "lexical": 1.5,
    "template": 1.0,
    "raise": 0.15,
    "reattach": 0.15,
    "preposition": 0.2,
    "relate": 0.3,
}
# Steps that turn a statement into its contradiction.
REVERSING = {"negate": 1.5, "antonym": 1.2, "renumber": 1.5}
# Steps that assume what the text does not give.
ASSUMING = {
    "guess": 2.1,
    "assert": 2.0,
    "widen": 2.0,
    "swap": 2.0,
    "move": 1.2,
    "insert_name": 3.0,
    "insert_number": 3.0,
    "insert_noun": 2.0,
    "insert_verb": 2.0,
    "insert_modifier": 2.0,
}
COSTS = SOUND | REVERSING | ASSUMING


class Step(NamedTuple):
    kind: str
    note: str
    amount: float = 1.0


Steps = tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Counterpart:
    """Where a node of the hypothesis comes from. Without a word, it is inserted or not needed."""

    word: Token | None
    steps: Steps
    proposition: Proposition | None = None


def default_cost(steps: Iterable[Step]) -> float:
    return sum(COSTS[step.kind] * step.amount for step in steps)
