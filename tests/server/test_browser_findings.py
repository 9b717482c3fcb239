"""Figures and verdicts on graphs whose answers are known."""

from dataclasses import replace
from datetime import date, timedelta

from browsing import card, figure, node, report_of, row, section
from playwright.sync_api import expect
from rich.console import Console

from entailgraph import Edge, Mention, Scale, Topic
from entailgraph.graph.model import Estimate
from entailgraph.report.brief import write_brief
from entailgraph.report.drawing import write_svg
from entailgraph.report.terminal import overview
from entailgraph.report.trends import Trends

MARKUP = "</script><script>document.title='ran'</script><img src=x>"


def day(number):
    return str(date(2026, 3, 2) + timedelta(number))


def test_a_real_rise_and_a_real_difference_have_one_verdict_everywhere(page, offline):
    rows = [row(n, date=day(n // 10), columns={"via": ("chat", "mail")[n % 2]}) for n in range(300)]
    nodes = [node("n1", "Late", range(240, 300, 2)), node("n2", "Steady", range(0, 300, 5))]
    page.goto(f"{offline(report_of(rows, nodes))}#/trends")
    expect(card(page, "Rising").locator("td.name")).to_have_text(["LateComplaint↑ Rising"])
    expect(card(page, "Within groups").locator("td.word")).to_have_text(["chat"])
    expect(card(page, "No clear change").locator("a.item")).to_have_text(["Steady"])
    section(page, "Groups")
    expect(card(page, "Stands out").locator("td.name")).to_have_text(["Late↑ Higher"])
    expect(page.get_by_label("Compare by").locator("option")).to_have_text(["via"])
    card(page, "By via").get_by_role("link", name="Late").click()
    expect(page.locator(".badge.clear")).to_have_text(["↑ Rising", "↑ Higher", "↓ Lower"])


def test_a_change_of_mix_is_not_called_a_rise(page, offline):
    """Half of the north always says it, and the north grows from a tenth to eight tenths."""
    north = [n for n in range(600) if n % 10 < (1 if n < 400 else 8)]
    rows = [
        row(n, date=day(n // 10), columns={"trust": "north" if n in north else "south"})
        for n in range(600)
    ]
    report = report_of(rows, [node("n1", "Parking", north[::2])])
    page.goto(f"{offline(report)}#/trends")
    expect(card(page, "Only a change of mix")).to_contain_text(Trends(report).overall()[0].verdict)
    expect(card(page, "Rising").locator("a.item")).to_have_count(0)
    card(page, "Only a change of mix").locator("a.item").click()
    expect(page.locator(".figures")).to_contain_text("Change of mix")


def test_lately_is_the_last_days_and_empty_weeks_keep_their_room(page, offline):
    days = [n // 50 for n in range(200)] + [7] * 40 + [35] * 30 + [46] * 30
    report = report_of(
        [row(n, date=day(at)) for n, at in enumerate(days)], [node("n1", "A", "12345")]
    )
    address = offline(report)
    page.goto(f"{address}#/trends")
    expect(page.locator(".subtitle")).to_contain_text("since 2 Apr 2026: the last 16 of 47 days")
    assert Trends(report).since == "2026-04-02"
    page.goto(f"{address}#/statement/n1")
    expect(page.locator(".trend polyline")).to_have_count(2)
    xs = [float(one.get_attribute("cx")) for one in page.locator(".trend circle").all()]
    assert [round((x - xs[0]) / (xs[1] - xs[0])) for x in xs] == [0, 1, 5, 6]


def test_the_scale_decides_what_hurts_and_nps_needs_0_to_10(page, offline):
    rows = [row(n, rating=10 if n < 30 else 2 if n < 50 else 8) for n in range(100)]
    nodes = [node("n1", "High", range(30)), node("n2", "Low", range(30, 50))]
    page.goto(f"{offline(report_of(rows, nodes, scale=Scale(0, 10)))}#/ratings")
    expect(card(page, "Hurts ratings most").locator("a.item")).to_have_text(["Low"])
    expect(figure(page, "Net Promoter Score")).to_have_text("+10")
    expect(card(page, "Hurts ratings most").locator("td").last).to_have_text("−27.5")
    offline(report_of(rows, nodes, scale=Scale(10, 1, "inferred")))
    page.reload()
    expect(card(page, "Hurts ratings most").locator("a.item")).to_have_text(["High"])
    expect(page.locator(".figures")).to_contain_text("10 (worst) to 1 (best), as taken from")
    expect(figure(page, "Net Promoter Score")).to_have_count(0)


def test_a_question_is_a_filter_with_its_own_base(page, offline):
    asked = ((0, "Good?"), (9, "Improve?"))
    rows = [
        row(n, "Parking\n\nParking", questions=asked, non_answers=(9,) * (n >= 4))
        for n in range(10)
    ]
    first = node("n1", "Parking", range(6), span=(0, 7))
    theme = replace(first, mentions=(*first.mentions[1:], Mention("0", ((9, 16),))))
    page.goto(offline(report_of(rows, [theme])))
    card(page, "Questions").get_by_role("link", name="Improve?").click()
    expect(page.locator(".subtitle")).to_contain_text("4 who answered this question")
    card(page, "Complaints and requests").locator("a.item").click()
    expect(figure(page, "Share")).to_have_text("25.0%")
    expect(page.locator(".quote .asked")).to_have_text(["Improve?"])


def test_themes_nest_and_say_how_far_they_are_checked(page, offline):
    estimate = Estimate(14, 11, 18, 0.9, 0.75, 40)
    nodes = [
        node("n1", "General", range(12), code="A", estimate=estimate),
        node("n2", "Found", range(20, 28)),
        node("n3", "Specific", range(5), code="A1"),
        node("n4", "A detail", range(2)),
    ]
    edges = [Edge("n3", "n1", 1.0, "estimate"), Edge("n4", "n3", 0.87, "engine")]
    rows = [row(n, columns={"via": "ab"[n % 2]}) for n in range(40)]
    address = offline(report_of(rows, nodes, edges, top=["n1", "n2", "n3"]))
    page.goto(address)
    themes = card(page, "Complaints and requests")
    expect(themes.locator("a.item")).to_have_text(["General", "Specific", "Found"])
    expect(themes.locator(".nested a.item")).to_have_text(["Specific"])
    expect(themes.locator("tr", has=page.get_by_text("New", exact=True))).to_contain_text("Found")
    expect(themes).to_contain_text("Corrected count 14 (11–18); precision 90%, recall 75%")
    expect(themes.get_by_text("Unchecked")).to_have_count(2)
    page.goto(f"{address}#/statement/n3")
    expect(page.locator(".edge text")).to_have_text(["0.87", "est."])
    card(page, "More specific").locator("a.item").click()
    expect(page.locator(".subtitle")).to_contain_text("among the 5 interactions of the theme Spec")
    page.goto(f"{address}#/statement/n1?is.via=a")
    expect(page.locator(".banner")).to_contain_text("under a filter are unchecked")
    expect(figure(page, "Corrected count")).to_have_count(0)


def test_markup_stays_text_and_highlights_count_code_points(page, offline):
    rows = [row(n, f"😀😀 {MARKUP} here", columns={MARKUP: MARKUP * (n % 2)}) for n in range(20)]
    span = (3, 3 + len(MARKUP))
    nodes = [node("n1", MARKUP, range(20), span=span)]
    nodes += [node(f"n{2 + at}", MARKUP, [at], span=span) for at in range(20)]
    edges = [Edge(one.id, "n1", 0.9, "engine") for one in nodes[1:]]
    topics = (Topic("t1", MARKUP, nodes[0].interactions),)
    report = report_of(rows, nodes, edges, top=["n1"], topics=topics, title=MARKUP)
    page.goto(f"{offline(report)}#/statement/n1")
    expect(page.locator("mark").first).to_have_text(MARKUP)
    expect(page.locator("h1")).to_contain_text(MARKUP)
    expect(page.locator("a.node")).to_have_count(6)
    expect(page.locator(".drawing")).to_contain_text("14 more not drawn")
    assert page.locator("img").count() == 0 and page.locator("script").count() == 1


def test_the_fullest_brief_prints_on_one_page(page, tmp_path):
    long = f"{MARKUP} " * 9
    rows = [
        row(n, long, date=day(n // 10), rating=n % 11, columns={"via": ("chat", long)[n % 2]})
        for n in range(300)
    ]
    kinds, estimate = ("complaint", "praise", "remark"), Estimate(14, 11, 18, 0.9, 0.75, 40)
    nodes = [
        node(f"n{at}", long, range(200 + 2 * at, 300, 2), kinds[at % 3], estimate=estimate)
        for at in range(20)
    ]
    report = report_of(rows, nodes, title=long, scale=Scale(0, 10), is_masked=True)
    write_brief(report, tmp_path / "brief.html")
    page.goto((tmp_path / "brief.html").as_uri())
    expect(page.locator(".theme")).to_have_count(9)
    expect(page.locator("li")).to_have_count(6)
    expect(page.locator("li").last).to_contain_text("Higher in via chat")
    assert page.locator("img, script").count() == 0
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 1


def test_every_view_passes_over_an_echo_for_a_smaller_statement(page, offline, tmp_path):
    spans = {"Wide": (0, 10), "Echo": (0, 9), "Other": (10, 14), "Rare": (14, 16)}
    parts = [node(label, label, range(*span)) for label, span in spans.items()]
    edges = [Edge(label, "n1", 0.9, "engine") for label in spans]
    nodes = [node("n1", "Theme", range(20)), *parts]
    report = report_of([row(n) for n in range(20)], nodes, edges, top=["n1"])
    with (console := Console(width=80)).capture() as printed:
        console.print(overview(report, 10))
    write_svg(report, tmp_path / "drawing.svg")
    for shown in (printed.get(), (tmp_path / "drawing.svg").read_text(encoding="utf-8")):
        assert [label for label in spans if label in shown] == ["Wide", "Other", "Rare"]
    page.goto(f"{offline(report)}#/statements")
    expect(page.locator(".particulars span")).to_have_text(["Wide", "Other"])
