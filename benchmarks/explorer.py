"""Times the explorer in Chromium on a synthetic graph of 50,000 nodes and 20,000 interactions.

python benchmarks/explorer.py [--nodes N] [--interactions N]
"""

import argparse
import random
import shutil
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from playwright.sync_api import sync_playwright

from entailgraph.graph.model import Edge, Graph, Mention, Node, Rows, Topic
from entailgraph.report.contents import Report
from entailgraph.report.webpage import write_html
from entailgraph.sources.interaction import Interaction

ROOTS, TOPICS = 100, 30
WORDS = (
    "the train seat staff food ticket refund wifi toilet app was is very too not late cold dirty"
    " rude slow expensive broken again always on in at station morning night platform coffee"
).split()
VIEWS = {
    "largest statement": "#/statement/n0",
    "all statements": "#/statements?list=all",
    "search that matches most nodes": "#/search?q=e",
    "topics": "#/topics",
    "trends": "#/trends",
    "groups": "#/groups",
    "ratings": "#/ratings",
    "coverage": "#/coverage",
    "overview, filtered": "#/overview?is.channel=chat",
    "all statements, filtered": "#/statements?list=all&is.channel=email",
}
# The second frame starts once the first has been painted.
SHOW = """async (hash) => {
    const started = performance.now();
    location.hash = hash;
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return performance.now() - started;
}"""


def synthetic_report(node_count: int, row_count: int) -> Report:
    """A forest with a few huge nodes, as real feedback gives."""
    chance = random.Random(0)
    rows = [
        Interaction(
            id=str(at),
            text=" ".join(chance.choices(WORDS, k=25)),
            origin="",
            date=str(date(2026, 1, 1) + timedelta(chance.randrange(365))),
            rating=chance.randint(1, 5),
            columns={"channel": chance.choice(("chat", "email", "survey"))},
        )
        for at in range(row_count)
    ]
    ids = [row.id for row in rows]
    parent = {at: int(at * chance.random() ** 4) for at in range(ROOTS, node_count)}
    said_in = chance.choices(ids, k=node_count)
    covered = [{one} for one in said_in]
    for child in reversed(parent):
        covered[parent[child]] |= covered[child]
    nodes = {}
    for at, (one, everyone) in enumerate(zip(said_in, covered, strict=True)):
        label = " ".join(chance.choices(WORDS, k=7))
        mentions = (Mention(one, ((4, 40),)),)
        nodes[f"n{at}"] = Node(f"n{at}", label, "complaint", (label,), (*everyone,), mentions, 0.9)
    top = tuple(nodes)[:ROOTS]
    graph = Graph(
        rows=Rows(row_count),
        topics=tuple(
            Topic(f"t{at}", f"Topic {at}", tuple(ids[at::TOPICS]), top[at::TOPICS])
            for at in range(TOPICS)
        ),
        nodes=nodes,
        edges=tuple(Edge(f"n{child}", f"n{to}", 0.9, "engine") for child, to in parent.items()),
        top=top,
    )
    return Report("Synthetic", graph, dict(zip(ids, rows, strict=True)), ["channel"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=50_000)
    parser.add_argument("--interactions", type=int, default=20_000)
    options = parser.parse_args()
    report = synthetic_report(options.nodes, options.interactions)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "report.html")
        started = time.perf_counter()
        write_html(report, path)
        print(f"{options.nodes:,} nodes, {path.stat().st_size / 1e6:.1f} MB")
        print(f"{'write the page':32}{1000 * (time.perf_counter() - started):7,.0f} ms")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        errors: list[Exception] = []
        page.on("pageerror", lambda error: errors.append(error))
        started = time.perf_counter()
        page.goto(path.as_uri())
        page.wait_for_selector("main table")
        print(f"{'open the overview':32}{1000 * (time.perf_counter() - started):7,.0f} ms")
        for name, address in VIEWS.items():
            print(f"{name:32}{page.evaluate(SHOW, address):7,.0f} ms")
        if errors:
            raise SystemExit(f"The page failed: {errors[0]}")


if __name__ == "__main__":
    main()
