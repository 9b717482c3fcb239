"""`link` on gold graphs, as shipped and with each set's settings chosen on the other sets.

python benchmarks/link.py DATA [--german FOLDER] [--keep FILE]
"""

import argparse
import itertools
import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean

from entailgraph.engines.feedback import FeedbackEngine
from entailgraph.engines.neural import NeuralEngine
from entailgraph.engines.windows import WindowScores
from entailgraph.graph import linking
from entailgraph.graph.evaluation.edges import score_graphs
from entailgraph.graph.evaluation.gold import read_graphs
from entailgraph.runtime.executor import Executor

CHOICES = {"estimate": (0.2, 0.33), "covered": (0, 0.8), "leeway": (0, 0.4)}
SHIFTS = (-0.25, 0, 0.25)


@dataclass(frozen=True)
class RememberingReader(NeuralEngine):
    """Reads a pair once, whatever the settings."""

    known: dict[str, dict[str, float]] = field(default_factory=dict)

    def read(self, pairs):
        keys = {pair: f"{pair.text}\n{pair.hypothesis}" for pair in pairs}
        fresh = super().read([pair for pair in pairs if keys[pair] not in self.known])
        self.known.update({keys[pair]: dict(one.scores) for pair, one in fresh.items()})
        return {
            pair: WindowScores(self.known[key], (0, len(pair.text))) for pair, key in keys.items()
        }


def main(given: argparse.Namespace) -> None:
    sets = {
        "English": (read_graphs(given.data / "excitement/en"), "en"),
        "reviews": (read_graphs(given.data / "coded/key_point_graphs.jsonl"), "en"),
        "Italian": (read_graphs(given.data / "excitement/it"), "it"),
    } | ({"German": (read_graphs(given.german), "de")} if given.german else {})
    shipped, executor = FeedbackEngine.from_folder(), Executor()
    known = json.loads(given.keep.read_bytes()) if given.keep and given.keep.exists() else {}
    reader = RememberingReader(shipped.reader.english, shipped.reader.multilingual, known)

    def measure(shift=0, leeway=linking.LEEWAY, **changes) -> dict[str, list[float]]:
        linking.LEEWAY = leeway
        weights = {s: w | changes | {"bias": w["bias"] + shift} for s, w in shipped.weights.items()}
        engine = replace(shipped, reader=reader, weights=weights)
        return {
            name: [one.f1 for one in score_graphs(gold, engine, lang, executor=executor).values()]
            for name, (gold, lang) in sets.items()
        }

    for name, scores in measure().items():
        print(f"{name:<8} shipped {fmean(scores):.3f}, topics", *(f"{f:.2f}" for f in scores))
    if given.keep:
        given.keep.write_text(json.dumps(known))
    grid = [
        dict(zip((*CHOICES, "shift"), values, strict=True))
        for values in itertools.product(*CHOICES.values(), SHIFTS)
    ]
    tried = [(settings, {n: fmean(f) for n, f in measure(**settings).items()}) for settings in grid]
    for name in sets:
        settings, means = max(tried, key=lambda one: sum(one[1].values()) - one[1][name])
        print(f"{name:<8} chosen on the others {means[name]:.3f}", settings)
    print("best on all", *max(tried, key=lambda one: sum(one[1].values())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--german", type=Path, help="gold graphs in German")
    parser.add_argument("--keep", type=Path, help="a file to keep the NLI model's scores in")
    main(parser.parse_args())
