"""The explorer's server: the page, and the counts, edits, reviews and exports that it asks for."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import Body, FastAPI, Response
from fastapi.responses import HTMLResponse, JSONResponse

from entailgraph.errors import InputError
from entailgraph.project.project import Project
from entailgraph.report import exports
from entailgraph.report.columns import all_columns
from entailgraph.report.contents import Report, title_of, without_hidden
from entailgraph.report.sharing import shareable
from entailgraph.report.spreadsheets import write_csv
from entailgraph.report.webpage import page_of, payload_of
from entailgraph.server.base import create_app
from entailgraph.server.edits import EditRequest, apply_edit, editing_of

# Each parameter of these types is a field of the request's JSON.
_Text = Annotated[str, Body(embed=True)]
_Ids = Annotated[list[str], Body(embed=True)]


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
    def count(statement: _Text) -> JSONResponse:
        with one_at_a_time:
            found = project.count(statement)
        mentions = [(one.interaction, one.spans) for one in found.mentions]
        return JSONResponse(vars(found) | {"count": found.count, "mentions": mentions})

    @app.post("/api/edit")
    def edit(change: EditRequest) -> JSONResponse:
        with one_at_a_time:
            node, step = apply_edit(project, change)
            return JSONResponse({"node": node, "step": vars(step), "payload": _payload(project)})

    @app.post("/api/review/next")
    def review_next(rows: Annotated[int, Body(embed=True, ge=1, le=1000)] = 30) -> JSONResponse:
        with one_at_a_time:
            return JSONResponse({"ids": project.to_review(rows)})

    @app.post("/api/review/answer")
    def review_answer(id: _Text, themes: _Ids) -> JSONResponse:
        with one_at_a_time:
            project.review({id: themes}, apply=False)
            editing = editing_of(project)
            return JSONResponse({name: editing[name] for name in ("reviewed", "unapplied")})

    @app.post("/api/review/apply")
    def review_apply() -> JSONResponse:
        with one_at_a_time:
            project.review()
            return JSONResponse({"payload": _payload(project)})

    def download(part: str, extension: str, write: Callable[[Path], None]) -> Response:
        name = quote(f"{title_of(project)}{'-' * bool(part)}{part}.{extension}", safe="")
        headers = {"Content-Disposition": f"attachment; filename*=utf-8''{name}"}
        with TemporaryDirectory() as folder, one_at_a_time:
            write(path := Path(folder, f"export.{extension}"))
            return Response(path.read_bytes(), 200, headers, "application/octet-stream")

    @app.get("/api/export/{extension}")
    def export(extension: Literal["html", "xlsx", "csv", "svg"], node: str = "") -> Response:
        return download(node, extension, partial(exports.export, project, node=node or None))

    @app.get("/api/brief")
    def brief() -> Response:
        return download("brief", "html", partial(exports.export, project, brief=True))

    @app.post("/api/quotes")
    def quotes(node: _Text, ids: _Ids) -> Response:
        return download(node, "csv", partial(_write_quotes, project, node, set(ids)))

    return app


def _payload(project: Project) -> dict[str, Any]:
    """The analyst's own view: nothing is masked, and every column can filter."""
    graph, rows = project.graph, project.interactions
    report = Report(
        title_of(project), graph, rows, all_columns(rows.values()), scale=project.rating_scale
    )
    return payload_of(without_hidden(report)) | {"editing": editing_of(project)}


def _write_quotes(project: Project, name: str, ids: set[str], path: Path) -> None:
    """The page names the rows, so that the file holds exactly those that its filters leave."""
    if (node := project.node(name)).hidden:
        raise InputError(f"“{node.label}” is hidden. Show it again first.")
    report = shareable(project)
    # Masking may have changed the ids, but not their order.
    both = zip(project.interactions, report.interactions, strict=True)
    kept = {shown for key, shown in both if key in ids}
    nodes = {
        key: replace(one, mentions=tuple(m for m in one.mentions if m.interaction in kept))
        for key, one in report.graph.nodes.items()
    }
    write_csv(replace(report, graph=replace(report.graph, nodes=nodes)), path, nodes[node.id])
