"""What an analyst has put right. Corrections name statements, so that they outlive any graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from entailgraph.graph.model import Estimate, Mention

Action = Literal[
    "rename",
    "merge",
    "split",
    "hide",
    "unhide",
    "add-edge",
    "remove-edge",
    "pin",
    "unpin",
    "include",
    "exclude",
    "side",
    "rename-topic",
]


@dataclass(frozen=True)
class Correction:
    """`first` and `second` are the canonical statements of the nodes at the time, label first.

    For a split, `first` leaves `second`. `text` is a new label, or the statement to pin.
    A topic is named by the label that its build gave it.
    """

    action: Action
    first: tuple[str, ...] = ()
    second: tuple[str, ...] = ()
    text: str = ""
    nodes: tuple[str, ...] = ()
    """The ids of `first` and `second`. A pin and a split give theirs to the node that they make."""
    members: tuple[Mention, ...] = ()
    """What is included or excluded, or the evidence for a pin or a split as of the last build."""
    kind: str = ""
    """The side of a pin, or the side that a node is given."""


@dataclass(frozen=True)
class Recount:
    """A reviewed theme's members, one mention for each, as the answers have taught them."""

    node: str
    members: tuple[Mention, ...]
    estimate: Estimate | None
    by_model: bool = False


def as_pairs(corrections: Sequence[Correction]) -> list[tuple[str, str, str]]:
    """(text, hypothesis, label) for `train`. A split says only that two statements differ, so it
    gives no pair: either might still entail the other."""
    labels: dict[tuple[str, str], str] = {}
    for correction in corrections:
        first, second = correction.first[:3], correction.second[:3]
        if correction.action in ("merge", "add-edge"):
            labels |= dict.fromkeys(product(first, second), "entailment")
        if correction.action == "merge":
            labels |= dict.fromkeys(product(second, first), "entailment")
        if correction.action == "remove-edge":
            labels |= dict.fromkeys(product(first, second), "unknown")
        if correction.action == "split":
            for pair in (*product(first, correction.second), *product(correction.second, first)):
                labels.pop(pair, None)
    return [(text, hypothesis, label) for (text, hypothesis), label in labels.items()]
