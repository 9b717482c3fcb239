"""The `review` command: rows to check, and the answers that come back."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from entailgraph import Project
from entailgraph.cli.options import AsJson, Llm, LlmModel, ProjectFile
from entailgraph.cli.terminal import notes, out, print_json_lines, say
from entailgraph.report import terminal
from entailgraph.report.text import one_line

app = Typer()
actions = Typer(no_args_is_help=True, help="Check a sample of rows, to get counts with error bars.")
app.add_typer(actions, name="review")


@actions.command("next")
def serve(
    project: ProjectFile,
    rows: Annotated[int, Option(min=1, help="How many rows to review.")] = 100,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A .csv or .xlsx file to fill in.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    as_json: AsJson = False,
) -> None:
    """List rows to review: a random sample, and those where the model is least sure."""
    with Project.open(project) as opened:
        ids = opened.to_review(rows)
        if output:
            from entailgraph.report.review_sheet import write_sheet

            write_sheet(opened, ids, output, force=force)
            notes.print(f"Wrote {output}. Fill in its `codes`, then run `review import` on it.")
        if as_json:
            print_json_lines({"id": key} for key in ids)
        elif not output:
            for key in ids:
                say(f"[{one_line(key)}] {one_line(opened.interactions[key].text)}")


@actions.command("import")
def take(
    project: ProjectFile,
    answers: Annotated[Path, Argument(help="A table with `id` and `codes`, joined by ';'.")],
) -> None:
    """Take in answers, learn from them, and correct the counts."""
    with Project.open(project) as opened:
        opened.review(answers)
        out.print(terminal.reviewed(opened))


@actions.command()
def answer(
    project: ProjectFile,
    llm: Llm,
    llm_model: LlmModel,
    rows: Annotated[int, Option(min=1, help="How many rows to answer.")] = 200,
) -> None:
    """Have a language model answer the next rows. The counts are then model-reviewed."""
    with Project.open(project) as opened:
        opened.review_by_model(rows, llm=llm or "", llm_model=llm_model or "")
        out.print(terminal.reviewed(opened))


@actions.command()
def show(project: ProjectFile) -> None:
    """Show each theme's corrected count, precision and recall."""
    with Project.open(project) as opened:
        out.print(terminal.reviewed(opened))


@actions.command()
def clear(
    project: ProjectFile,
    only_model: Annotated[bool, Option("--only-model", help="Keep people's answers.")] = False,
) -> None:
    """Forget every answer, or only a language model's."""
    with Project.open(project) as opened:
        opened.clear_review(only_model=only_model)
