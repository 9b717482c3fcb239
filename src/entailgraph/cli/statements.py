"""The two halves of `build` on their own: `split` and `link`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

import entailgraph
from entailgraph import Fragment, InputError, Reading
from entailgraph.cli.options import (
    AsJson,
    IdColumn,
    Language,
    LinkingEngine,
    Llm,
    LlmModel,
    TextColumn,
    TopicColumn,
)
from entailgraph.cli.terminal import print_json_lines, say
from entailgraph.report.text import one_line
from entailgraph.sources.items import read_statements
from entailgraph.sources.reader import read_sources

app = Typer()


@app.command()
def split(
    text: Annotated[str | None, Argument(help="A text to split.")] = None,
    file: Annotated[Path | None, Option(help="A file of interactions instead.")] = None,
    column: TextColumn = None,
    id: IdColumn = None,
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    """Split texts into fragments, and list the statements that each makes."""
    if text is not None and file is None:
        items = [("1", text)]
    elif file is not None and text is None:
        reading = Reading.from_options(
            text=column, id=id, lang=lang, reads_dates=False, is_feedback=False
        )
        rows = [row for source in read_sources(file, reading) for row in source.interactions]
        items = [(row.id or str(number), row.text) for number, row in enumerate(rows, 1)]
    else:
        raise InputError("Give either a text or --file.")
    found = zip(items, entailgraph.split([text for _, text in items], lang=lang), strict=True)
    if as_json:
        print_json_lines(
            {"id": key, "fragments": list(map(_record, some))} for (key, _), some in found
        )
        return
    for (key, whole), fragments in found:
        if file is not None:
            say(f"[{key}] {one_line(whole)}", "dim")
        for fragment in fragments:
            say(f"{fragment.text}  ({fragment.kind})", "bold")
            for statement in fragment.statements[1:]:
                say(f"  → {statement.text}")
        if not fragments:
            say("(no statement)")


def _record(fragment: Fragment) -> dict[str, Any]:
    return {
        "spans": fragment.spans,
        "modifiers": [{"spans": spans} for spans in fragment.modifiers],
        "statements": [statement.text for statement in fragment.statements],
        "kind": fragment.kind,
    }


@app.command()
def link(
    file: Annotated[Path, Argument(help="A table of statements: id, text and optionally topic.")],
    engine: LinkingEngine = None,
    llm: Llm = None,
    llm_model: LlmModel = None,
    column: TextColumn = None,
    id: IdColumn = None,
    topic: TopicColumn = None,
    lang: Language = None,
    exact: Annotated[bool, Option("--exact", help="Optimise exactly; for small topics.")] = False,
    all_pairs: Annotated[bool, Option("--all-pairs", help="Judge every pair of a topic.")] = False,
    as_json: AsJson = False,
) -> None:
    """List every entailed ordered pair among ready-made statements."""
    rows = read_statements(file, text=column, id=id, topic=topic)
    found = entailgraph.link(
        [(row.id, row.text, row.topic) for row in rows],
        engine=engine,
        lang=lang,
        optimiser="exact" if exact else "greedy",
        all_pairs=all_pairs,
        llm=llm,
        llm_model=llm_model,
    )
    if as_json:
        print_json_lines(map(asdict, found))
        return
    texts = {row.id: one_line(row.text) for row in rows}
    for one in found:
        say(f"{one.confidence:.2f}  {texts[one.source]}  →  {texts[one.target]}")
