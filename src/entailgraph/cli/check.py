"""The commands on pairs: `check` and `train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import entailgraph
from entailgraph.cli.options import AsJson, EngineName, IdColumn, Language
from entailgraph.cli.terminal import notes, print_json_lines, say
from entailgraph.sources.items import read_pairs

app = Typer()


@app.command()
def check(
    text: Annotated[str | None, Argument()] = None,
    hypothesis: Annotated[str | None, Argument()] = None,
    pairs: Annotated[Path | None, Option(help="A table with text and hypothesis instead.")] = None,
    engine: EngineName = "neural",
    id: IdColumn = None,
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    """Does the text entail the hypothesis? Prints entailment, contradiction or unknown."""
    if (pairs is None) == (text is None) or (text is None) != (hypothesis is None):
        raise entailgraph.InputError("Give either a text and a hypothesis, or --pairs.")
    rows = read_pairs(pairs or [(text, hypothesis)], id=id)
    sides = [(row.text, row.hypothesis) for row in rows]
    found = zip(rows, entailgraph.check_pairs(sides, engine=engine, lang=lang), strict=True)
    if as_json:
        print_json_lines(
            {"id": row.id, "label": j.label, "confidence": j.confidence, "evidence": j.evidence}
            for row, j in found
        )
        return
    for row, judgment in found:
        say(f"{row.id}  " * bool(pairs) + f"{judgment.label}  {judgment.confidence:.2f}")


@app.command()
def train(
    pairs: Annotated[Path, Argument(help="A table: text, hypothesis, label, optionally topic.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder to write.")],
    engine: Annotated[str, Option(help="The engine to adapt: feedback or neural.")] = "feedback",
    lang: Language = None,
) -> None:
    """Adapt an engine to your own labelled pairs."""
    say(str(entailgraph.train(pairs, output, engine=engine, lang=lang)))
    notes.print(f"Wrote {output}. Use it with --engine {output}")
