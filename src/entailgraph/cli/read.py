"""`read`: builds a knowledge base in which texts settle each other's ambiguities."""

from collections import Counter
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from entailgraph.cli.options import AsJson, Force, IdColumn, TextColumn
from entailgraph.cli.terminal import notes, print_json_lines, say
from entailgraph.report.text import one_line

if TYPE_CHECKING:
    from entailgraph.reading.reader import Outcome
    from entailgraph.reading.store import Sentence
    from entailgraph.reading.triples import Triple

app = Typer()

_LEAST_SHOWN = 0.05


@app.command()
def read(
    base: Annotated[
        Path, Option("--output", "-o", metavar="KB", help="The knowledge base, new or to add to.")
    ],
    files: Annotated[
        list[Path] | None, Argument(help="English texts. With none, KB is only shown or exported.")
    ] = None,
    collection: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="Documents to index, and to search for what stays open."),
    ] = None,
    budget: Annotated[int, Option(min=0, help="The most sentences to read from them.")] = 50,
    export: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Also write .json, .ttl, .svg or .dot.")
    ] = None,
    column: TextColumn = None,
    id: IdColumn = None,
    lang: Annotated[str | None, Option(help="en, to skip the check of the language.")] = None,
    top: Annotated[int, Option(min=0, help="How many sentences to show.")] = 20,
    as_json: AsJson = False,
    force: Force = False,
) -> None:
    """Read texts into triples, keeping each ambiguity until another text settles it."""
    from entailgraph.reading import exports
    from entailgraph.reading.reader import KnowledgeBase
    from entailgraph.reading.triples import triples

    for path in export or ():
        exports.check(path, base, force=force, sources=[*(files or ()), *(collection or ())])
    knowledge, outcome = KnowledgeBase(base), None
    if files or collection:
        outcome = knowledge.read(
            files, collection=collection, budget=budget, text=column, id=id, lang=lang
        )
    sentences = {sentence.id: sentence for sentence in knowledge.sentences()}
    for path in export or ():
        exports.write(list(sentences.values()), path)
        notes.print(f"Wrote {path}.")
    if as_json:
        print_json_lines(asdict(triple) for one in sentences.values() for triple in triples(one))
    else:
        touched = [*outcome.revised, *outcome.read, *outcome.looked_up] if outcome else []
        numbers = touched or list(sentences)
        for number in numbers[:top]:
            _show(sentences[number], triples(sentences[number]), sentences)
        if len(numbers) > top:
            notes.print(f"{len(numbers) - top:,} more sentences: see --top, --json or --export.")
    _summarise(base, list(sentences.values()), outcome)


def _show(sentence: "Sentence", found: list["Triple"], all: dict[int, "Sentence"]) -> None:
    say(f"[{sentence.id}] {one_line(sentence.text)}", "bold")
    for triple in found:
        if triple.status == "confirmed":
            by = ", ".join(f"[{number}]" for number in triple.settled_by)
            why = f"  settled by {by}" if by else "  settled early, at the bound" * triple.at_bound
            say(f"  {_worded(triple)}{why}", "green" if by else "")
    still_open = (t for t in found if t.status == "open" and t.probability >= _LEAST_SHOWN)
    for _, rivals in groupby(still_open, key=lambda triple: triple.choice):
        say("  open: " + " | ".join(f"{_worded(t)} {t.probability:.0%}" for t in rivals), "yellow")
    for number in sorted({n for t in found if t.status == "confirmed" for n in t.settled_by}):
        say(f"  [{number}] is: {one_line(all[number].text)}", "dim")
    count = sentence.graph.count()
    place = one_line(f"{sentence.source}, id {sentence.interaction}")
    say(f"  {count:,} reading{'s' * (count > 1)}; {place}\n", "dim")


def _worded(triple: "Triple") -> str:
    scope = f"[{triple.modality}] " * bool(triple.modality) + "not " * triple.negated
    return f"{scope}{triple.subject_name} -{triple.relation}-> {triple.object_name}"


def _summarise(base: Path, sentences: list["Sentence"], outcome: "Outcome | None") -> None:
    if outcome:
        counts = {
            "Sentences read": len(outcome.read),
            "known already": outcome.already_known,
            "found in the collection": len(outcome.looked_up),
            "earlier ones revised": len(outcome.revised),
        }
        first, *rest = counts.items()
        listed = (f"{name}: {count:,}" for name, count in (first, *(p for p in rest if p[1])))
        notes.print("; ".join(listed) + ".")
    choices = Counter[str]()
    for graph in (sentence.graph for sentence in sentences):
        for choice in graph.choices:
            reasons = {graph.pruned[o].reason for o in choice.options if o in graph.pruned}
            is_open = len(graph.live(choice)) > 1
            choices.update(open=is_open, settled=not is_open and "evidence" in reasons)
    notes.print(
        f"{base}: sentences: {len(sentences):,}; choices settled by other sentences:"
        f" {choices['settled']:,}; still open: {choices['open']:,}."
    )
