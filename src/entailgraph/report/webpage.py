"""The explorer as one HTML document, whether it is served or sent as a file."""

import base64
import hashlib
import html
import json
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from entailgraph.report.by_question import questions_of
from entailgraph.report.contents import Report
from entailgraph.report.text import one_line, printable
from entailgraph.sources.interaction import Interaction

_ASSETS = files("entailgraph.report") / "explorer"
_STYLES = ("layout", "parts")
# They are joined into one module, in this order.
_SCRIPTS = (
    "dom", "statistics", "data", "scope", "route", "places", "trends", "findings", "charts",
    "drawing", "themes", "lists", "quotes", "filters", "words", "server", "editing", "corrections",
    "overview", "statement", "analyses", "coverage", "search", "review", "app",
)  # fmt: skip


def page_of(payload: Mapping[str, Any]) -> tuple[str, str]:
    """The document, and the content security policy that lets only its own code run."""
    style = "\n".join(_asset(f"{name}.css") for name in _STYLES)
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:;"
        " base-uri 'none'; form-action 'none'" + "; connect-src 'self'" * ("editing" in payload)
    )
    data = json.dumps(payload, ensure_ascii=False, separators=(",", ":"))
    document = Template(_asset("page.html")).substitute(
        title=html.escape(payload["title"]),
        policy=policy,
        style=style,
        script=script,
        data=data.replace("<", "\\u003c"),
    )
    return document, policy


def write_html(report: Report, path: Path) -> None:
    path.write_text(page_of(payload_of(report))[0], encoding="utf-8")


def payload_of(report: Report) -> dict[str, Any]:
    """What the page reads. Rows and nodes are named by their places, to stay small."""
    graph, rows = report.graph, list(report.interactions.values())
    row_at = {row.id: at for at, row in enumerate(rows)}
    node_at = {node: at for at, node in enumerate(graph.nodes)}
    question_at = {question: at for at, question in enumerate(questions_of(report))}
    scale = report.scale

    def asked(row: Interaction, *, is_answered: bool) -> list[tuple[int, int]]:
        return [
            (start, question_at[question])
            for start, question in row.questions
            if question and (start not in row.non_answers) == is_answered
        ]

    return {
        "format": 1,
        "title": one_line(report.title),
        "isMasked": report.is_masked,
        "rows": {
            "id": [row.id for row in rows],
            "text": [printable(row.text) for row in rows],
            "date": [row.date for row in rows],
            "rating": [row.rating for row in rows],
            "skipped": [row.skipped for row in rows],
            "origin": [printable(row.origin) if row.skipped else "" for row in rows],
            # Non-answers are apart, so that a question's base is the rows that list it.
            "questions": [asked(row, is_answered=True) for row in rows],
            "nonAnswers": [asked(row, is_answered=False) for row in rows],
        },
        "questions": list(map(one_line, question_at)),
        "ratingScale": scale
        and {"worst": scale.worst, "best": scale.best, "isInferred": scale.basis != "given"},
        "hasCodebook": any(node.code for node in graph.nodes.values()),
        "languages": _coded([row.language for row in rows]),
        "columns": [
            {"name": name} | _coded([row.columns.get(name, "") for row in rows])
            for name in report.columns
        ],
        "nodes": [
            (
                node.id,
                one_line(node.label),
                node.kind,
                round(node.form, 2),
                int(node.pinned),
                () if node.statements == (node.label,) else node.statements,
                [row_at[one] for one in node.interactions],
                [(row_at[one.interaction], *one.spans) for one in node.mentions],
                node.code and one_line(node.code),
                node.estimate and vars(node.estimate),
                int(node.by_model),
            )
            for node in graph.nodes.values()
        ],
        "edges": [
            (node_at[edge.source], node_at[edge.target], round(edge.confidence, 2), edge.origin)
            for edge in graph.edges
        ],
        "topics": [
            {
                "id": topic.id,
                "label": one_line(topic.label),
                "rows": [row_at[one] for one in topic.interactions],
                "top": [node_at[node] for node in topic.top],
            }
            for topic in graph.topics
        ],
        "top": [node_at[node] for node in graph.top],
    }


def _coded(cells: Sequence[str]) -> dict[str, Any]:
    code_of = {value: code for code, value in enumerate(sorted(set(cells)))}
    return {"values": list(map(printable, code_of)), "codes": [code_of[cell] for cell in cells]}


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
