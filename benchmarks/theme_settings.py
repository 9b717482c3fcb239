"""Scores each coded set with the settings that are best on the other four."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from coded import CodedSet

from entailgraph.project.rebuilding import corpus_of
from entailgraph.project.store import Store
from entailgraph.themes import scoring
from entailgraph.themes.builder import new_themes
from entailgraph.themes.nesting import nest


def weights(**changed):
    return {"themes.scoring.WEIGHTS": replace(scoring.WEIGHTS, **changed)}


SETTINGS = {
    "shipped": {},
    "stricter": weights(bias=scoring.WEIGHTS.bias - 0.4),
    "looser": weights(bias=scoring.WEIGHTS.bias + 0.4),
    "no rivalry": weights(rivalry=0.0),
    "no telling word": weights(telling_word=0.0, bias=0.0),
    "no sentence": {"language.sides.SENTENCE": 0.0},
    "no message": {"language.sides.MESSAGE": 0.0},
}


def scores(coded: CodedSet, store: Store, setting: dict) -> tuple[float, float]:
    """The build's own steps, up to the graph inside the themes, which changes no count."""
    with ExitStack() as stack:
        for name, value in setting.items():
            stack.enter_context(patch(f"entailgraph.{name}", value))
        scorer, contents = store.scorer(writes=True), store.finished
        corpus = corpus_of(contents, scorer)
        texts = {key: contents.interactions[key].text for key in corpus.by_interaction()}
        tallies, _ = nest(new_themes([], texts, corpus, scorer), corpus, scorer.executor)
    themes = [
        (t.theme.kind, {m.interaction for m in corpus.mentions_of(t.members)}) for t in tallies
    ]
    themes.sort(key=lambda theme: -len(theme[1]))
    return coded.pooled_f(themes), coded.single_f(themes)


def print_held_out(sets: list[CodedSet], folder: Path) -> None:
    stores = [Store(folder / f"{coded.name}.db", None) for coded in sets]
    table = {}
    for name, setting in SETTINGS.items():
        table[name] = [scores(*pair, setting) for pair in zip(sets, stores, strict=True)]
        print_row(name, table[name])

    def best_without(left_out: int) -> str:
        return max(table, key=lambda n: sum(map(sum, table[n])) - sum(table[n][left_out]))

    chosen = [best_without(at) for at in range(len(sets))]
    print_row("chosen on the others", [table[name][at] for at, name in enumerate(chosen)])
    print("Chosen:", ", ".join(chosen))


def print_row(name: str, pairs: list[tuple[float, float]]) -> None:
    means = tuple(map(fmean, zip(*pairs, strict=True)))
    print(f"{name:<22}", *(f"{a:.3f}/{b:.3f}" for a, b in (*pairs, means)), flush=True)
