"""The figures of docs/engines.md.

python benchmarks/engines.py DATA [rte] [three-way] [unrelated] [beetle] [neural]

Without names, all parts but `neural` run. Trained engines are cross-validated in five folds.
"""

import sys
from pathlib import Path

from entailgraph import Pair
from entailgraph.engines.registry import load_engine
from entailgraph.evaluation.pair_formats import read_any_pairs
from entailgraph.evaluation.pairs import evaluate_pairs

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
    part.__name__.replace("_", "-"): part for part in (rte, three_way, unrelated, beetle, neural)
}
for chosen in sys.argv[2:] or list(PARTS)[:-1]:
    PARTS[chosen]()
