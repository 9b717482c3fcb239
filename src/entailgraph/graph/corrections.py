"""What an analyst has put right. Corrections name statements, so that they outlive any graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Literal

from entailgraph.graph.model import Link

Action = Literal[
    "rename", "merge", "split", "hide", "unhide", "add-edge", "remove-edge", "pin", "unpin"
]


@dataclass(frozen=True)
class Correction:
    """`first` and `second` are the canonical statements of the nodes at the time, label first.

    For a split, `first` leaves `second`. `text` is a new label, or the statement to pin.
    """

    action: Action
    first: tuple[str, ...] = ()
    second: tuple[str, ...] = ()
    text: str = ""


@dataclass
class Constraints:
    """Corrections, by the statements' places in the current build."""

    same: set[Link] = field(default_factory=set)
    apart: set[Link] = field(default_factory=set)
    edges: set[Link] = field(default_factory=set)
    forbidden: set[Link] = field(default_factory=set)
    labels: dict[int, str] = field(default_factory=dict)
    hidden: set[int] = field(default_factory=set)


def pinned_statements(corrections: Sequence[Correction]) -> list[str]:
    pinned: dict[str, str] = {}
    for correction in corrections:
        if correction.action == "pin":
            pinned[correction.first[0]] = correction.text
        elif correction.action == "unpin":
            pinned = {key: text for key, text in pinned.items() if key not in correction.first}
    return list(pinned.values())


def constraints_from(corrections: Sequence[Correction], place: Mapping[str, int]) -> Constraints:
    """Where two corrections disagree, the later one holds."""
    found = Constraints()
    for correction in corrections:
        first = [place[key] for key in correction.first if key in place]
        second = [place[key] for key in correction.second if key in place]
        if not first or (correction.second and not second):
            continue
        across = set(product(first, second))
        either_way = across | set(product(second, first))
        match correction.action:
            case "rename":
                found.labels = {at: text for at, text in found.labels.items() if at not in first}
                found.labels[first[0]] = correction.text
            case "hide":
                found.hidden.add(first[0])
            case "unhide":
                found.hidden.difference_update(first)
            case "merge":
                found.apart -= either_way
                found.forbidden -= either_way
                found.same |= {(first[0], other) for other in (*first[1:], *second)}
            case "split":
                was_merged = found.same & either_way
                found.same -= either_way
                found.same |= {(first[0], other) for other in first[1:]}
                if was_merged:
                    found.same |= {(second[0], other) for other in second[1:]}
                found.apart |= across
            case "add-edge":
                found.forbidden -= across
                found.edges.add((first[0], second[0]))
            case "remove-edge":
                found.edges -= across
                found.forbidden |= across
    return found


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
