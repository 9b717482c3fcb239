"""Times the explorer in Chromium: its views on a synthetic graph, or its corrections on real rows.

python benchmarks/explorer.py [--nodes N] [--interactions N]
python benchmarks/explorer.py --corrections FILE [--rows N] [--text COL]
"""

import argparse
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import entailgraph
from entailgraph.graph.model import Edge, Graph, Mention, Node, Rows, Topic
from entailgraph.report.contents import Report
from entailgraph.report.webpage import write_html
from entailgraph.sources.interaction import Interaction

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import served

ROOTS, TOPICS = 100, 30
WORDS = (
    "the train seat staff food ticket refund wifi toilet app was is very too not late cold dirty"
    " rude slow expensive broken again always on in at station morning night platform coffee"
).split()
VIEWS = {
    "largest statement": "#/statement/n0",
    "all statements": "#/statements?list=all",
    "search that matches most nodes": "#/search?q=t",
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

# From a click on the first match of one selector until a match of the other has been painted.
CLICK = """async ([button, result]) => {
    const frame = () => new Promise(requestAnimationFrame);
    document.querySelector("#notice").replaceChildren();
    const started = performance.now();
    document.querySelector(button).click();
    while (!document.querySelector(result)) await frame();
    await frame();
    return performance.now() - started;
}"""
SAVED = "#notice button + button"
STATEMENTS = ("It takes too long", "Nobody answered my question", "It is good value")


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


def time_views(page: Page, path: Path, report: Report) -> None:
    started = time.perf_counter()
    write_html(report, path)
    print(f"{len(report.graph.nodes):,} nodes, {path.stat().st_size / 1e6:.1f} MB")
    print(f"{'write the page':32}{1000 * (time.perf_counter() - started):7,.0f} ms")
    started = time.perf_counter()
    page.goto(path.as_uri())
    page.wait_for_selector("main table")
    print(f"{'open the overview':32}{1000 * (time.perf_counter() - started):7,.0f} ms")
    for name, address in VIEWS.items():
        print(f"{name:32}{page.evaluate(SHOW, address):7,.0f} ms")


def corrections(page: Page, theme: str, statement: str) -> Iterator[tuple[str, float]]:
    """One of each, as an analyst makes them, with the milliseconds until it shows."""
    page.evaluate(SHOW, f"#/statement/{theme}")
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("Label").fill(f"Theme {theme}")
    yield "rename", page.evaluate(CLICK, ["dialog .primary", SAVED])
    yield "exclude", page.evaluate(CLICK, ["[aria-label^='Take #']", SAVED])
    page.locator("[aria-label^='Put #']").first.click()
    page.get_by_role("radio").first.check()
    yield "include", page.evaluate(CLICK, ["dialog .primary", SAVED])
    yield "hide", page.evaluate(CLICK, [".heading button:last-child", SAVED])
    page.evaluate(SHOW, "#/count")
    page.get_by_label("Statement", exact=True).fill(statement)
    yield "count", page.evaluate(CLICK, [".question button", ".figures"])


def time_corrections(page: Page, path: Path, rows: list[Interaction]) -> None:
    with entailgraph.Project(path) as project, served(project) as address:
        started = time.perf_counter()
        project.add(rows)
        build = 1000 * (time.perf_counter() - started)
        print(f"{f'build {len(rows):,} rows':20}{build:9,.0f} ms")
        page.goto(address)
        times: dict[str, list[float]] = {}
        for theme, statement in zip(project.graph.top, STATEMENTS, strict=False):
            for name, taken in corrections(page, theme, statement):
                times.setdefault(name, []).append(taken)
    for name, some in times.items():
        taken, target = statistics.median(some), 0.1 if name == "count" else 0.01
        print(f"{name:20}{taken:9,.0f} ms {taken / build:7.2%} of the build (target {target:.0%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=50_000)
    parser.add_argument("--interactions", type=int, default=20_000)
    parser.add_argument("--corrections", type=Path, metavar="FILE")
    parser.add_argument("--rows", type=int, default=2_500)
    parser.add_argument("--text", metavar="COL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        errors: list[Exception] = []
        page.on("pageerror", lambda error: errors.append(error))
        if options.corrections:
            reading = {"text": options.text} if options.text else {}
            _, rows = entailgraph.preview(options.corrections, **reading)
            time_corrections(page, Path(folder, "project.db"), rows[: options.rows])
        else:
            report = synthetic_report(options.nodes, options.interactions)
            time_views(page, Path(folder, "report.html"), report)
        if errors:
            raise SystemExit(f"The page failed: {errors[0]}")


if __name__ == "__main__":
    main()
