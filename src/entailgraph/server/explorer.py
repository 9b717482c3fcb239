"""The explorer's server: the page, and the counts, corrections and exports that it asks for."""

import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal
from urllib.parse import quote

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel

from entailgraph.graph.corrections import Action
from entailgraph.project.project import Project
from entailgraph.report.columns import all_columns
from entailgraph.report.contents import Report, title_of, without_hidden
from entailgraph.report.exports import write_export
from entailgraph.report.payload import payload_of
from entailgraph.report.webpage import page_of
from entailgraph.server.base import create_app


class Question(BaseModel):
    statement: str


class Edit(BaseModel):
    action: Action | Literal["undo"]
    node: str = ""
    other: str = ""
    text: str = ""
    statements: list[str] = []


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
            node = _apply(project, change)
            return JSONResponse({"node": node, "payload": _payload(project)})

    @app.get("/api/export/{extension}")
    def export(extension: Literal["html", "xlsx", "csv", "svg"], node: str = "") -> Response:
        with TemporaryDirectory() as folder:
            path = Path(folder, f"export.{extension}")
            with one_at_a_time:
                write_export(project, path, node=node or None)
            content = path.read_bytes()
        name = quote(f"{title_of(project)}{'-' * bool(node)}{node}.{extension}", safe="")
        headers = {"Content-Disposition": f"attachment; filename*=utf-8''{name}"}
        return Response(content, media_type="application/octet-stream", headers=headers)

    return app


def _payload(project: Project) -> dict[str, Any]:
    """The analyst's own view: nothing is masked, and every column can filter."""
    graph, rows = project.graph, project.interactions
    report = Report(
        title_of(project), graph, rows, all_columns(rows.values()), scale=project.rating_scale
    )
    editing = {
        "corrections": [
            {"action": one.action, "first": one.first[:1], "second": one.second[:1]}
            | {"text": one.text}
            for one in project.corrections
        ],
        "hidden": [
            {"id": node.id, "label": node.label, "count": node.count}
            for node in graph.nodes.values()
            if node.hidden
        ],
    }
    return payload_of(without_hidden(report)) | {"editing": editing}


def _apply(project: Project, edit: Edit) -> str | None:
    """Make the correction, and return the node that now holds what was corrected, if one does."""
    if edit.action == "undo":
        project.undo()
        return None
    if edit.action == "pin":
        return project.pin(edit.text).id
    wording = project.node(edit.node).statements[0]
    match edit.action:
        case "rename":
            project.rename(edit.node, edit.text)
        case "merge":
            project.merge(edit.node, edit.other)
        case "split":
            project.split_off(edit.node, edit.statements)
        case "add-edge":
            project.add_edge(edit.node, edit.other)
        case "remove-edge":
            project.remove_edge(edit.node, edit.other)
        case "hide":
            project.hide(edit.node)
        case "unhide":
            project.unhide(edit.node)
        case "unpin":
            project.unpin(edit.node)
    holders = (node for node in project.graph.nodes.values() if wording in node.statements)
    return next((node.id for node in holders if not node.hidden), None)
