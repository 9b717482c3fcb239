"""A reviewer's answers, from a table or a mapping, checked against the project."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from entailgraph.errors import InputError
from entailgraph.graph.model import Graph, Node
from entailgraph.runtime.texts import canonical
from entailgraph.sources.interaction import Interaction
from entailgraph.sources.reader import Data, as_table
from entailgraph.sources.table import listed

Answers = Data | Mapping[str, Iterable[str]]
"""A table with `id` and `codes`, or each interaction's codes by its id."""

UNANSWERED = "?"
_SIDES = {"complaint": ("complaint", "negative"), "praise": ("praise", "positive")}


@dataclass(frozen=True)
class ReviewAnswer:
    """Of the themes `asked` about, those that an interaction makes. Both are node ids."""

    asked: tuple[str, ...]
    made: tuple[str, ...]
    model: str = ""
    """The language model that answered, unless a person did."""


def read_answers(
    data: Answers, graph: Graph, interactions: Mapping[str, Interaction]
) -> dict[str, ReviewAnswer]:
    if isinstance(data, Mapping):
        data = [(key, one if isinstance(one, str) else ";".join(one)) for key, one in data.items()]
    table = as_table(data, ("id", "codes"))
    ids, codes = table.require("id"), table.require("codes", "code", "themes")
    named, suggested = theme_names(graph), table.find(("suggested",))
    answers: dict[str, ReviewAnswer] = {}
    for row in table.rows:
        key = row[ids].strip()
        if not key and not row[codes].strip():
            continue
        if row[codes].strip() == UNANSWERED:
            continue
        key = key if key in interactions else key.removeprefix("'").removesuffix(".0")
        if key not in interactions:
            raise InputError(f"{row.origin}: there is no interaction {key!r}. Nothing was changed.")
        given = row[suggested] if suggested and canonical(row[codes]) == "ok" else row[codes]
        parts = [given] if canonical(given) in named else filter(str.strip, given.split(";"))
        made = {_node(part, key, named, row.origin) for part in parts}
        answer = ReviewAnswer(graph.top, tuple(sorted(made)))
        if answers.setdefault(key, answer) != answer:
            raise InputError(
                f"{row.origin} answers {key!r} a second time, with other codes. Give each id one"
                " row, with its codes joined by ';'. Nothing was changed."
            )
    if not answers:
        raise InputError(f"{table.name} has no answers. It needs rows with `id` and `codes`.")
    return answers


def theme_names(graph: Graph) -> dict[str, list[Node]]:
    """The themes that each id, code or label can mean."""
    themes = [node for node in graph.nodes.values() if node.id in graph.top or node.code]
    named: dict[str, list[Node]] = {canonical(node.label): [node] for node in themes}
    named |= {canonical(f"{node.label}|{node.kind}"): [node] for node in themes}
    named |= {node.id: [node] for node in themes}
    for code in {node.code for node in themes if node.code}:
        own = named[canonical(code)] = [node for node in themes if node.code == code]
        for node in own:
            for side in _SIDES.get(node.kind, ()):
                named.setdefault(canonical(f"{code}|{side}"), [node])
    return named


def _node(name: str, key: str, named: Mapping[str, list[Node]], origin: str) -> str:
    nodes = named.get(canonical(name), [])
    if not nodes:
        close = difflib.get_close_matches(canonical(name), named, 3)
        hint = f" Did you mean {listed(close)}?" * bool(close)
        raise InputError(
            f"{origin}: {name.strip()!r} is no theme's code or id.{hint} Nothing was changed."
        )
    # A bare subject is two themes. Its code alone is clear only where just one counts the row.
    if len(nodes) > 1 and len(holding := [one for one in nodes if key in one.interactions]) == 1:
        return holding[0].id
    if len(nodes) > 1:
        sides = " or ".join(repr(f"{one.code}|{one.kind}") for one in nodes)
        raise InputError(
            f"{origin}: {name.strip()!r} has two sides. Write {sides}. Nothing was changed."
        )
    return nodes[0].id
