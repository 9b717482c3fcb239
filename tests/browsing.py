"""For tests of the explorer: ways to find things on a page, and graphs with known answers."""

import threading
from contextlib import contextmanager
from dataclasses import replace

import uvicorn
from playwright.sync_api import expect

from entailgraph import Graph, Interaction, Mention, Node, Project, Topic
from entailgraph.graph.model import Rows
from entailgraph.project.records import Contents
from entailgraph.report.contents import Report
from entailgraph.server.base import LOOPBACK, listen
from entailgraph.server.explorer import explorer_app


def card(page, title):
    return page.get_by_role("region", name=title, exact=True)


def figure(page, label):
    return page.locator(".figure", has=page.get_by_text(label, exact=True)).locator("strong")


def press(page, label):
    scope = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
    scope.get_by_role("button", name=label, exact=True).click()


def section(page, title):
    page.get_by_role("navigation").get_by_role("link", name=title).click()


def done(page, notice):
    expect(page.get_by_role("status")).to_contain_text(notice)
    expect(page.locator("dialog")).to_have_count(0)


def biggest_complaint(project):
    return next(n for n in map(project.node, project.graph.top) if n.kind == "complaint")


@contextmanager
def running(app):
    """The address of a server in this process, which shares the models."""
    with listen(LOOPBACK, 0) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def served(project):
    with running(explorer_app(project, "key")) as address:
        yield f"{address}/?token=key"


def row(at, text="Some words here", **fields):
    return Interaction(str(at), text, "", **fields)


def node(name, label, places, kind="complaint", span=(0, 4), **fields):
    ids = tuple(map(str, places))
    mentions = tuple(Mention(one, (span,)) for one in ids)
    return Node(name, label, kind, (label,), ids, mentions, 1.0, **fields)


def report_of(rows, nodes, edges=(), *, top=None, topics=None, **fields):
    """By default every node is a theme, and there is one topic."""
    used = tuple(one.id for one in rows if not one.skipped)
    top = top or [one.id for one in sorted(nodes, key=lambda one: -one.count)]
    graph = Graph(
        Rows(len(used), {one.skipped: 1 for one in rows if one.skipped}),
        topics or (Topic("t1", "Everything", used),),
        {one.id: one for one in nodes},
        tuple(edges),
        tuple(top),
    )
    report = Report("Planted", graph, {one.id: one for one in rows}, list(rows[0].columns))
    return replace(report, **fields)


def project_of(report, path):
    """A project that holds a report's graph, made without any model."""
    project = Project(path)
    with project._store._database.writing():
        project._store._save(Contents(dict(report.interactions), graph=report.graph), Contents())
    return project
