"""The `explore` command: a project in the browser."""

import html
import secrets
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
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

    token = token or secrets.token_urlsafe(24)

    def announce(server: str) -> None:
        say(address := f"{server}/?{urlencode({'token': token})}")
        notes.print("Press Ctrl+C to stop.")
        if out.is_terminal if browser is None else browser:
            _open_in_browser(address, Path(folder, "open.html"))

    with Project.open(project) as opened, TemporaryDirectory(prefix="entailgraph-") as folder:
        notes.print(terminal.accounting(opened.graph))
        run(explorer_app(opened, token), port=port, on_ready=announce)


def _open_in_browser(address: str, page: Path) -> None:
    """Through a private page that leads on, since every account can read a command's arguments."""
    link = html.escape(address)
    page.write_text(
        f'<!doctype html><meta http-equiv="refresh" content="0;url={link}">'
        f'<a href="{link}">Open the explorer</a>',
        encoding="utf-8",
    )
    # Some browsers keep their caller waiting until the page has loaded.
    threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
