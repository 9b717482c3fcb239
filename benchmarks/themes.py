"""`build` against people's codes on five sets: themes, sides, codebooks and review.

python benchmarks/themes.py DATA [--sets NAME ...] [--keep FOLDER] [--choose] [--review]
"""

import argparse
import random
import shutil
import tempfile
import time
from pathlib import Path
from statistics import fmean

from coded import SETS, CodedSet
from theme_settings import print_held_out

import entailgraph
from entailgraph import Project

REVIEWED = 200


def themes_of(project: Project) -> list[tuple[str, set[str]]]:
    nodes = (project.graph.nodes[key] for key in project.graph.top)
    return [(node.kind, set(node.interactions)) for node in nodes]


def complaints_among(project: Project, ids: set[str]) -> float:
    """The share of these rows' fragments that the graph holds as complaints."""
    held = [(m, n.kind) for n in project.graph.nodes.values() for m in n.mentions]
    own = {mention for mention, _ in held if mention.interaction in ids}
    return len(own & {mention for mention, kind in held if kind == "complaint"}) / len(own)


def coded_nodes(project: Project) -> dict[str, entailgraph.Node]:
    return {node.code: node for node in project.graph.nodes.values() if node.code}


def codebook_f(project: Project, coded: CodedSet, without=frozenset()) -> float:
    counted = {code: set(n.interactions) - without for code, n in coded_nodes(project).items()}
    rest = {code: ids - without for code, ids in coded.coded.items()}
    return CodedSet(coded.name, coded.rows, rest, coded.codebook).codebook_f(counted)


def review(project: Project, coded: CodedSet) -> dict[str, float]:
    """People's codes stand in for a reviewer."""
    codes = list(coded_nodes(project))
    served = project.to_review(REVIEWED)
    answers = {key: [code for code in codes if key in coded.coded[code]] for key in served}
    project.review(dict(list(answers.items())[:-50]), apply=False)
    started = time.perf_counter()
    project.review(dict(list(answers.items())[-50:]))
    seconds = time.perf_counter() - started
    estimates = {code: node.estimate for code, node in coded_nodes(project).items()}
    truth = {code: len(coded.coded[code]) for code in codes}
    used = project.graph.rows.used
    return {
        "reviewed F": codebook_f(project, coded, frozenset(served)),
        "corrected error": coded.count_error({code: e.count for code, e in estimates.items()}),
        "ranges that hold": fmean(e.low <= truth[code] <= e.high for code, e in estimates.items()),
        "width over sample's": sum(e.high - e.low for e in estimates.values())
        / sum(sample_width(truth[code] / used, e.sample, used) for code, e in estimates.items()),
        "applying, s": seconds,
    }


def sample_width(share: float, size: int, rows: int) -> float:
    """Of a Wilson interval from the random rows alone, in rows."""
    spread = (share * (1 - share) / size + 0.96 / size**2) * (1 - size / rows)
    return rows * 2 * 1.96 * spread**0.5 / (1 + 3.84 / size)


def measure(coded: CodedSet, folder: Path, with_review: bool) -> dict[str, float]:
    rows = [{"id": row["id"], "text": row["text"]} for row in coded.rows]
    plain, with_codebook = folder / f"{coded.name}.db", folder / f"{coded.name}-codebook.db"
    started = time.perf_counter()
    with entailgraph.build(rows, plain) as project:
        figures = {
            "build, s": time.perf_counter() - started,
            "pooled F": coded.pooled_f(themes_of(project)),
            "single F": coded.single_f(themes_of(project)),
            "complaints in praise": complaints_among(project, coded.wholly_positive),
        }
    if with_review:
        # The copy keeps the parses. A codebook replaces the themes that were found.
        shutil.copy(plain, with_codebook)
        with entailgraph.build([], with_codebook, codebook=coded.codebook) as project:
            counts = {code: node.count for code, node in coded_nodes(project).items()}
            figures["codebook F"] = codebook_f(project, coded)
            figures["count error"] = coded.count_error(counts)
            figures |= review(project, coded)
    return figures


def print_members(path: Path) -> None:
    """The first 15 themes with ten members each, to be read."""
    with Project.open(path) as project:
        for node in map(project.node, project.graph.top[:15]):
            found = {m.interaction: m for one in project.graph.below(node.id) for m in one.mentions}
            print(f"{node.count:>5} {node.label}")
            for key in random.Random(0).sample(sorted(found), min(10, len(found))):
                text = project.interactions[key].text
                print("       ", " ".join(text[a:b] for a, b in found[key].spans)[:120])


def main(given: argparse.Namespace, folder: Path) -> None:
    sets = [CodedSet.read(given.data, name) for name in given.sets]
    table = [measure(coded, folder, given.review) for coded in sets]
    print(f"{'':<22}", *(f"{name:>9}" for name in (*given.sets, "mean")))
    for name in table[0]:
        values = [figures[name] for figures in table]
        print(f"{name:<22}", *(f"{value:>9.3f}" for value in (*values, fmean(values))))
    if given.choose:
        print_held_out(sets, folder)
    for name in given.sets * given.members:
        print_members(folder / f"{name}.db")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="*", default=list(SETS))
    parser.add_argument("--keep", type=Path, help="a folder to keep the projects in")
    parser.add_argument("--review", action="store_true", help="codebooks and review too")
    parser.add_argument("--choose", action="store_true", help="settings chosen on the other sets")
    parser.add_argument("--members", action="store_true", help="print themes with members")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        main(arguments, arguments.keep or Path(temporary))
