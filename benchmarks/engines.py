"""The explainable engines' figures in docs/benchmarks.md.

python benchmarks/engines.py DATA [rte] [three-way] [align] [unrelated] [beetle] [neural]

Without names, all parts but `neural` run. Trained engines are cross-validated in five folds.
"""

import sys
from pathlib import Path

import numpy as np

from entailgraph import Pair
from entailgraph.engines.evaluation.pair_formats import read_any_pairs
from entailgraph.engines.evaluation.pairs import evaluate_pairs
from entailgraph.engines.explainable.settings import Decision
from entailgraph.engines.registry import load_engine
from entailgraph.engines.training.labels import as_scored

FOLDS = 5
MULTILINGUAL = ["edit", "tree-edit", "phenomena", "classifier"]
ENGLISH = [*MULTILINGUAL, "transform"]

data = Path(sys.argv[1])


def two_way(language, engines):
    gold = [data / "rte3" / f"{language}.xml"]
    for one in evaluate_pairs(gold, engines, folds=FOLDS, lang=language):
        low, high = one.accuracy_interval
        print(f"RTE-3 {language} {one.engine}: {one.accuracy:.3f} [{low:.3f}, {high:.3f}]")
        fired(one)


def fired(scores):
    if part := scores.phenomena.get("any"):
        print(f"  fires on {part.pairs}: {part.accuracy:.3f}, base engine {part.base_accuracy:.3f}")


def rte():
    for language, engines in (("en", ENGLISH), ("de", MULTILINGUAL), ("it", MULTILINGUAL)):
        two_way(language, engines)


def three_way():
    for name in ("rte/rte3_dev_3way_derived.xml", "rte/rte5_dev.xml", "sick/SICK_trial.txt"):
        (align,) = evaluate_pairs([data / name], ["align"], lang="en")
        found = align.answered
        print(f"{name} align: precision {found.precision:.3f}, recall {found.recall:.3f}")
        fired(*evaluate_pairs([data / name], ["phenomena"], folds=FOLDS, lang="en"))


def align():
    """Each set at the loosest threshold that gives the other sets a mean precision of .80."""
    limits = np.arange(0.5, 3.01, 0.25)
    engine = load_engine("align").changed(decision=Decision(thresholds=(limits[-1],)))
    curves = {}
    for name in ("rte1_dev", "rte2_dev", "rte3_dev_3way_derived", "rte5_dev"):
        rows = read_any_pairs(data / "rte" / f"{name}.xml", labelled=True)
        judgments = engine.judge([Pair(row.text, row.hypothesis) for row in rows])
        gold = np.array([row.label for row in rows])
        given = np.array([as_scored(one.label, set(gold)) for one in judgments])
        costs = np.array([one.evidence.get("cost", 0) for one in judgments])
        answered = (given != "unknown") & (costs <= limits[:, None])
        right = (answered & (given == gold)).sum(1)
        curves[name] = np.array([right / answered.sum(1), right / (gold != "unknown").sum()]).T
    for name, curve in curves.items():
        others = np.mean([one for other, one in curves.items() if other != name], 0)
        at = np.flatnonzero(others[:, 0] >= 0.8).max(initial=0)
        print(f"{name} at {limits[at]}: precision and recall {curve[at].round(3)}")
    for limit, row in zip(limits, np.stack(list(curves.values()), 1), strict=True):
        print(f"at {limit:.2f}:", *row.round(3), "mean", row.mean(0).round(3))


def unrelated():
    """Each hypothesis against a text from another task's part of the file."""
    rows = read_any_pairs(data / "rte3" / "en.xml", labelled=True)
    pairs = [Pair(row.text, row.hypothesis) for row in rows]
    crossed = [Pair(a.text, b.hypothesis) for a, b in zip(rows[:400], rows[400:], strict=True)]
    for name in (*ENGLISH, "align"):
        engine = load_engine(name)
        trained = engine.fit(pairs, [row.label for row in rows])
        counts = [sum(j.label == "entailment" for j in e.judge(crossed)) for e in (engine, trained)]
        print(
            f"{name}: of {len(crossed)} unrelated pairs, entailed untrained and trained: {counts}"
        )


def beetle():
    gold = [data / "student" / "beetle_train.jsonl"]
    (one,) = evaluate_pairs(gold, ["classifier"], folds=FOLDS, lang="en")
    low, high = one.macro_f_interval
    print(f"Beetle classifier: macro F1 {one.macro_f:.3f} [{low:.3f}, {high:.3f}]")
    print("  ", {label: round(scores.f, 3) for label, scores in one.labels.items()})


def neural():
    two_way("en", ["neural", "classifier+neural"])


PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (rte, three_way, align, unrelated, beetle, neural)
}
for chosen in sys.argv[2:] or list(PARTS)[:-1]:
    PARTS[chosen]()
