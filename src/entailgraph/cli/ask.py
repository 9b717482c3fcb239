"""The `ask` commands: answer questions from an RDF database."""

import shutil
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.table import Table
from rich.text import Text
from typer import Argument, Option, Typer

from entailgraph.cli.match import Deciding, Encoder, OtherEngine, Output, read_texts
from entailgraph.cli.options import AsJson, Force, IdColumn, Language, TextColumn
from entailgraph.cli.terminal import notes, out, print_json_lines, say
from entailgraph.errors import InputError
from entailgraph.report.text import one_line

if TYPE_CHECKING:
    from entailgraph.questions.answers import Answer

app = Typer()
commands = Typer(no_args_is_help=True, help="Answer questions from an RDF database.")
app.add_typer(commands, name="ask")

_Folder = Annotated[
    Path, Argument(metavar="DIR", help="A domain, a folder that `ask learn` wrote, or: cinema.")
]


@commands.command()
def answer(
    folder: _Folder,
    question: str,
    today: Annotated[
        datetime | None, Option(formats=["%Y-%m-%d"], help="The day that 'tonight' counts from.")
    ] = None,
    engine: OtherEngine = None,
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    """Show the answer, the patterns that the question entails, and the query."""
    from entailgraph.questions.asker import Asker

    day = today.date() if today else None
    found = Asker.load(folder, engine=engine).answer(question, today=day, lang=lang)
    if as_json:
        print_json_lines([asdict(found)])
    else:
        _show(found)


@commands.command()
def relations(
    folder: _Folder,
    file: Annotated[Path, Argument(help="A table of questions.")],
    text: TextColumn = None,
    id: IdColumn = None,
    engine: OtherEngine = None,
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    """List the relations that each question expresses."""
    from entailgraph.questions.asker import Asker

    ids, texts = read_texts(file, text, id)
    found = zip(ids, Asker.load(folder, engine=engine).relations(texts, lang=lang), strict=True)
    if as_json:
        print_json_lines({"id": key, "relations": names} for key, names in found)
        return
    for key, names in found:
        say(f"{key}  {', '.join(names) or '(none)'}")


@commands.command()
def learn(
    questions: Annotated[Path, Argument(help="A table: text, relations.")],
    output: Output,
    domain: Annotated[Path | None, Option(help="The domain's folder, or: cinema.")] = None,
    engine: Deciding = "neural",
    encoder: Encoder = None,
    lang: Language = None,
    force: Force = False,
) -> None:
    """Find each relation's patterns in labelled questions, and train the decision."""
    from entailgraph.engines.ranking.folder import check_writable
    from entailgraph.questions.asker import Asker

    check_writable(output, "ask", force=force)
    asker = Asker.learn(questions, domain, engine=engine, lang=lang, encoder=encoder)
    asker.save(output, force=force)
    for name, entry in asker.decider.relations.items():
        say(f"{name}: {' | '.join(' … '.join(pattern) for pattern in entry.mined)}")
    notes.print(f"Wrote {output}: {len(asker.decider.relations)} relations.")


@commands.command()
def new(folder: Annotated[Path, Argument(metavar="DIR", help="The folder to create.")]) -> None:
    """Start a domain of your own from a copy of the cinema domain."""
    from entailgraph.questions.domain import FILE, SHIPPED

    if folder.exists():
        raise InputError(f"{folder} exists already. Name a new folder.")
    shutil.copytree(SHIPPED["cinema"], folder, copy_function=shutil.copyfile)
    notes.print(f"Wrote {folder}. Start with {folder / FILE}.")


def _show(found: "Answer") -> None:
    if found.rows:
        table = Table(box=None, pad_edge=False)
        for column in found.rows[0]:
            table.add_column(Text(column), overflow="fold")
        for row in found.rows:
            table.add_row(*(Text(one_line(cell)) for cell in row.values()))
        out.print(table)
    else:
        say("Nothing in the data fits." if found.query else "No answer.")
    for warning in found.warnings:
        say(warning, "yellow")
    if found.patterns:
        say("\nPatterns", "bold")
    for one in found.patterns:
        say(f"  {one.score:.2f}  {one.pattern}  ({one.relation}, {one.role})")
    for entity in found.entities:
        say(f"  [{entity.type}] {entity.text} = {entity.label}", "dim")
    if found.query:
        say("\nQuery", "bold")
        say(found.query)
