"""An analyst's questions, asked of the real page in Chromium."""

import re
import shutil
import signal
import subprocess
import sys
import threading
from collections import Counter
from statistics import fmean

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright
from scipy.stats import binomtest

import entailgraph
from entailgraph import Edge, Graph, Interaction, Mention, Node, Topic
from entailgraph.graph.model import Rows
from entailgraph.report.contents import Report
from entailgraph.report.webpage import write_html
from entailgraph.server.base import LOOPBACK, listen
from entailgraph.server.explorer import explorer_app

# A correction may have to load the models first.
expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """Fails the test if the page throws, breaks its policy, or asks anything of another host."""
    page, faults = browser.new_page(viewport={"width": 1440, "height": 900}), []
    own = ("file:", "data:", f"http://{LOOPBACK}:")
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture(scope="module")
def demo(demo_file):
    with entailgraph.Project.open(demo_file) as project:
        yield project


@pytest.fixture(scope="module", params=["served", "offline"])
def address(request, demo, tmp_path_factory):
    if request.param == "offline":
        path = tmp_path_factory.mktemp("report") / "demo.html"
        entailgraph.export(demo, path)
        yield path.as_uri()
        return
    command = [sys.executable, "-m", "entailgraph", "explore", demo.path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.send_signal(signal.SIGINT)
    assert server.returncode == 0


@pytest.fixture
def editable(demo_file, tmp_path):
    """A copy of the demo and its address, served from this process to share the models."""
    path = shutil.copy(demo_file, tmp_path / "demo.db")
    with entailgraph.Project.open(path) as project, listen(LOOPBACK, 0) as listener:
        server = uvicorn.Server(uvicorn.Config(explorer_app(project, "key"), log_level="warning"))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield project, f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token=key"
        server.should_exit = True
        thread.join()


def card(page, title):
    return page.get_by_role("region", name=title, exact=True)


def figure(page, label):
    return page.locator(".figure", has=page.get_by_text(label, exact=True)).locator("strong")


def press(page, label):
    scope = page.locator("dialog") if page.locator("dialog").count() else page
    scope.get_by_role("button", name=label, exact=True).click()


def section(page, title):
    page.get_by_role("navigation").get_by_role("link", name=title).click()


def biggest_complaint(project):
    nodes = [project.graph.nodes[node] for node in project.graph.top]
    return max([node for node in nodes if node.kind == "complaint"][:10], key=lambda n: n.count)


def test_did_it_read_everything(page, address, demo):
    page.goto(address)
    figure(page, "Rows read").click()
    rows = demo.graph.rows
    expect(figure(page, "Used")).to_have_text(str(rows.used))
    expect(figure(page, "Not covered by the summary")).to_have_text(str(len(demo.graph.uncovered)))
    reason, count = next(iter(rows.skipped.items()))
    card(page, "Why rows were skipped").get_by_role("link", name=reason).click()
    expect(card(page, "Skipped rows").locator(".aside")).to_contain_text(f"{count} interaction")
    first = card(page, "Not covered by the summary").locator("a.item").first
    assert first.inner_text().removeprefix("#") in demo.graph.uncovered


def test_what_are_the_top_problems_what_lies_behind_them_and_the_proof(page, address, demo):
    page.goto(address)
    node = biggest_complaint(demo)
    complaints = card(page, "Complaints and requests")
    expect(complaints.locator("td.count").first).to_have_text(str(node.count))
    praise = card(page, "Praise").locator("a.item").all_inner_texts()
    assert {demo.node(label).kind for label in praise} == {"praise"}
    complaints.get_by_role("link", name=node.label, exact=True).first.click()
    expect(figure(page, "Share")).to_have_text(f"{node.count / demo.graph.rows.used:.1%}")
    expect(card(page, "Quotes")).to_contain_text(f"{node.count} interactions")
    mentions = [mention for one in demo.graph.below(node.id) for mention in one.mentions]
    said = [demo.interactions[m.interaction].text[a:b] for m in mentions for a, b in m.spans]
    marks = page.locator("mark").all_inner_texts()
    assert marks and all(any(mark in words for words in said) for mark in marks)
    confidences = {f"{edge.confidence:.2f}" for edge in demo.graph.children(node.id)}
    assert page.locator(".edge text").first.text_content() in confidences
    page.locator("a.node").first.click()
    expect(card(page, "More general")).to_contain_text(node.label)
    card(page, "Quotes").locator("a.item").first.click()
    expect(card(page, "Counted under")).to_contain_text(node.label)


def test_who_is_affected_and_a_filter_survives_a_reload(page, address, demo):
    node = biggest_complaint(demo)
    used = [row for row in demo.interactions.values() if not row.skipped]
    routes = Counter(row.columns["route"] for row in used)
    saying = Counter(demo.interactions[one].columns["route"] for one in node.interactions)
    [(route, count)] = saying.most_common(1)
    page.goto(f"{address}#/statement/{node.id}")
    page.get_by_label("Compare by").select_option(label="route")
    line = card(page, "Who says it").locator("tr", has_text=route)
    low, high = binomtest(count, routes[route]).proportion_ci(method="wilson")
    expect(line).to_contain_text(f"{count} of {routes[route]}")
    expect(line).to_contain_text(f"{100 * low:.1f}–{high:.1%}")
    press(page, "+ Filter")
    page.get_by_label("Column").select_option(label="route")
    page.get_by_role("checkbox", name=route).check()
    press(page, "Apply")
    page.reload()
    expect(figure(page, "Interactions")).to_have_text(str(count))
    section(page, "Groups")
    expect(page.locator(".subtitle")).to_contain_text(f"{routes[route]} interactions matching")
    expect(card(page, "By channel")).to_contain_text(node.label)


def test_what_hurts_ratings_and_what_is_growing(page, address, demo):
    rated = {
        key: row.rating
        for key, row in demo.interactions.items()
        if row.rating is not None and not row.skipped
    }
    worst = min(
        fmean(rated.values())
        - fmean(value for key, value in rated.items() if key not in demo.node(node).interactions)
        for node in demo.graph.top
    )
    page.goto(f"{address}#/ratings")
    expect(card(page, "Hurts ratings most").locator("td.count").first).to_have_text(
        f"−{-worst:.2f}"
    )
    section(page, "Trends")
    line = page.locator("tbody tr").first
    node = demo.node(line.locator("a.item").inner_text())
    (before, _), (lately, _) = re.findall(r"(\d+) of (\d+)", line.inner_text())
    assert int(before) + int(lately) == node.count
    line.locator("a.item").click()
    expect(card(page, "Trend").get_by_role("img")).to_be_visible()


def test_search_and_topics_by_keyboard_alone(page, address, demo):
    page.goto(address)
    page.keyboard.press("/")
    page.keyboard.type("TOILET")
    page.keyboard.press("Enter")
    found = sum("toilet" in row.text.lower() for row in demo.interactions.values())
    expect(card(page, "Quotes")).to_contain_text(f"{found} interactions")
    page.keyboard.press("3")
    expect(page.locator("h1")).to_have_text("Topics")
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    expect(figure(page, "Interactions")).to_have_text(str(len(demo.graph.topics[0].interactions)))


def test_every_view_stands_a_filter_that_leaves_nothing(page, address, demo):
    page.goto(address)
    views = ["statements", "topics", "topic/t1", "trends", "groups", "ratings", "coverage"]
    for view in [*views, f"statement/{demo.graph.top[0]}", "statement/n0", "overview"]:
        page.goto(f"{address}#/{view}?from=2999-01-01")
        assert not re.search("NaN|undefined|Infinity", page.locator("main").inner_text())
    can_edit = page.get_by_role("link", name="Corrections").count() == 1
    assert can_edit == address.startswith("http")


def test_how_many_said_it_and_pinning(page, editable):
    project, address = editable
    statement = "The toilets are not clean"
    found = project.count(statement)
    page.goto(f"{address}#/count")
    page.get_by_label("Statement", exact=True).fill("The volcano erupted during my piano lesson")
    press(page, "Count")
    expect(figure(page, "Say it")).to_have_text("0")
    page.get_by_label("Statement", exact=True).fill(statement)
    press(page, "Count")
    assert found.count
    expect(figure(page, "Say it")).to_have_text(str(found.count))
    expect(figure(page, "Say the opposite")).to_have_text(str(len(found.contradicting)))
    press(page, "Pin this statement")
    expect(page.locator("h1")).to_contain_text("Pinned")
    assert project.node(statement).pinned


def test_correcting_and_sharing(page, editable):
    project, address = editable
    node = biggest_complaint(project)
    other = next(
        one
        for one in map(project.node, reversed(project.graph.top))
        if one.kind == node.kind and not set(one.interactions) & set(node.interactions)
    )

    def done(notice):
        expect(page.get_by_role("status")).to_contain_text(notice)
        expect(page.locator("dialog")).to_have_count(0)

    def pair(action):
        press(page, action)
        page.get_by_label("Find a statement").fill("my own label")
        page.get_by_role("radio").check()
        press(page, action)

    page.goto(f"{address}#/statement/{node.id}")
    press(page, "Rename")
    page.get_by_label("Label").fill("???")
    press(page, "Rename")
    expect(page.get_by_role("alert")).to_contain_text("needs words")
    page.get_by_label("Label").fill("My own label")
    press(page, "Rename")
    done("Renamed")
    assert project.node(node.id).label == "My own label"

    page.goto(f"{address}#/statement/{other.id}")
    pair("Put under")
    done("Added an edge")
    assert Edge(other.id, node.id, 1.0, "user") in project.graph.edges
    press(page, "Remove the edge with My own label")
    done("Removed an edge")
    assert node.id not in [edge.target for edge in project.graph.parents(other.id)]
    pair("Merge")
    done("Merged")
    assert project.node(other.label) == project.node("My own label")
    press(page, "Split off")
    page.get_by_role("checkbox", name=other.label, exact=True).check()
    press(page, "Split off")
    done("Split off")
    assert project.node(other.label) != project.node("My own label")

    page.goto(f"{address}#/statement/{project.node('My own label').id}")
    press(page, "Hide")
    done("Hid")
    expect(page.locator("main")).not_to_contain_text("My own label")
    section(page, "Corrections")
    expect(card(page, "Hidden statements")).to_contain_text("My own label")
    press(page, "Undo the last")
    done("Undone")
    assert len(project.corrections) == 5

    press(page, "Share")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Report (HTML)").click()
    assert saved.value.suggested_filename == "demo.html"
    assert "My own label" in saved.value.path().read_text(encoding="utf-8")


MARKUP = "</script><script>document.title='ran'</script><img src=x>"


@pytest.fixture
def planted(tmp_path):
    """300 interactions over 30 days. n1 starts late and in chat; n2 is steady, with 20 children."""
    rows = {
        str(at): Interaction(
            *(str(at), f"😀😀 {MARKUP} here", ""),
            date=f"2026-03-{at // 10 + 1:02}",
            columns={"channel": ("chat", MARKUP)[at % 2]},
        )
        for at in range(300)
    }

    def node(name, label, places):
        ids = tuple(map(str, places))
        mentions = tuple(Mention(one, ((3, 3 + len(MARKUP)),)) for one in ids)
        return name, Node(name, label, "complaint", (label,), ids, mentions, 1.0)

    nodes = dict([node("n1", "Late", range(240, 300, 2)), node("n2", MARKUP, range(0, 300, 5))])
    nodes |= dict(node(f"n{3 + at}", MARKUP, [5 * at]) for at in range(20))
    edges = tuple(Edge(name, "n2", 0.9, "engine") for name in list(nodes)[2:])
    graph = Graph(Rows(300), (Topic("t1", MARKUP, tuple(rows)),), nodes, edges, ("n1", "n2"))
    write_html(Report(MARKUP, graph, rows, ["channel"]), tmp_path / "planted.html")
    return (tmp_path / "planted.html").as_uri()


def test_a_real_rise_and_a_real_difference_are_found_and_no_others(page, planted):
    page.goto(f"{planted}#/trends")
    expect(card(page, "Rising").locator("td.name")).to_have_text(["LateComplaint↑ Rising"])
    expect(card(page, "No clear change").locator("a.item")).to_have_text([MARKUP])
    section(page, "Groups")
    expect(card(page, "Stands out").locator("td.word")).to_have_text(["chat"])


def test_markup_stays_text_and_highlights_count_code_points(page, planted):
    page.goto(f"{planted}#/statement/n2")
    expect(page.locator("mark").first).to_have_text(MARKUP)
    expect(page.locator("h1")).to_contain_text(MARKUP)
    expect(page.locator("a.node")).to_have_count(6)
    expect(page.locator(".drawing")).to_contain_text("14 more not drawn")
    assert page.locator("img").count() == 0 and page.locator("script").count() == 1
