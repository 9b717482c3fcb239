"""Match's accuracy on German e-mails (OMQ, ten folds) and on BANKING77 with ten examples an intent.

    python benchmarks/match.py DATA [omq] [banking77] [--descriptions] [--engine E] [--sample N]

DATA holds omq/{emails,categories}.jsonl and banking77/{train,train_10shot}.csv. BANKING77 is scored
on 20 rows an intent from the rest of its training split. `--sample` scores fewer messages.
The messages that should match nothing come from questions/nlupp_hotels_dev.jsonl.
"""

import argparse
import csv
import json
import random
from pathlib import Path

import numpy as np

from entailgraph.matching.matcher import Matcher
from entailgraph.runtime.executor import Executor

FOLDS = 10
OFF_TOPIC = "questions/nlupp_hotels_dev.jsonl"


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def omq(data):
    """Yields issues, examples and held-out (text, issues), for each fold."""
    issues = [(one["id"], one["text"]) for one in json_lines(data / "omq/categories.jsonl")]
    mails = [(one["text"], one["categories"]) for one in json_lines(data / "omq/emails.jsonl")]
    random.Random(0).shuffle(mails)
    for fold in range(FOLDS):
        yield issues, [m for at, m in enumerate(mails) if at % FOLDS != fold], mails[fold::FOLDS]


def banking77(data):
    def rows(name):
        with (data / "banking77" / name).open(encoding="utf-8", newline="") as file:
            return [(row["text"], [row["category"]]) for row in csv.DictReader(file)]

    examples, rest = rows("train_10shot.csv"), rows("train.csv")
    seen = {" ".join(text.lower().split()) for text, _ in examples}
    rest = [row for row in rest if " ".join(row[0].lower().split()) not in seen]
    random.Random(0).shuffle(rest)
    names = sorted({name for _, (name,) in examples})
    held_out = [row for name in names for row in [r for r in rest if r[1] == [name]][:20]]
    random.Random(0).shuffle(held_out)
    yield [(name, name.replace("_", " ").lower()) for name in names], examples, held_out


def measure(splits, lang, *, engine, descriptions=False, sample=None, folds=None, executor=None):
    executor, splits = executor or Executor(), list(splits)[:folds]
    gold, found = [], []
    if descriptions:
        splits = [(splits[0][0], None, [row for split in splits for row in split[2]])]
    for issues, examples, held_out in splits:
        held_out = held_out[: sample // len(splits)] if sample else held_out
        texts = [text for text, _ in held_out]
        matcher = Matcher.learn(issues, examples, engine=engine, lang=lang, executor=executor)
        found += matcher.match_all(texts, lang=lang, always=True, executor=executor)
        gold += [set(names) for _, names in held_out]
    shown = [[m.issue for m in one.matches] for one in found]
    rankings = {
        "match run": [r * one.is_known for r, one in zip(shown, found, strict=True)],
        "match run --always": shown,
    }
    for name, ranked in rankings.items():
        top = [
            np.mean([bool(g & {*r[:n]}) for r, g in zip(ranked, gold, strict=True)]) for n in (1, 3)
        ]
        print(f"  {name:22} top-1 {top[0]:.3f}  top-3 {top[1]:.3f}")
    scores = np.array([one.matches[0].score for one in found])
    is_right = np.array([r[0] in g for r, g in zip(shown, gold, strict=True)])
    bins = (scores * 10).astype(int).clip(max=9)
    error = sum(abs((scores - is_right)[bins == b].sum()) for b in range(10)) / len(gold)
    print(f"  {len(gold)} messages; calibration error of the first score {error:.3f}")
    return matcher


def off_topic(matcher, data, executor=None):
    """Questions to a hotel are about none of a bank's issues, or nearly none."""
    texts = [one["text"] for one in json_lines(data / OFF_TOPIC)][:200]
    found = matcher.match_all(texts, lang="en", executor=executor)
    share = np.mean([not one.matches for one in found])
    print(f'  "no known issue" for {share:.2f} of {len(texts)} messages to a hotel')


def two_problems(matcher, held_out, executor=None):
    """Two held-out messages about different issues, sent as one."""
    both = [(a, b) for a, b in zip(held_out[:100], held_out[100:], strict=False) if a[1] != b[1]]
    texts = [f"{a[0].rstrip('.?')}. {b[0]}" for a, b in both]
    found = matcher.match_all(texts, lang="en", executor=executor)
    share = np.mean(
        [
            {*a[1], *b[1]} <= {match.issue for match in one.matches}
            for (a, b), one in zip(both, found, strict=True)
        ]
    )
    print(f"  both issues suggested for {share:.2f} of {len(both)} joined messages")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", default=["omq", "banking77"])
    parser.add_argument("--descriptions", action="store_true", help="learn from no examples")
    parser.add_argument("--engine", default="none")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--folds", type=int, help="score only the first few")
    options = vars(parser.parse_args())
    data = options.pop("data")
    for name in options.pop("sets"):
        print(name)
        if name == "omq":
            measure(omq(data), "de", **options)
        else:
            (split,) = banking77(data)
            matcher = measure([split], "en", **options)
            off_topic(matcher, data)
            two_problems(matcher, split[2])


if __name__ == "__main__":
    main()
