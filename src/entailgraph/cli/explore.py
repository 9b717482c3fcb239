"""The `explore` command: a project in the browser."""

import secrets
from contextlib import ExitStack
from typing import Annotated
from urllib.parse import urlencode

from typer import Option, Typer

from entailgraph import Project
from entailgraph.cli.options import ProjectFile
from entailgraph.cli.terminal import notes, out, say
from entailgraph.report import terminal

app = Typer()


@app.command()
def explore(
    project: ProjectFile,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    browser: Annotated[
        bool | None,
        Option("--browser/--no-browser", help="Open the page. Default: only from a terminal."),
    ] = None,
    token: Annotated[
        str | None,
        Option(envvar="ENTAILGRAPH_TOKEN", help="The address's secret. Default: random."),
    ] = None,
) -> None:
    """Explore, count and correct a project in a web page that only you can reach."""
    from entailgraph.server.base import run
    from entailgraph.server.explorer import explorer_app
    from entailgraph.server.launch import opened_in_browser

    token = token or secrets.token_urlsafe(24)

    def announce(server: str) -> None:
        say(address := f"{server}/?{urlencode({'token': token})}")
        notes.print("Press Ctrl+C to stop.")
        if out.is_terminal if browser is None else browser:
            stack.enter_context(opened_in_browser(address))

    with Project.open(project) as opened, ExitStack() as stack:
        notes.print(terminal.accounting(opened.graph))
        run(explorer_app(opened, token), port=port, on_ready=announce)
