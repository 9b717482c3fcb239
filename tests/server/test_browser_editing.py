"""Corrections, made on the served page. No model runs."""

import pytest
from browsing import card, done, figure, node, press, project_of, report_of, row, section, served
from playwright.sync_api import expect

from entailgraph import Edge


@pytest.fixture
def planted(tmp_path):
    """n4 lies under n3, and that under the theme n1. Row 20 was skipped."""
    rows = [*map(row, range(20)), row(20, "Thanks, wifi", skipped="no statement")]
    nodes = [
        node("n1", "The wifi is slow", range(8)),
        node("n2", "The food is cold", range(10, 16)),
        node("n3", "Pages load slowly", range(3)),
        node("n4", "Maps load slowly", range(1)),
        node("n5", "Slow wifi on board", range(7, 9)),
    ]
    edges = [Edge("n3", "n1", 1.0, "estimate"), Edge("n4", "n3", 0.8, "engine")]
    report = report_of(rows, nodes, edges, top=["n1", "n2", "n5"])
    with project_of(report, tmp_path / "p.db") as project, served(project) as address:
        yield project, address


def test_quotes_go_out_and_in_and_a_side_is_corrected(page, planted):
    project, address = planted
    page.goto(f"{address}#/statement/n2")
    press(page, "Take #10 out of The food is cold")
    done(page, "Took #10 out of “The food is cold”")
    expect(figure(page, "Interactions")).to_have_text("5")
    press(page, "Change side")
    page.get_by_role("radio", name="Praise").check()
    press(page, "Change side")
    done(page, "as praise")
    assert project.node("n2").kind == "praise"
    section(page, "Coverage")
    press(page, "Put #20 in a theme")
    page.get_by_label("Find by its words").fill("wifi is")
    page.get_by_role("radio").check()
    press(page, "Put in a theme")
    done(page, "Put #20 in “The wifi is slow”")
    expect(figure(page, "Used")).to_have_text("21")
    assert project.node("n1").count == 9


def test_a_merge_offers_the_similar_first_takes_a_label_and_keeps_old_links(page, planted):
    project, address = planted
    page.goto(f"{address}#/statement/n1")
    press(page, "Merge")
    expect(page.locator(".choice").first).to_contain_text("Slow wifi on board")
    page.get_by_role("radio").first.check()
    page.get_by_label("Label").fill("Poor wifi")
    press(page, "Merge")
    done(page, "Merged “Slow wifi on board” into “The wifi is slow”, now “Poor wifi”")
    page.goto(f"{address}#/statement/n5")
    expect(page.locator("h1")).to_contain_text("Poor wifi")
    expect(figure(page, "Interactions")).to_have_text("9")
    press(page, "Undo")
    expect(page.locator("h1")).to_contain_text("Slow wifi on board")
    press(page, "Redo")
    expect(page.locator("h1")).to_contain_text("Poor wifi")
    assert len(project.corrections) == 1


def test_undo_takes_back_the_correction_that_its_notice_names(page, planted):
    project, address = planted
    page.goto(f"{address}#/statement/n1")
    press(page, "Rename")
    page.get_by_label("Label").fill("???")
    press(page, "Rename")
    expect(page.get_by_role("alert")).to_contain_text("needs words")
    page.get_by_label("Label").fill("My own label")
    press(page, "Rename")
    done(page, "Renamed “The wifi is slow” to “My own label”")
    project.hide("n2")
    press(page, "Undo")
    done(page, "Undone: Renamed")
    assert project.node("n1").label == "The wifi is slow" and project.node("n2").hidden
    section(page, "Corrections")
    expect(card(page, "History").locator("td.name")).to_have_text(["Hid “The food is cold”"])
    page.goto(f"{address}#/statement/n2")
    press(page, "Show again")
    expect(figure(page, "Interactions")).to_have_text("6")


def test_a_label_in_use_offers_a_merge_and_a_topic_is_renamed(page, planted):
    project, address = planted
    page.goto(f"{address}#/statement/n5")
    press(page, "Rename")
    page.get_by_label("Label").fill("the WiFi is slow.")
    press(page, "Rename")
    expect(page.get_by_role("alert")).to_contain_text("has that label already")
    press(page, "Merge the two")
    done(page, "Merged")
    assert project.graph.top == ("n5", "n2")
    page.goto(f"{address}#/topic/t1")
    press(page, "Rename")
    page.get_by_label("Label").fill("On board")
    press(page, "Rename")
    expect(page.locator("h1")).to_contain_text("On board")


def test_links_are_made_and_removed_even_across_a_hidden_statement(page, planted):
    project, address = planted
    page.goto(f"{address}#/statement/n3")
    press(page, "Hide")
    done(page, "Hid")
    page.goto(f"{address}#/statement/n4")
    # Half of the bridge is an estimate, so the engine has not judged the whole.
    expect(page.locator(".edge text")).to_have_text(["est."])
    press(page, "Unlink The wifi is slow")
    done(page, "Took “Maps load slowly” from under")
    assert not project.graph.parents("n4")
    press(page, "Put under")
    page.get_by_role("radio", name="Slow wifi on board").check()
    press(page, "Put under")
    done(page, "Put “Maps load slowly” under")
    assert Edge("n4", "n5", 1.0, "user") in project.graph.edges


def test_a_wording_is_split_off(page, editable):
    project, address = editable
    first, second = (project.node(key) for key in project.graph.top[:2])
    project.merge(first.id, second.id)
    page.goto(f"{address}#/statement/{first.id}")
    press(page, "Split off")
    page.get_by_role("checkbox", name=second.label, exact=True).check()
    press(page, "Split off")
    done(page, "Split")
    assert project.node(second.label) != project.node(first.label)
