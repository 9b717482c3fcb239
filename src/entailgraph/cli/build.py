"""The commands that make a project: `demo` and `build`."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

import entailgraph
from entailgraph.cli.options import (
    ENGINE_HELP,
    Force,
    IdColumn,
    Language,
    Llm,
    LlmModel,
    TopicColumn,
)
from entailgraph.cli.terminal import notes, out, say
from entailgraph.report import terminal
from entailgraph.report.contents import private
from entailgraph.report.text import clipped, one_line

app = Typer()

_SAMPLE = Path(entailgraph.__file__).parent / "data" / "rail_comments.csv"


@app.command()
def demo(
    output: Annotated[Path, Option("--output", "-o", help="The project to write.")] = Path(
        "demo.db"
    ),
    force: Force = False,
) -> None:
    """Run the main job on 200 model-written rail comments, and write the report."""
    if output.exists():
        with entailgraph.Project.open(output) as old:
            if any(_SAMPLE.name not in row.origin for row in old.interactions.values()):
                raise entailgraph.ProjectError(f"{output} holds other data. Choose a file with -o.")
    with entailgraph.build(_SAMPLE, output, replace=True) as project:
        out.print(terminal.overview(private(project), 8))
        report = output.with_suffix(".html")
        entailgraph.export(project, report, force=force)
    notes.print(f"\nWrote {output} and the report {report}. Next: entailgraph explore {output}")


@app.command()
def build(
    inputs: Annotated[list[Path], Argument(metavar="INPUT...", help="Files or folders.")],
    output: Annotated[Path | None, Option("--output", "-o", help="The project to write.")] = None,
    text: Annotated[
        list[str] | None, Option(metavar="COL", help="The column of text. Repeat for several.")
    ] = None,
    id: IdColumn = None,
    date: Annotated[str | None, Option(metavar="COL", help="The column of dates.")] = None,
    rating: Annotated[str | None, Option(metavar="COL", help="The column of ratings.")] = None,
    rating_scale: Annotated[
        str | None,
        Option(metavar="WORST..BEST", help="Such as 5..1, or auto. Other values are no rating."),
    ] = None,
    question: Annotated[
        str | None, Option(metavar="COL", help="The column of questions, with a row per answer.")
    ] = None,
    ignore: Annotated[
        list[str] | None, Option(metavar="TEXT", help="One more non-answer. Repeat for several.")
    ] = None,
    topic: TopicColumn = None,
    topics: Annotated[int | None, Option(min=1, help="How many topics to find.")] = None,
    codebook: Annotated[
        Path | None, Option(metavar="FILE", help="A table of your own themes, with `statement`.")
    ] = None,
    lang: Language = None,
    engine: Annotated[
        str | None, Option(help=f"{ENGINE_HELP} Default: the project's, else feedback.")
    ] = None,
    llm: Llm = None,
    llm_model: LlmModel = None,
    speaker: Annotated[list[str] | None, Option(help="A speaker whose words count.")] = None,
    agent: Annotated[list[str] | None, Option(help="A speaker whose words do not.")] = None,
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="The order in dates like 03/04/26.")
    ] = None,
    sheet: Annotated[str | None, Option(help="The workbook's sheet.")] = None,
    header: Annotated[bool, Option(help="Whether tables have a header row.")] = True,
    speech_model: Annotated[str | None, Option(help="The Whisper model for recordings.")] = None,
    customer_only: Annotated[
        bool, Option("--customer-only", help="Confirm that mono recordings hold no agent.")
    ] = False,
    clean: Annotated[
        bool, Option(help="Whether to take out HTML, quoted replies, signatures and form lines.")
    ] = True,
    replace: Annotated[bool, Option("--replace", help="Take new text for known ids.")] = False,
    ids_per_file: Annotated[
        bool, Option("--ids-per-file", help="Prefix ids with their file's name.")
    ] = False,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would be read.")] = False,
) -> None:
    """Build an entailment graph from interactions, or add them to an existing project."""
    options: dict[str, Any] = {
        "text": text,
        "id": id,
        "date": date,
        "rating": rating,
        "rating_scale": rating_scale,
        "question": question,
        "ignore": ignore,
        "topic": topic,
        "lang": lang,
        "speakers": speaker,
        "agents": agent,
        "day_first": day_first,
        "sheet": sheet,
        "has_header": header,
        "speech_model": speech_model,
        "customer_only": customer_only,
        "clean": clean,
        "ids_per_file": ids_per_file,
    }
    if dry_run:
        _preview(inputs, options)
        return
    if output is None:
        raise entailgraph.InputError("Name the project to write with -o, such as -o feedback.db.")
    with entailgraph.build(
        inputs,
        output,
        engine=engine,
        topics=topics,
        codebook=codebook,
        replace=replace,
        scheduler=scheduler,
        llm=llm,
        llm_model=llm_model,
        **options,
    ) as project:
        say(terminal.accounting(project.graph))
        if llm:
            worded = [one.worded_by == llm_model for one in project.codebook.values()]
            say(f"{llm_model} worded {sum(worded):,} of the {len(worded):,} themes.")
        if project.rating_scale:
            say(str(project.rating_scale))
    notes.print(f"Next: entailgraph show {output}")


def _preview(inputs: list[Path], options: dict[str, Any]) -> None:
    sources, rows = entailgraph.preview(inputs, **options)
    for source in sources:
        choices = "".join(f"\n  {role}: {choice}" for role, choice in source.choices.items())
        say(f"{source.name}: {len(source.interactions):,} rows{choices}")
    readable = [row for row in rows if not row.skipped]
    languages = Counter(row.language for row in readable).most_common()
    say(f"To read: {len(readable):,} ({', '.join(f'{n:,} {code}' for code, n in languages)})")
    for reason, count in Counter(row.skipped for row in rows if row.skipped).most_common():
        say(f"To skip: {count:,} {reason}")
    if dates := sorted(row.date for row in readable if row.date):
        say(f"Dates: {dates[0]} to {dates[-1]}")
    asked = Counter(
        question for row in rows for question in dict.fromkeys(q for _, q in row.questions)
    )
    for question, count in asked.items():
        say(f"Question: {one_line(question) or '(none)'} ({count:,} filled in)")
    if columns := dict.fromkeys(name for row in rows for name in row.columns):
        say(f"Columns kept: {', '.join(columns)}")
    for row in readable[:5]:
        say(f"  [{row.id}] {clipped(row.text, 200)}")
