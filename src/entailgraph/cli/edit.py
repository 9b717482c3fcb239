"""The `edit` command: corrections, and deleting interactions."""

import csv
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

from entailgraph import Project
from entailgraph.cli.options import Force, ProjectFile
from entailgraph.cli.terminal import notes, say
from entailgraph.report.pairs import pair_rows, write_pairs

app = Typer()
actions = Typer(no_args_is_help=True)
app.add_typer(actions, name="edit")

_Node = Annotated[str, Argument(help="A node's id, label or statement.")]
_Ids = Annotated[list[str], Argument(help="Interactions' ids.")]


@actions.callback()
def edit(context: Context, project: ProjectFile) -> None:
    """Correct a project's graph. Corrections bind every later build."""
    context.obj = project


def _opened(context: Context) -> Project:
    return context.with_resource(Project.open(context.obj))


@actions.command()
def rename(context: Context, node: _Node, label: str) -> None:
    """Give a node a label of your own."""
    _opened(context).rename(node, label)


@actions.command()
def rename_topic(
    context: Context, topic: Annotated[str, Argument(help="A topic's id or label.")], label: str
) -> None:
    """Give a topic a label of your own."""
    _opened(context).rename_topic(topic, label)


@actions.command()
def merge(
    context: Context,
    node: _Node,
    other: _Node,
    label: Annotated[str | None, Option(help="Its label. Default: the first node's.")] = None,
) -> None:
    """Make two nodes one, which counts the interactions of both."""
    _opened(context).merge(node, other, label=label)


@actions.command()
def split(context: Context, node: _Node, statements: list[str]) -> None:
    """Move some of a node's statements to a node of their own."""
    _opened(context).split_off(node, statements)


@actions.command()
def hide(context: Context, node: _Node) -> None:
    """Keep a node out of summaries and reports."""
    _opened(context).hide(node)


@actions.command()
def unhide(context: Context, node: _Node) -> None:
    """Show a hidden node again."""
    _opened(context).unhide(node)


@actions.command()
def add_edge(context: Context, specific: _Node, general: _Node) -> None:
    """Put one node under another."""
    _opened(context).add_edge(specific, general)


@actions.command()
def remove_edge(context: Context, specific: _Node, general: _Node) -> None:
    """Take one node from under another."""
    _opened(context).remove_edge(specific, general)


@actions.command()
def include(context: Context, node: _Node, ids: _Ids) -> None:
    """Count interactions under a theme, skipped ones too."""
    _opened(context).include(node, ids)


@actions.command()
def exclude(context: Context, node: _Node, ids: _Ids) -> None:
    """Take interactions out of a theme."""
    _opened(context).exclude(node, ids)


@actions.command()
def side(
    context: Context,
    node: _Node,
    kind: Annotated[str, Argument(help="complaint, praise or remark.")],
) -> None:
    """Correct the side that a statement is filed under."""
    _opened(context).set_side(node, kind)


@actions.command()
def pin(context: Context, statement: str) -> None:
    """Add a statement of your own to the summary."""
    node = _opened(context).pin(statement)
    say(f"{node.id}  {node.count:,}  {node.label}")


@actions.command()
def unpin(context: Context, node: _Node) -> None:
    """Remove a pinned statement."""
    _opened(context).unpin(node)


@actions.command()
def undo(context: Context) -> None:
    """Take back the last correction."""
    project = _opened(context)
    steps = project.history
    project.undo()
    say(f"Undone: {steps[-1].description}")


@actions.command()
def history(context: Context) -> None:
    """List the corrections, oldest first."""
    for step in _opened(context).history:
        say(step.description)


@actions.command()
def pairs(
    context: Context,
    output: Annotated[Path | None, Option("--output", "-o", help="A .csv file to write.")] = None,
    force: Force = False,
) -> None:
    """Export the corrections as labelled pairs for `train`."""
    if output is None:
        csv.writer(sys.stdout).writerows(pair_rows(_opened(context)))
    else:
        write_pairs(_opened(context), output, force=force)


@actions.command()
def delete(context: Context, ids: _Ids) -> None:
    """Delete interactions, leaving none of their text in the file. This cannot be undone."""
    _opened(context).delete(ids)
    notes.print(f"Deleted {len(set(ids)):,}.")


@actions.command()
def restore(
    context: Context, ids: Annotated[list[str], Argument(help="Deleted interactions' ids.")]
) -> None:
    """Let deleted interactions in again, the next time that a build reads them."""
    _opened(context).restore(ids)
    notes.print("Build with their file again to bring their text back.")
