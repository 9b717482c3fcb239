"""`evaluate pairs`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from entailgraph.cli.check import SavedAnalysis
from entailgraph.cli.options import AsJson, Language, Llm, LlmModel
from entailgraph.cli.terminal import print_json_lines, say
from entailgraph.language.parsing import reusing

if TYPE_CHECKING:
    from entailgraph.engines.evaluation.pair_scores import LabelScores, PairScores

kinds = Typer()


@kinds.command()
def pairs(
    gold: Annotated[
        list[Path], Argument(help="RTE XML, SICK, MED, student answers, or tables of pairs.")
    ],
    engines: Annotated[
        list[str] | None, Option("--engine", help="Repeat it to compare engines. Default: neural.")
    ] = None,
    llm: Llm = None,
    llm_model: LlmModel = None,
    train: Annotated[list[Path] | None, Option(help="Train on these pairs first.")] = None,
    folds: Annotated[int | None, Option(min=2, help="Cross-validate in this many folds.")] = None,
    beta: Annotated[float, Option(help="How much more recall counts than precision in F.")] = 1.0,
    hypothesis: Annotated[
        str | None, Option(help="One hypothesis, against a table of texts and labels.")
    ] = None,
    analysis: SavedAnalysis = None,
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    """Accuracy, precision, recall, F and confusions of engines on labelled pairs."""
    from entailgraph.engines.evaluation.pairs import evaluate_pairs
    from entailgraph.engines.registry import with_engines

    job = partial(
        evaluate_pairs,
        training=train or (),
        folds=folds,
        beta=beta,
        lang=lang,
        hypothesis=hypothesis,
    )
    with reusing(analysis):
        found = with_engines(
            lambda *some: job(gold, some), engines or [None], "neural", llm, llm_model
        )
    if as_json:
        print_json_lines(map(asdict, found))
        return
    for table in (_side_by_side(found), *(table for one in found for table in _details(one))):
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        say("".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in table))


def _side_by_side(found: Sequence["PairScores"]) -> list[list[str]]:
    def figure(value: float | None, interval: tuple[float, float] | None = None) -> str:
        bounds = " [{:.3f}, {:.3f}]".format(*interval) if interval else ""
        return "" if value is None else f"{value:.3f}{bounds}"

    columns = [
        {
            f"{one.pairs:,} pairs": one.engine,
            "accuracy [95%]": figure(one.accuracy, one.accuracy_interval),
            "two-way accuracy": figure(one.two_way_accuracy if one.three_way_accuracy else None),
            f"macro F{one.beta:g} [95%]": figure(one.macro_f, one.macro_f_interval),
            "average precision": figure(one.average_precision),
            "  mean by hypothesis": figure(one.mean_average_precision),
        }
        for one in found
    ]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    tasks = [
        [f"{task} ({part.pairs})", *(figure(one.tasks[task].accuracy) for one in found)]
        for task, part in found[0].tasks.items()
    ]
    return [row for row in (*rows, *tasks) if any(row[1:])]


def _details(scores: "PairScores") -> Iterator[list[list[str]]]:
    def measures(one: "LabelScores") -> list[str]:
        return [f"{value:.3f}" for value in (one.precision, one.recall, one.f)]

    given = (f"as {name}" for name in scores.labels)
    rows = [[scores.engine, "precision", "recall", f"F{scores.beta:g}", *given]]
    for name, one in scores.labels.items():
        rows.append([name, *measures(one), *map(str, scores.confusion[name].values())])
    if scores.answered:
        rows.append(["not unknown", *measures(scores.answered), *[""] * len(scores.labels)])
    yield rows
    if scores.phenomena:
        fired = [
            [name, str(part.pairs), f"{part.accuracy:.3f}", f"{part.base_accuracy:.3f}"]
            for name, part in scores.phenomena.items()
        ]
        yield [["phenomenon", "pairs", "accuracy", "base engine"], *fired]
