"""The commands that read a project: `show`, `count` and `export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import entailgraph
from entailgraph.cli.options import AsJson, Force, ProjectFile
from entailgraph.cli.terminal import notes, out, print_json_lines, say
from entailgraph.report import terminal
from entailgraph.report.by_question import narrowed
from entailgraph.report.contents import private, without_hidden
from entailgraph.report.terminal_findings import VIEWS

app = Typer()

_Question = Annotated[
    str | None,
    Option(metavar="TEXT", help="Only the answers to a question: its number, or words of it."),
]
_Top = Annotated[int, Option(min=1, help="How many statements or quotes to list.")]


@app.command()
def show(
    project: ProjectFile,
    node: Annotated[
        str | None,
        Argument(
            help="A node's id or statement, a topic's id, or one of: topics, questions, drivers,"
            " trends, groups, uncovered, skipped."
        ),
    ] = None,
    top: _Top = 10,
    question: _Question = None,
) -> None:
    """Show what customers say, or drill down to one statement and its quotes."""
    with entailgraph.Project.open(project) as opened:
        report = private(opened)
        if question is not None:
            report = narrowed(report, opened, question)
            say(f"{report.question} ({report.graph.rows.used:,} answered)", "bold")
        if node is None:
            out.print(terminal.overview(report, top))
        elif node in VIEWS:
            out.print(VIEWS[node](without_hidden(report), top))
        else:
            out.print(terminal.detail(report, node, top))


@app.command()
def count(
    project: ProjectFile,
    statement: Annotated[str, Argument(help="Any statement, in your own words.")],
    pin: Annotated[bool, Option("--pin", help="Keep it as a node of the summary.")] = False,
    top: _Top = 10,
    as_json: AsJson = False,
) -> None:
    """Count the interactions that support a statement, and those that contradict it."""
    with entailgraph.Project.open(project) as opened:
        found = opened.count(statement)
        if as_json:
            sides = {"supporting": found.supporting, "contradicting": found.contradicting}
            print_json_lines([{"count": found.count, **sides}])
        else:
            out.print(terminal.counted(private(opened), found, top))
        if pin:
            notes.print(f"Pinned as {opened.pin(statement).id}.")


@app.command()
def export(
    project: ProjectFile,
    output: Annotated[
        Path,
        Option("--output", "-o", help="Ends in .html, .xlsx, .csv, .json, .graphml, .dot or .svg."),
    ],
    node: Annotated[
        str | None, Option(help="For svg, dot, graphml and csv: one node only.")
    ] = None,
    column: Annotated[
        list[str] | None, Option(metavar="COL", help="A column for the report. Repeat for several.")
    ] = None,
    table: Annotated[
        str | None,
        Option(metavar="NAME", help="For csv and xlsx: one table, such as coded or codebook."),
    ] = None,
    question: _Question = None,
    brief: Annotated[bool, Option("--brief", help="For html: one page to print.")] = False,
    mask: Annotated[bool, Option(help="Mask names, addresses, handles and numbers.")] = True,
    force: Force = False,
) -> None:
    """Write the graph, or a report of it, in the format of the file's extension."""
    with entailgraph.Project.open(project) as opened:
        entailgraph.export(
            opened,
            output,
            mask=mask,
            node=node,
            columns=column,
            table=table,
            question=question,
            brief=brief,
            force=force,
        )
    notes.print(f"Wrote {output}.")
