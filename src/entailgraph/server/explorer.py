"""The explorer's server: the page, and the counts, edits, reviews and exports that it asks for."""

import threading
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal
from urllib.parse import quote

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field

from entailgraph.errors import InputError
from entailgraph.project.project import Project
from entailgraph.report.columns import all_columns
from entailgraph.report.contents import Report, shareable, title_of, without_hidden
from entailgraph.report.exports import write_export
from entailgraph.report.payload import payload_of
from entailgraph.report.spreadsheets import write_csv
from entailgraph.report.webpage import page_of
from entailgraph.server.base import create_app
from entailgraph.server.edits import Edit, apply_edit, editing_of


class Question(BaseModel):
    statement: str


class Batch(BaseModel):
    rows: int = Field(30, ge=1, le=1000)


class Answer(BaseModel):
    id: str
    themes: list[str]


class Quotes(BaseModel):
    node: str
    ids: list[str]


def explorer_app(project: Project, token: str) -> FastAPI:
    """Every request needs the token, since other accounts can reach the port too."""
    app = create_app("entailgraph explorer", token=token, token_in_address=True)
    # Requests queue for the models, where a second writer would be refused.
    one_at_a_time = threading.Lock()

    @app.get("/")
    def page() -> HTMLResponse:
        document, policy = page_of(_payload(project))
        return HTMLResponse(document, headers={"Content-Security-Policy": policy})

    @app.post("/api/count")
    def count(question: Question) -> JSONResponse:
        with one_at_a_time:
            found = project.count(question.statement)
        mentions = [(one.interaction, one.spans) for one in found.mentions]
        return JSONResponse(vars(found) | {"count": found.count, "mentions": mentions})

    @app.post("/api/edit")
    def edit(change: Edit) -> JSONResponse:
        with one_at_a_time:
            node, step = apply_edit(project, change)
            return JSONResponse({"node": node, "step": vars(step), "payload": _payload(project)})

    @app.post("/api/review/next")
    def review_next(batch: Batch) -> JSONResponse:
        with one_at_a_time:
            return JSONResponse({"ids": project.to_review(batch.rows)})

    @app.post("/api/review/answer")
    def review_answer(answer: Answer) -> JSONResponse:
        with one_at_a_time:
            project.review({answer.id: answer.themes}, apply=False)
            return JSONResponse({"reviewed": len(project.answers), "unapplied": project.unapplied})

    @app.post("/api/review/apply")
    def review_apply() -> JSONResponse:
        with one_at_a_time:
            project.review()
            return JSONResponse({"payload": _payload(project)})

    @app.get("/api/export/{extension}")
    def export(extension: Literal["html", "xlsx", "csv", "svg"], node: str = "") -> Response:
        with TemporaryDirectory() as folder, one_at_a_time:
            path = Path(folder, f"export.{extension}")
            write_export(project, path, node=node or None)
            return _attachment(path, f"{title_of(project)}{'-' * bool(node)}{node}")

    @app.get("/api/brief")
    def brief() -> Response:
        with TemporaryDirectory() as folder, one_at_a_time:
            path = Path(folder, "brief.html")
            write_export(project, path, brief=True)
            return _attachment(path, f"{title_of(project)}-brief")

    @app.post("/api/quotes")
    def quotes(wanted: Quotes) -> Response:
        with TemporaryDirectory() as folder, one_at_a_time:
            path = Path(folder, "quotes.csv")
            _write_quotes(project, wanted, path)
            return _attachment(path, f"{title_of(project)}-{wanted.node}")

    return app


def _attachment(path: Path, stem: str) -> Response:
    name = quote(stem + path.suffix, safe="")
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{name}"}
    return Response(path.read_bytes(), media_type="application/octet-stream", headers=headers)


def _payload(project: Project) -> dict[str, Any]:
    """The analyst's own view: nothing is masked, and every column can filter."""
    graph, rows = project.graph, project.interactions
    report = Report(
        title_of(project), graph, rows, all_columns(rows.values()), scale=project.rating_scale
    )
    return payload_of(without_hidden(report)) | {"editing": editing_of(project)}


def _write_quotes(project: Project, wanted: Quotes, path: Path) -> None:
    """The page names the rows, so that the file holds exactly those that its filters leave."""
    if (node := project.node(wanted.node)).hidden:
        raise InputError(f"“{node.label}” is hidden. Show it again first.")
    report, ids = without_hidden(shareable(project, mask=True, columns=None)), set(wanted.ids)
    # Masking may have changed the ids, but not their order.
    both = zip(project.interactions, report.interactions, strict=True)
    kept = {shown for key, shown in both if key in ids}
    nodes = {
        key: replace(one, mentions=tuple(m for m in one.mentions if m.interaction in kept))
        for key, one in report.graph.nodes.items()
    }
    write_csv(replace(report, graph=replace(report.graph, nodes=nodes)), path, nodes[node.id])
