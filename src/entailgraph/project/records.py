"""What a project holds, to and from its tables."""

import json
import sqlite3
from dataclasses import dataclass, field
from typing import Any

from entailgraph.graph.corrections import Correction
from entailgraph.graph.model import Edge, Graph, Mention, Node, Rows, Topic
from entailgraph.sources.interaction import Interaction


@dataclass(frozen=True)
class Contents:
    """A project's last finished state. `graph` is None until a build has finished."""

    interactions: dict[str, Interaction] = field(default_factory=dict)
    corrections: tuple[Correction, ...] = ()
    settings: dict[str, Any] = field(default_factory=dict)
    graph: Graph | None = None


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
    interactions = {
        id_: Interaction(id_, text, origin, date, topic, rating, json.loads(columns), *rest)
        for id_, text, origin, date, topic, rating, columns, *rest in table("interactions")
    }
    nodes = {
        id_: Node(
            id_, label, kind, _tuple(said), _tuple(by), _mentions(at), form, hide > 0, pin > 0
        )
        for id_, label, kind, said, by, at, form, hide, pin in table("nodes")
    }
    graph = Graph(
        rows=Rows(**settings["rows"]),
        topics=tuple(Topic(*row[:2], *map(_tuple, row[2:])) for row in table("topics")),
        nodes=nodes,
        edges=tuple(Edge(*row) for row in table("edges")),
        top=tuple(settings["top"]),
    )
    corrections = tuple(
        Correction(action, _tuple(first), _tuple(second), text)
        for action, first, second, text in table("corrections")
    )
    return Contents(interactions, corrections, settings, graph)


def save(connection: sqlite3.Connection, contents: Contents, graph: Graph) -> None:
    settings = contents.settings | {
        "rows": vars(graph.rows),
        "top": graph.top,
        "revision": revision(connection) + 1,
    }
    tables: dict[str, list[tuple[Any, ...]]] = {
        "settings": [(name, json.dumps(value)) for name, value in settings.items()],
        "interactions": [tuple(vars(one).values()) for one in contents.interactions.values()],
        "corrections": [tuple(vars(one).values()) for one in contents.corrections],
        "topics": [tuple(vars(one).values()) for one in graph.topics],
        "edges": [tuple(vars(one).values()) for one in graph.edges],
        "nodes": [
            tuple(
                (
                    vars(node) | {"mentions": [(m.interaction, m.spans) for m in node.mentions]}
                ).values()
            )
            for node in graph.nodes.values()
        ],
    }
    for name, rows in tables.items():
        connection.execute(f"DELETE FROM {name}")
        if rows:
            insert = f"INSERT INTO {name} VALUES ({','.join('?' * len(rows[0]))})"
            connection.executemany(insert, ([_stored(value) for value in row] for row in rows))


def _stored(value: Any) -> Any:
    is_nested = isinstance(value, tuple | list | dict)
    return json.dumps(value, ensure_ascii=False) if is_nested else value


def _tuple(stored: str) -> tuple[str, ...]:
    return tuple(json.loads(stored))


def _mentions(stored: str) -> tuple[Mention, ...]:
    return tuple(Mention(by, tuple(map(tuple, spans))) for by, spans in json.loads(stored))
