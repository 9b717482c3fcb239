"""The `explore` command: a project in the browser."""

import threading
import webbrowser
from typing import Annotated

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
) -> None:
    """Explore, count and correct a project in a web page that only this machine can reach."""
    from entailgraph.server.base import run
    from entailgraph.server.explorer import explorer_app

    def announce(address: str) -> None:
        say(address)
        notes.print("Press Ctrl+C to stop.")
        if out.is_terminal if browser is None else browser:
            # Some browsers keep their caller waiting until the page has loaded.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with Project.open(project) as opened:
        notes.print(terminal.accounting(opened.graph))
        run(explorer_app(opened), port=port, on_ready=announce)
