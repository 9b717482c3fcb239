"""The `entailgraph` command: its subcommands, and how it ends on an error."""

import atexit
import gc
import io
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from entailgraph.cli import (
    ask,
    build,
    check,
    edit,
    evaluate,
    explore,
    match,
    models,
    read,
    review,
    serve,
    statements,
    view,
)
from entailgraph.cli.terminal import notes, progress_bars
from entailgraph.errors import EntailgraphError
from entailgraph.report.text import printable

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (
    build,
    view,
    explore,
    edit,
    review,
    statements,
    check,
    evaluate,
    match,
    ask,
    serve,
    read,
    models,
):
    app.add_typer(commands.app)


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
    # Threads that spin while they wait make a build several times slower on a busy machine.
    os.environ.setdefault("GOMP_SPINCOUNT", "5000")
    # A build makes millions of objects that last. By default, all are searched again and again.
    gc.set_threshold(100_000)
    # Nor need they be searched on the way out, which takes seconds.
    atexit.register(gc.freeze)
    # Piped on Windows, or in the C locale, output could otherwise not hold customers' text.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with progress_bars():
            app(arguments, prog_name="entailgraph")
    except (EntailgraphError, OSError) as error:
        notes.print(f"Error: {printable(str(error))}", style="red")
        sys.exit(1)
