"""Data to standard output; progress, notes and errors to standard error."""

import json
import logging
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rich import progress as bars
from rich.console import Console

from entailgraph.report.text import printable
from entailgraph.runtime.progress import Advance, reporting_to

# Customers' text is full of brackets and colons, which must not be read as markup or emoji.
out = Console(markup=False, highlight=False, emoji=False)
notes = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

_SECONDS_BETWEEN_LINES = 20


def print_json_lines(records: Iterable[Any]) -> None:
    for record in records:
        sys.stdout.write(json.dumps(record) + "\n")


def say(text: str, style: str = "") -> None:
    """A line of data, unwrapped, so that it can be piped."""
    out.print(printable(text), style=style, soft_wrap=True)


@contextmanager
def progress_bars() -> Iterator[None]:
    """Show each stage with its time remaining: as a bar on a terminal, else as a line at times."""
    logger = logging.getLogger("entailgraph")
    handler = logging.StreamHandler()
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        with reporting_to(_bar if notes.is_terminal else _lines):
            yield
    finally:
        logger.removeHandler(handler)


@contextmanager
def _bar(description: str, total: int | None) -> Iterator[Advance]:
    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=notes, transient=True, speed_estimate_period=120) as bar:
        task = bar.add_task(description, total=total)
        yield lambda steps: bar.advance(task, steps)


@contextmanager
def _lines(description: str, total: int | None) -> Iterator[Advance]:
    started = last = time.monotonic()
    done = 0

    def advance(steps: int) -> None:
        nonlocal done, last
        done += steps
        if total and done < total and time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            left = (last - started) * (total - done) / done
            notes.print(f"{description}: {done:,} of {total:,}, about {left:.0f} s left")

    yield advance
