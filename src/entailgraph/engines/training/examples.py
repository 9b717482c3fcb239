"""A user's labelled pairs, split so that held-out scores are honest."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import networkx as nx

from entailgraph.engines.checking import to_pairs
from entailgraph.engines.protocol import Pair
from entailgraph.engines.training.labels import standardised
from entailgraph.engines.training.tuning import NOT_ENTAILED
from entailgraph.errors import InputError
from entailgraph.runtime.texts import canonical
from entailgraph.sources.items import PairRow

FEWEST_PAIRS = 10

_HELD_OUT_SHARE = 0.2


@dataclass(frozen=True)
class LabelledPair:
    pair: Pair
    label: str
    group: str

    @property
    def is_entailed(self) -> bool:
        return self.label == "entailment"


def read_examples(rows: Sequence[PairRow], language: str | None) -> list[LabelledPair]:
    labels = [row.label for row in standardised(rows)]
    if len(rows) < FEWEST_PAIRS or len({label == "entailment" for label in labels}) < 2:
        raise InputError(
            f"Training needs at least {FEWEST_PAIRS} pairs, some labelled entailment and some not."
            f" There are {len(rows)}, of which {labels.count('entailment')} are entailments."
        )
    if "contradiction" not in labels:
        # With two labels, "unknown" covers the contradictions too.
        labels = [NOT_ENTAILED if label == "unknown" else label for label in labels]
    return list(map(LabelledPair, to_pairs(rows, language), labels, _groups(rows)))


def hold_out(examples: Sequence[LabelledPair]) -> tuple[list[LabelledPair], list[LabelledPair]]:
    """Whole groups, about a fifth of them, are kept from training."""
    groups: dict[str, list[LabelledPair]] = defaultdict(list)
    for example in examples:
        groups[example.group].append(example)
    held: set[str] = set()
    room = len(examples) * _HELD_OUT_SHARE
    names = random.Random(0).sample(sorted(groups), len(groups))
    for name in names:
        if len(groups[name]) <= room and len(held) < len(groups) * _HELD_OUT_SHARE:
            held.add(name)
            room -= len(groups[name])
    held = held or {min(names, key=lambda name: len(groups[name]))}
    return [e for e in examples if e.group not in held], [e for e in examples if e.group in held]


def _groups(rows: Sequence[PairRow]) -> list[str]:
    """Topics where the table has them, else the sets of pairs that share texts."""
    if len({row.topic for row in rows}) > 1:
        return [row.topic for row in rows]
    sides = [(canonical(row.text), canonical(row.hypothesis)) for row in rows]
    parts = list(nx.connected_components(nx.Graph(sides)))
    if len(parts) == 1:
        return [text for text, _ in sides]
    name_of = {text: name for part in parts for name in [min(part)] for text in part}
    return [name_of[text] for text, _ in sides]
