"""A language model beside the default, on the same small samples: pairs, themes and review.

python benchmarks/llm.py DATA --llm URL --llm-model NAME [--parts pairs themes review]

scripts/serve_smollm.py starts a server, and prints those two options.
"""

import argparse
import random
import shutil
import tempfile
import time
from pathlib import Path

from coded import CodedSet
from themes import codebook_f, coded_nodes, themes_of

import entailgraph
from entailgraph import Project
from entailgraph.graph.evaluation.edges import labelled_pairs
from entailgraph.graph.evaluation.gold import read_graphs


def pairs(given: argparse.Namespace, llm: dict[str, str], folder: Path) -> None:
    """As many edges as non-edges of the English gold graphs."""
    topics = read_graphs(given.data / "excitement" / "en" / "graphs.jsonl")
    rows = [row for topic in topics for row in labelled_pairs(topic)]
    chosen = [
        row
        for label in ("entailment", "unknown")
        for row in random.Random(0).sample([r for r in rows if r.label == label], given.pairs // 2)
    ]
    for engine in ("neural", "feedback", "llm"):
        named = llm if engine == "llm" else {}
        sides = [(row.text, row.hypothesis) for row in chosen]
        found = entailgraph.check_pairs(sides, engine=engine, lang="en", **named)
        said = [one.label == "entailment" for one in found]
        right = sum(s == (row.label == "entailment") for s, row in zip(said, chosen, strict=True))
        print(f"{engine}: {right} of {len(chosen)} right, {sum(said)} called entailment")


def themes(given: argparse.Namespace, llm: dict[str, str], folder: Path) -> None:
    coded = sample(given)
    for name, named in (("default", {}), ("llm", llm)):
        with entailgraph.build(coded.rows, folder / f"{name}.db", **named) as project:
            found, book = themes_of(project), project.codebook.values()
            print(
                f"{name}: pooled F {coded.pooled_f(found):.3f}, single F"
                f" {coded.single_f(found):.3f}, {len(found)} themes. The model's:",
                [theme.statement for theme in book if theme.worded_by],
            )


def review(given: argparse.Namespace, llm: dict[str, str], folder: Path) -> None:
    """The same rows are answered by the model, and by people's codes. F is on the other rows."""
    coded, path = sample(given), folder / "codebook.db"
    entailgraph.build(coded.rows, path, codebook=coded.codebook).close()
    with Project.open(shutil.copy(path, folder / "reviewed.db")) as project:
        nodes, served = coded_nodes(project), frozenset(project.to_review(given.reviewed))

        def report(name: str) -> None:
            now = coded_nodes(project)
            counts = {code: (node.estimate or node).count for code, node in now.items()}
            own = codebook_f(project, coded, frozenset(project.interactions) - served)
            print(
                f"{name}: F {codebook_f(project, coded, served):.3f}, on the reviewed rows"
                f" {own:.3f}, count error {coded.count_error(counts):.2f}"
            )

        report("unreviewed")
        try:
            project.review_by_model(given.reviewed, **llm)
        except entailgraph.ModelError as error:
            print(error)
        report(f"{len(project.answers)} answers by the model")
        project.review({key: [c for c in nodes if key in coded.coded[c]] for key in served})
        report("people's codes")


def sample(given: argparse.Namespace) -> CodedSet:
    whole = CodedSet.read(given.data, given.set)
    chosen = random.Random(0).sample(whole.rows, given.rows)
    rows = [{"id": row["id"], "text": row["text"]} for row in chosen]
    coded = {code: ids & {row["id"] for row in rows} for code, ids in whole.coded.items()}
    return CodedSet(whole.name, rows, coded, whole.codebook)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (pairs, themes, review)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--llm", required=True)
    parser.add_argument("--llm-model", required=True)
    parser.add_argument("--parts", nargs="*", choices=parts, default=list(parts))
    parser.add_argument("--pairs", type=int, default=40)
    parser.add_argument("--set", default="apps")
    parser.add_argument("--rows", type=int, default=100, help="how many of the set's rows")
    parser.add_argument("--reviewed", type=int, default=30)
    parser.add_argument("--keep", type=Path, help="a folder to keep the projects in")
    arguments = parser.parse_args()
    endpoint = {"llm": arguments.llm, "llm_model": arguments.llm_model}
    with tempfile.TemporaryDirectory() as temporary:
        for part in arguments.parts:
            started = time.perf_counter()
            parts[part](arguments, endpoint, arguments.keep or Path(temporary))
            print(f"{part} took {time.perf_counter() - started:.0f} s", flush=True)
