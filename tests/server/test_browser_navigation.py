"""Getting about: history, links, search, filters and small screens."""

import pytest
from browsing import card, figure, node, press, report_of, row
from playwright.sync_api import expect

from entailgraph import Edge, Topic

TEXTS = [
    "My voucher, sadly, expired",
    "The voucher was late",
    "Shopping was fine",
    "My PIN is blocked",
    "Der Zähler ist weiß",
    "Start " + "and so on " * 80 + "hidden end",
]


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser_name(request):
    return request.param


@pytest.fixture
def address(offline):
    def columns(n):
        return {"via": "ab"[n % 2], "stars": f"{n % 5 + 1} stars", "title": "Zebra" * (n == 7)}

    rows = [
        row(
            n,
            TEXTS[n] if n < 6 else "Words",
            date="2026-03-01",
            rating=n % 5 + 1,
            columns=columns(n),
        )
        for n in range(100)
    ]
    rows.append(row(100, "voucher?", skipped="no statement"))
    nodes = [node("n1", "A theme", range(100))]
    nodes += [node(f"n{2 + at}", f"Detail {at} " + "long " * 40, [at, 99]) for at in range(80)]
    nodes += [node(f"n{100 + at}", "The voucher expired" + "!" * at, [0]) for at in range(16)]
    edges = [Edge(one.id, "n1", 0.9, "engine") for one in nodes[1:]]
    ids = nodes[0].interactions
    topics = (Topic("t1", "Most", ids[37:], ("n1",)), Topic("t2", "Some", ids[:37], ("n1",)))
    return offline(report_of(rows, nodes, edges, top=["n1"], topics=topics))


def test_back_returns_to_the_place_in_a_list_that_was_opened(page, address):
    page.goto(f"{address}#/statements?list=all")
    press(page, "Show all")
    link = page.locator("a.item").nth(70)
    link.scroll_into_view_if_needed()
    link.click()
    expect(figure(page, "Interactions")).to_have_text("2")
    assert page.evaluate("scrollY") == 0
    press(page, "+ Filter")
    page.evaluate("history.back()")
    expect(page.locator("a.item")).to_have_count(97)
    expect(link).to_be_in_viewport()
    expect(link).to_be_focused()
    expect(page.locator("dialog")).to_have_count(0)


def test_a_topic_keeps_its_count_in_its_links_and_is_not_compared_with_itself(page, address):
    page.goto(f"{address}#/topic/t2")
    expect(page.get_by_label("Compare by").locator("option")).to_have_text(["via", "rating"])
    card(page, "Its themes").locator("a.item").click()
    expect(page.locator("h1")).to_contain_text("A theme")
    expect(figure(page, "Interactions")).to_have_text("37")


def test_search_finds_what_people_type(page, address):
    found = {
        '"voucher"': "01", "voucher,": "01", '"voucher was"': "1", "#42": ["42"], "pin": "3",
        "zaehler": "4", "weiss": "4", "zahler": "4", "zebra": "7", '"vouch"': "", "(": "",
    }  # fmt: skip
    page.goto(address)
    box = page.get_by_label("Search", exact=True)
    for query, ids in found.items():
        box.fill(query)
        box.press("Enter")
        expect(page.locator("h1")).to_have_text(f"Search: {query}")
        expect(card(page, "Quotes").locator("a.item")).to_have_text([f"#{one}" for one in ids])
    box.fill("voucher")
    expect(card(page, "Skipped rows").locator("mark")).to_have_text(["voucher"])
    expect(card(page, "Themes and statements").locator("a.item")).to_have_count(1)
    box.press("Escape")
    expect(box).not_to_be_focused()


def test_a_cut_quote_opens_in_place_and_its_values_have_names(page, address):
    page.goto(f"{address}#/search?q=start")
    expect(page.locator(".facts span")).to_have_text(["1 Mar 2026", "Rated 1", "via: b"])
    press(page, "Show the words left out")
    expect(page.locator("blockquote")).to_have_text(TEXTS[5])


def test_the_filter_dialog_and_a_filter_that_the_report_lacks(page, address):
    page.goto(f"{address}#/overview?is.via=a&is.region=north")
    expect(page.get_by_role("alert")).to_contain_text("no “region” to filter by")
    page.get_by_role("link", name="Remove it").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "+ Filter")
    expect(page.get_by_label("Column").locator("option")).to_have_text(["via", "rating", "topic"])
    page.get_by_label("Column").select_option(label="rating")
    expect(page.locator(".choice .muted")).to_have_text(["10"] * 5)
    page.get_by_label("From", exact=True).fill("2026-03-02")
    page.get_by_label("To", exact=True).fill("2026-03-01")
    press(page, "Apply")
    expect(page.get_by_role("alert")).to_contain_text("From is after To")


@pytest.mark.parametrize(
    ("width", "view", "part"),
    [
        (1280, "overview", ".particulars b"),
        (800, "ratings", "td.count"),
        (800, "statement/n1", ".centre"),
        (390, "coverage", "nav [aria-current]"),
    ],
)
def test_what_matters_is_in_view(page, address, width, view, part):
    page.set_viewport_size({"width": width, "height": 1400})
    page.goto(f"{address}#/{view}")
    expect(page.locator(part).first).to_be_in_viewport(ratio=0.95)
