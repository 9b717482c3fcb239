"""What a project holds, to and from its tables."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

from entailgraph.graph.corrections import Correction, Recount
from entailgraph.graph.model import Edge, Estimate, Graph, Mention, Node, Rows, Topic
from entailgraph.graph.overlay import corrected
from entailgraph.project.answers import ReviewAnswer
from entailgraph.project.reviving import with_revived
from entailgraph.project.surveying import as_shown
from entailgraph.sources.interaction import Interaction
from entailgraph.themes.theme import Theme

_JSON = json.JSONEncoder(ensure_ascii=False, default=attrgetter("interaction", "spans")).encode
"""What JSON has no form for is a mention."""


@dataclass(frozen=True)
class Contents:
    """A project's last finished state. `graph` is None until a build has finished."""

    interactions: dict[str, Interaction] = field(default_factory=dict)
    corrections: tuple[Correction, ...] = ()
    settings: dict[str, Any] = field(default_factory=dict)
    graph: Graph | None = None
    """As it was built, without the corrections."""
    themes: dict[str, Theme] = field(default_factory=dict)
    """By their nodes' ids."""

    answers: dict[str, ReviewAnswer] = field(default_factory=dict)
    """By their interactions' ids."""
    recounts: tuple[Recount, ...] = ()

    def with_settings(self, **settings: Any) -> "Contents":
        return replace(self, settings=self.settings | settings)

    @property
    def shown(self) -> Graph | None:
        """The graph with the corrections and the review laid over it."""
        return self._overlaid[0]

    @property
    def shown_rows(self) -> dict[str, Interaction]:
        return self._overlaid[1]

    @cached_property
    def _overlaid(self) -> tuple[Graph | None, dict[str, Interaction]]:
        if self.graph is None:
            return None, self.interactions
        start, middle = self.settings.get("applied", 0), self.settings.get("recounted_after", 0)
        before, after = self.corrections[start:middle], self.corrections[max(start, middle) :]
        graph = corrected(self.graph, (*before, *self.recounts, *after))
        rows = as_shown(self.settings, self.interactions)
        if any(one.action == "include" for one in self.corrections):
            return with_revived(graph, rows)
        return graph, rows


def revision(connection: sqlite3.Connection) -> int:
    """A number that rises with every finished change."""
    row = connection.execute("SELECT value FROM settings WHERE name = 'revision'").fetchone()
    return int(row[0]) if row else 0


def load(connection: sqlite3.Connection) -> Contents:
    def table(name: str) -> sqlite3.Cursor:
        return connection.execute(f"SELECT * FROM {name} ORDER BY rowid")

    settings = {name: json.loads(value) for name, value in table("settings")}
    if "top" not in settings:
        return Contents()
    interactions = {row[0]: _interaction(*row) for row in table("interactions")}
    nodes = {
        id_: Node(
            id_, label, kind, _tuple(said), _tuple(by), _mentions(at), form, hide > 0, pin > 0, code
        )
        for id_, label, kind, said, by, at, form, hide, pin, code in table("nodes")
    }
    graph = Graph(
        rows=Rows(**settings["rows"]),
        topics=tuple(Topic(*row[:2], *map(_tuple, row[2:])) for row in table("topics")),
        nodes=nodes,
        edges=tuple(Edge(*row) for row in table("edges")),
        top=tuple(settings["top"]),
    )
    corrections = tuple(
        Correction(action, _tuple(first), _tuple(second), text, _tuple(ids), _mentions(at), kind)
        for action, first, second, text, ids, at, kind in table("corrections")
    )
    themes = {node: _theme(json.loads(stored)) for node, stored in table("themes")}
    answers = {
        key: ReviewAnswer(_tuple(asked), _tuple(made), model)
        for key, asked, made, model in table("answers")
    }
    recounts = tuple(
        Recount(node, _mentions(members), estimate and Estimate(**json.loads(estimate)), by > 0)
        for node, members, estimate, by in table("recounts")
    )
    return Contents(interactions, corrections, settings, graph, themes, answers, recounts)


def save(connection: sqlite3.Connection, contents: Contents, old: Contents) -> None:
    """Write what differs from `old`, which is what the file holds."""
    graph = contents.graph
    assert graph
    settings = contents.settings | {
        "rows": vars(graph.rows),
        "top": graph.top,
        "revision": revision(connection) + 1,
    }
    tables: dict[str, Iterable[tuple[Any, ...]]] = {
        "settings": [(name, json.dumps(value)) for name, value in settings.items()],
        "corrections": _rows(Correction, contents.corrections),
        "themes": [(node, vars(theme)) for node, theme in contents.themes.items()],
    }
    if contents.answers is not old.answers:
        tables["answers"] = [(key, *vars(one).values()) for key, one in contents.answers.items()]
    if contents.recounts is not old.recounts:
        tables["recounts"] = [
            (one.node, one.members, one.estimate and vars(one.estimate), one.by_model)
            for one in contents.recounts
        ]
    if contents.interactions is not old.interactions:
        # The non-answers are among the settings.
        tables["interactions"] = _rows(Interaction, contents.interactions.values(), "non_answers")
    if graph is not old.graph:
        tables["topics"], tables["edges"] = _rows(Topic, graph.topics), _rows(Edge, graph.edges)
        # An estimate is worked out from the reviews.
        tables["nodes"] = _rows(Node, graph.nodes.values(), "estimate", "by_model")
    for name, rows in tables.items():
        connection.execute(f"DELETE FROM {name}")
        for row in rows:
            values = [_JSON(one) if isinstance(one, tuple | list | dict) else one for one in row]
            connection.execute(f"INSERT INTO {name} VALUES ({','.join('?' * len(row))})", values)


def _rows(kind: Any, records: Iterable[object], *left_out: str) -> Iterator[tuple[Any, ...]]:
    return map(attrgetter(*(one.name for one in fields(kind) if one.name not in left_out)), records)


def _theme(stored: dict[str, Any]) -> Theme:
    return replace(Theme(**stored), examples=tuple(stored["examples"]))


def _interaction(*row: Any) -> Interaction:
    *values, columns, language, skipped, questions = row
    asked = tuple(map(tuple, json.loads(questions)))
    return Interaction(*values, json.loads(columns), language, skipped, asked)  # type: ignore[call-arg]


def _tuple(stored: str) -> tuple[str, ...]:
    return tuple(json.loads(stored))


def _mentions(stored: str) -> tuple[Mention, ...]:
    return tuple(Mention(by, tuple(map(tuple, spans))) for by, spans in json.loads(stored))
