"""`evaluate` for graphs, fragments and modifiers."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from entailgraph.cli.options import AsJson, Language, LinkingEngine, Llm, LlmModel
from entailgraph.cli.terminal import print_json_lines, say
from entailgraph.errors import InputError

kinds = Typer()

_Gold = Annotated[Path, Argument(help="EXCITEMENT's JSON Lines or XML, or a folder of either.")]


@kinds.command()
def graphs(
    gold: _Gold,
    engine: LinkingEngine = None,
    llm: Llm = None,
    llm_model: LlmModel = None,
    lang: Language = None,
    exact: Annotated[bool, Option("--exact", help="Use the exact optimiser.")] = False,
    all_pairs: Annotated[bool, Option("--all-pairs", help="Skip the candidate search.")] = False,
    folds: Annotated[
        int | None, Option(min=2, help="Train on the other topics first, in this many folds.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Edge precision, recall and F1 between fragments, for each topic and their mean."""
    from entailgraph.engines.evaluation.scores import Scores
    from entailgraph.engines.registry import with_engines
    from entailgraph.graph.evaluation.edges import score_graphs, score_trained
    from entailgraph.graph.evaluation.gold import read_graphs

    topics = read_graphs(gold)
    if folds and llm:
        raise InputError("The engine llm cannot be trained. Leave out --folds.")
    if folds:
        scores = score_trained(topics, engine or "feedback", lang, folds)
    else:
        job = partial(score_graphs, topics, language=lang, all_pairs=all_pairs)
        job = partial(job, optimiser="exact" if exact else "greedy")
        scores = with_engines(job, [engine], "feedback", llm, llm_model)
    for name, score in {**scores, "mean": Scores.mean(list(scores.values()))}.items():
        if as_json:
            print_json_lines([{"topic": name, **vars(score)}])
        else:
            say(f"{name:<16} {score}")


@kinds.command()
def fragments(gold: _Gold, lang: Language = None, as_json: AsJson = False) -> None:
    """Fragment precision, recall and F1 by token: for all fragments, and without praise."""
    _print_spans(gold, lang, "fragments", as_json)


@kinds.command()
def modifiers(gold: _Gold, lang: Language = None, as_json: AsJson = False) -> None:
    """Modifier precision, recall and F1 by token, inside the gold fragments."""
    _print_spans(gold, lang, "modifiers", as_json)


def _print_spans(gold: Path, lang: str | None, kind: str, as_json: bool) -> None:
    from entailgraph.graph.evaluation.gold import read_annotated
    from entailgraph.graph.evaluation.spans import score_spans

    for name, score in score_spans(read_annotated(gold), lang).items():
        if name.startswith(kind) and as_json:
            print_json_lines([{"measure": name, **vars(score)}])
        elif name.startswith(kind):
            say(f"{name:<26} {score}")
