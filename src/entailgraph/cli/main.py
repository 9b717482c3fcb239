"""The `entailgraph` command: its subcommands, and how it ends on an error."""

import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from entailgraph.cli import build, check, edit, evaluate, models, statements, view
from entailgraph.cli.terminal import notes, progress_bars
from entailgraph.errors import EntailgraphError
from entailgraph.report.text import printable

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (build, view, edit, statements, check, evaluate, models):
    app.add_typer(commands.app)
for name in ("explore", "match", "ask", "serve", "read"):
    if __import__("importlib.util").util.find_spec(f"entailgraph.cli.{name}"):
        app.add_typer(__import__("importlib").import_module(f"entailgraph.cli.{name}").app)


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        typer.echo(f"entailgraph {version('entailgraph')}")
        raise typer.Exit


@app.callback()
def options(
    show_version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """What customers say, as statements with counts and quotes, from specific to general."""


def main(arguments: list[str] | None = None) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        with progress_bars():
            app(arguments, prog_name="entailgraph")
    except (EntailgraphError, OSError) as error:
        notes.print(f"Error: {printable(str(error))}", style="red")
        sys.exit(1)
