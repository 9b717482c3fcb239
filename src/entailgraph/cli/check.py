"""The commands on pairs: `check`, `train` and `analyse`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from entailgraph.api import checking
from entailgraph.cli.options import ENGINE_HELP, AsJson, Force, IdColumn, Language, Llm, LlmModel
from entailgraph.cli.terminal import notes, print_json_lines, say
from entailgraph.engines.evaluation.pair_formats import read_any_pairs
from entailgraph.engines.explanation import explain
from entailgraph.errors import InputError
from entailgraph.language.parsing import reusing

app = Typer()

SavedAnalysis = Annotated[Path | None, Option("--analysis", help="A file that `analyse` wrote.")]

_FORMATS = "or RTE XML, SICK, MED or student answers"


@app.command()
def check(
    text: Annotated[str | None, Argument()] = None,
    hypothesis: Annotated[str | None, Argument()] = None,
    pairs: Annotated[
        Path | None, Option(help=f"A table with text and hypothesis instead, {_FORMATS}.")
    ] = None,
    engine: Annotated[
        str | None, Option(help=f"{ENGINE_HELP} Default: neural, or llm with --llm.")
    ] = None,
    llm: Llm = None,
    llm_model: LlmModel = None,
    with_evidence: Annotated[bool, Option("--explain", help="Print the evidence.")] = False,
    analysis: SavedAnalysis = None,
    id: IdColumn = None,
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    """Does the text entail the hypothesis? Prints entailment, contradiction or unknown."""
    if (pairs is None) == (text is None) or (text is None) != (hypothesis is None):
        raise InputError("Give either a text and a hypothesis, or --pairs.")
    rows = read_any_pairs(pairs or [(text, hypothesis)], id=id)
    sides = [(row.text, row.hypothesis) for row in rows]
    with reusing(analysis):
        judgments = checking.check_pairs(
            sides, engine=engine, lang=lang, llm=llm, llm_model=llm_model
        )
    found = zip(rows, judgments, strict=True)
    if as_json:
        print_json_lines(
            {"id": row.id, "label": j.label, "confidence": j.confidence, "evidence": j.evidence}
            for row, j in found
        )
        return
    for row, judgment in found:
        say(f"{row.id}  " * bool(pairs) + f"{judgment.label}  {judgment.confidence:.2f}")
        for line in explain(judgment.evidence) if with_evidence else ():
            say(f"  {line}")


@app.command()
def train(
    pairs: Annotated[
        Path, Argument(help=f"A table with text, hypothesis, label and maybe topic, {_FORMATS}.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The folder to write.")],
    engine: Annotated[str, Option(help="An engine's name, or a TOML file.")] = "feedback",
    analysis: SavedAnalysis = None,
    lang: Language = None,
    force: Force = False,
) -> None:
    """Train an engine on your own labelled pairs."""
    with reusing(analysis):
        say(str(checking.train(pairs, output, engine=engine, lang=lang, force=force)))
    notes.print(f"Wrote {output}. Use it with --engine {output}")


@app.command()
def analyse(
    pairs: Annotated[Path, Argument(help=f"A table with text and hypothesis, {_FORMATS}.")],
    output: Annotated[Path, Option("--output", "-o", help="The JSON Lines file to write.")],
    engine: Annotated[str, Option(help="A TOML file that names another pipeline.")] = "edit",
    lang: Language = None,
    force: Force = False,
) -> None:
    """Parse pairs once, so that later runs of the explainable engines need not."""
    count = checking.analyse(pairs, output, engine=engine, lang=lang, force=force)
    notes.print(f"Wrote {count:,} analysed texts to {output}. Use it with --analysis {output}")
