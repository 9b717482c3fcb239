"""An analyst's questions, asked of the real page in Chromium."""

import csv
import re
import signal
import subprocess
import sys
from collections import Counter

import pytest
from browsing import biggest_complaint, card, done, figure, press, section
from playwright.sync_api import expect
from scipy.stats import binomtest

import entailgraph
from entailgraph.report.contents import private
from entailgraph.report.drivers import find_drivers
from entailgraph.report.trends import Trends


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


def test_did_it_read_everything(page, address, demo):
    page.goto(address)
    figure(page, "Rows read").click()
    rows = demo.graph.rows
    expect(figure(page, "Used")).to_have_text(str(rows.used))
    expect(figure(page, "Under no theme")).to_have_text(str(len(demo.graph.uncovered)))
    reason, count = next(iter(rows.skipped.items()))
    card(page, "Why rows were skipped").get_by_role("link", name=reason).click()
    expect(card(page, "Skipped rows").locator(".aside")).to_contain_text(f"{count} interaction")
    first = card(page, "Under no theme").locator("a.item").first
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
    card(page, "More specific").locator("a.item").first.click()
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


def test_ratings_and_trends_agree_with_the_tables(page, address, demo):
    worst, changes = find_drivers(private(demo))[0], Trends(private(demo)).overall()
    page.goto(f"{address}#/ratings")
    line = page.locator("tr", has=page.get_by_role("link", name=worst.node.label, exact=True))
    effect = line.locator("td.count").inner_text().replace("−", "-")
    assert float(effect) == pytest.approx(worst.effect, abs=0.005)
    section(page, "Trends")
    steady = next(one for one in changes if one.evidence == "none")
    line = card(page, "No clear change").locator("tbody tr").first
    expect(line).to_contain_text(f"{steady.after.count} of {steady.after.total}")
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
    views = [
        "statements",
        "search?q=wifi&",
        "topics",
        "topic/t1",
        "trends",
        "groups",
        "ratings",
        "coverage",
    ]
    for view in [*views, f"statement/{demo.graph.top[0]}", "statement/n0", "overview"]:
        page.goto(f"{address}#/{view}{'?' * ('?' not in view)}from=2999-01-01")
        expect(page.locator("main")).to_contain_text("unchecked")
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


def test_sharing_keeps_corrections_and_a_csv_keeps_the_filters(page, editable):
    project, address = editable
    node = biggest_complaint(project)
    project.rename(node.id, "My own label")
    rows = [project.interactions[key] for key in node.interactions]
    wanted = {row.id for row in rows if row.columns["channel"] == "survey"}
    assert 0 < len(wanted) < node.count
    page.goto(f"{address}#/statement/{node.id}?is.channel=survey")
    with page.expect_download(timeout=120_000) as saved:
        press(page, "CSV")
    with saved.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert {line["interaction"] for line in csv.DictReader(file)} == wanted
    press(page, "Share")
    for link, name in {"Report (HTML)": "demo.html", "Brief (HTML)": "demo-brief.html"}.items():
        with page.expect_download(timeout=120_000) as saved:
            page.get_by_role("link", name=link).click()
        assert saved.value.suggested_filename == name
        assert "My own label" in saved.value.path().read_text(encoding="utf-8")


def test_a_hidden_theme_comes_back_when_pinned_and_keeps_its_id(page, editable):
    project, address = editable
    node = biggest_complaint(project)
    project.hide(node.id)
    page.goto(f"{address}#/count?q={node.label}")
    expect(figure(page, "Say it")).to_have_text(str(node.count))
    press(page, "Pin this statement")
    done(page, "Pinned")
    expect(page).to_have_url(re.compile(f"statement/{node.id}$"))
    expect(page.locator("h1")).to_contain_text(node.label)


def test_reviewing_a_batch_by_keyboard_gives_corrected_counts(page, editable):
    project, address = editable
    ids, themes = project.to_review(30), [project.node(key) for key in project.graph.top]
    expected = {key: {one.id for one in themes if key in one.interactions} for key in ids}
    added = next(
        one
        for one in themes
        if ids[0] not in one.interactions and not project.graph.parents(one.id)
    )
    expected[ids[0]].add(added.id)
    page.goto(address)
    page.keyboard.press("9")
    expect(page.locator("h1")).to_have_text("Review")
    page.keyboard.press("Enter")
    for at, key in enumerate(ids):
        expect(card(page, "What it says")).to_contain_text(f"{at + 1} of 30")
        if at == 0:
            page.keyboard.press("t")
            page.keyboard.type(f'"{added.label}"')
            page.keyboard.press("Enter")
        if len(expected[key]) == 1 and at % 10 == 1:
            page.keyboard.press("1")
            expected[key] = set()
        page.keyboard.press("Enter")
    expect(page.locator(".subtitle")).to_contain_text("30 not applied")
    assert {key: set(one.made) for key, one in project.answers.items()} == expected
    assert not project.node(added.id).estimate
    page.keyboard.press("a")
    done(page, "Applied")
    estimate = project.node(added.id).estimate
    assert estimate and not project.unapplied
    page.goto(f"{address}#/statement/{added.id}")
    expect(figure(page, "Corrected count")).to_contain_text(f"{estimate.low}–{estimate.high}")
