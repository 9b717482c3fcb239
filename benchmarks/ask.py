"""How well Ask tells a question's relations, on MIT Movie and on NLU++ hotels (ten folds).

    python benchmarks/ask.py DATA [movie] [hotels] [--engine E] [--train N] [--folds N]

DATA holds questions/mit_movie_eng_{train,valid}.txt and questions/nlupp_hotels_dev.jsonl.
`--train` learns from fewer movie questions, and `--folds` scores fewer of the hotel folds.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from entailgraph.engines.evaluation.scores import Scores
from entailgraph.questions.asker import Asker
from entailgraph.runtime.executor import Executor


def movie(data, most=None):
    """A question's relations are its slot types."""

    def read(name):
        path = data / f"questions/mit_movie_eng_{name}.txt"
        for line in path.read_text(encoding="utf-8").splitlines():
            tagged = [word.rsplit(":", 1) for word in line.partition(" <=> ")[0].split()]
            slots = sorted({tag[2:] for _, tag in tagged if tag != "O"})
            yield " ".join(word for word, _ in tagged), slots

    yield list(read("train"))[:most], list(read("valid"))


def hotels(data, most=None):
    lines = (data / "questions/nlupp_hotels_dev.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [(one["fold"], one["text"], one.get("intents", [])) for one in map(json.loads, lines)]
    for fold in sorted({row[0] for row in rows})[:most]:
        yield [r[1:] for r in rows if r[0] != fold], [r[1:] for r in rows if r[0] == fold]


def outcome(found, gold):
    if found == gold:
        return "all right"
    if not found:
        return "none found"
    return "some" if found < gold else "mixed" if found & gold else "only wrong"


def measure(splits, *, engine, executor=None):
    executor, pairs = executor or Executor(), []
    for labelled, held_out in splits:
        asker = Asker.learn(labelled, engine=engine, lang="en", executor=executor)
        found = asker.relations([text for text, _ in held_out], lang="en", executor=executor)
        pairs += [(set(names), set(row[1])) for names, row in zip(found, held_out, strict=True)]
    sides = ({(at, name) for at, both in enumerate(pairs) for name in both[s]} for s in (0, 1))
    print(f"  {len(pairs)} questions; micro {Scores.of(*sides)}")
    outcomes = Counter(outcome(*both) for both in pairs)
    print("  " + ", ".join(f"{name} {n / len(pairs):.1%}" for name, n in outcomes.most_common()))
    return asker


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", default=["movie", "hotels"])
    parser.add_argument("--engine", default="neural")
    parser.add_argument("--train", type=int)
    parser.add_argument("--folds", type=int)
    options = parser.parse_args()
    splits = {
        "movie": movie(options.data, options.train),
        "hotels": hotels(options.data, options.folds),
    }
    for name in options.sets:
        print(name)
        measure(splits[name], engine=options.engine)


if __name__ == "__main__":
    main()
