"""Do the statements that `split` derives by dropping modifiers follow from their fragment?

python benchmarks/soundness.py DATA [--list]

The strict neural engine judges a sample in each language, and --list prints those it doubts. On
MED's downward non-entailments, the hypothesis must never be derived from the text.
"""

import csv
import json
import random
import sys
from pathlib import Path

import entailgraph
from entailgraph.language.splitter import split_texts
from entailgraph.language.tables import TABLES
from entailgraph.runtime.texts import canonical

SAMPLE = 150

data = Path(sys.argv[1])


def texts_in(language):
    if language == "de":
        emails = data / "omq" / "emails.jsonl"
        _, rows = entailgraph.preview(emails, text="text", lang="de", clean=False)
        return [row.text for row in rows[:150]]
    lines = (data / "excitement" / language / "interactions.jsonl").read_text().splitlines()
    return [json.loads(line)["text"] for line in lines]


for language in TABLES:
    found = entailgraph.split(texts_in(language), lang=language)
    derived = sorted({(f.text, s.text) for some in found for f in some for s in f.statements[1:]})
    pairs = random.Random(0).sample(derived, min(SAMPLE, len(derived)))
    judgments = entailgraph.check_pairs(pairs, lang=language)
    doubted = [pair for pair, j in zip(pairs, judgments, strict=True) if j.label != "entailment"]
    print(f"{language}: {1 - len(doubted) / len(pairs):.1%} of {len(pairs)} follow")
    for text, statement in doubted if "--list" in sys.argv else ():
        print(f"    {text}  =>  {statement}")

with next((data / "monotonicity").glob("*.tsv")).open(encoding="utf-8", newline="") as file:
    rows = [row for row in csv.DictReader(file, delimiter="\t") if "downward" in row["genre"]]
fragments = split_texts([row["sentence1"] for row in rows], TABLES["en"])
reached = [
    row
    for row, some in zip(rows, fragments, strict=True)
    if canonical(row["sentence2"]) in {canonical(s.text) for f in some for s in f.statements[1:]}
]
wrong = [row for row in reached if row["gold_label"] != "entailment"]
traps = sum(row["gold_label"] != "entailment" for row in rows)
print(f"MED downward: {len(wrong)} of {traps} non-entailments are derived")
for row in wrong if "--list" in sys.argv else ():
    print(f"    {row['sentence1']}  =>  {row['sentence2']}")
