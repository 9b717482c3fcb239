"""The summary, with the real models."""

import json
from pathlib import Path

import numpy as np
import pytest
from scripted import ScriptedEngine

import entailgraph
from entailgraph import Project
from entailgraph.models.meanings import meanings_of
from entailgraph.runtime.executor import Executor, dealt
from entailgraph.themes.catalogue import catalogue

HERE = Path(__file__).parent


def ids(*numbers):
    return tuple(sorted(map(str, numbers)))


def of_kind(project, kind):
    nodes = project.graph.nodes.values()
    return {key for node in nodes if node.kind == kind for key in node.interactions}


@pytest.fixture
def demo(demo_file, tmp_path):
    (tmp_path / "p.db").write_bytes(demo_file.read_bytes())
    return Project.open(tmp_path / "p.db")


def test_the_largest_things_come_first(demo):
    themes = [demo.graph.nodes[key] for key in demo.graph.top]
    assert [node.count for node in themes] == sorted((node.count for node in themes), reverse=True)
    assert len({node.label for node in themes}) == len(themes)
    leading = {key for node in themes[:8] for key in node.interactions}
    for word in ("wifi", "late", "friendly"):
        saying = {key for key, row in demo.interactions.items() if word in row.text.split()}
        assert len(saying & leading) >= 0.7 * len(saying) > 0


def test_a_theme_has_one_number_everywhere(demo, cli, tmp_path):
    entailgraph.export(demo, tmp_path / "g.json", mask=False)
    exported = {one["id"]: one for one in json.loads((tmp_path / "g.json").read_text())["nodes"]}
    for key in demo.graph.top[:3]:
        node = demo.graph.nodes[key]
        found = demo.count(node.label.upper())
        assert found.supporting == node.interactions == tuple(exported[key]["interactions"])
        assert set(found.supporting).isdisjoint(found.contradicting)
        assert demo.pin(node.label).interactions == node.interactions


def test_a_pin_has_the_count_and_moves_no_other(demo):
    before = {key: node.interactions for key, node in demo.graph.nodes.items()}
    inner = next(n for n in demo.graph.nodes.values() if n.id not in demo.graph.top and n.count > 2)
    for statement in ("The carriages smell bad", inner.label):
        counted = demo.count(statement).supporting
        pinned = demo.pin(statement)
        assert pinned.interactions == counted
        assert pinned.id in demo.graph.top
        before.pop(pinned.id, None)
        assert all(demo.graph.nodes[key].interactions == own for key, own in before.items())
    entailgraph.build([], demo.path)
    assert demo.node(pinned.id).interactions == counted


def test_a_merge_is_the_union_under_the_chosen_label(demo, cli):
    first, second = (demo.graph.nodes[key] for key in demo.graph.top[:2])
    assert cli("edit", demo.path, "merge", first.id, second.id, "--label", "Both").code == 0
    merged = demo.node("Both")
    assert (merged.id, set(merged.interactions)) == (
        first.id,
        {*first.interactions, *second.interactions},
    )
    assert demo.count("Both").count == merged.count
    demo.undo()
    assert (demo.node(first.id), demo.node(second.id)) == (first, second)


@pytest.mark.parametrize(
    ("statement", "plain", "others"),
    [
        (
            "Lower the parking fees",
            ["Reduce parking fees!", "PARKING FEES ARE TOO HIGH!"],
            [
                "The parking fees are fair.",
                "The library fees are fine.",
                "Parking is hard to find.",
            ],
        ),
        (
            "The queue was too long",
            ["Queue time was ridiculous", "We queued for ages."],
            ["There was no queue at all.", "The film was too long."],
        ),
        (
            "We need more roundabouts",
            ["Please build more roundabouts.", "Not enough roundabouts."],
            ["ADDING ROUNDABOUTS IS NOT THE ANSWER", "We need more teachers."],
        ),
        (
            "Der Saal ist zu kalt",
            ["Im Saal war es eiskalt.", "Viel zu kalt im Saal."],
            ["Der Saal ist zu warm.", "Die Suppe ist lecker."],
        ),
    ],
)
def test_a_statement_finds_its_plain_cases_and_not_their_opposites(statement, plain, others):
    project = entailgraph.build(enumerate([*plain, *others]))
    assert project.count(statement).supporting == ids(*range(len(plain)))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Best service ever", "praise"),
        ("I would recommend this hotel", "praise"),
        ("Posizione centralissima", "praise"),
        ("Es saugt enorm viel Akku", "complaint"),
    ],
)
def test_sides(text, kind):
    assert [fragment.side for fragment in entailgraph.split(text)] == [kind]


def test_background_in_a_complaint_is_neither():
    project = entailgraph.build(["The bill was paid. You still cut off my line. Nobody answers."])
    assert not any("bill" in node.label for node in project.graph.nodes.values())


@pytest.mark.parametrize("best", [1, 5])
def test_a_rating_gives_a_bare_subject_its_side_whichever_end_is_best(best):
    texts = [("Lovely staff", best), ("Rude staff", 6 - best)] * 8
    texts += [("The garden", best), ("The garden", 6 - best)]
    project = entailgraph.build(
        {"id": at, "text": text, "rating": rating} for at, (text, rating) in enumerate(texts)
    )
    assert "16" in of_kind(project, "praise") - of_kind(project, "complaint")
    assert "17" in of_kind(project, "complaint") - of_kind(project, "praise")


def test_no_complaints_and_non_answers():
    project = entailgraph.build(HERE / "no-complaints.csv")
    assert of_kind(project, "complaint") == set(ids(*range(19, 25)))
    assert all(project.interactions[key].skipped for key in ids(*range(13, 19)))
    late = [n for n in map(project.node, project.graph.top) if "19" in n.interactions]
    assert ids(19, 20, 21) in [node.interactions for node in late]


@pytest.mark.parametrize(
    "text", ["Did not answer", "Dazu keine Angaben", "Preferisco non dire nulla"]
)
def test_a_non_answer_leaves_the_base(text):
    graph = entailgraph.build([text, "The lift is broken."]).graph
    assert (graph.rows.used, graph.rows.skipped) == (1, {"no statement": 1})


def test_lists_and_run_ons():
    project = entailgraph.build(HERE / "lists-run-ons.csv")
    themes = [project.node(key) for key in project.graph.top]
    found = {(node.kind, node.interactions) for node in themes}
    assert ("complaint", ids(1, 2, 4, 5, 6, 8, 10, 11)) in found
    assert ("complaint", ids(1, 3, 4, 5, 6, 7, 9, 12)) in found
    assert ("complaint", ids(1, 2, 3, 4, 7, 8, 11)) in found
    assert ("praise", ids(3, 5, 7, 8, 9, 12)) in found
    assert all(node.label[0].isalpha() for node in project.graph.nodes.values())


def test_tickets_count_across_languages():
    project = entailgraph.build(HERE / "html-ticket-template.csv")
    themes = [project.node(key).interactions for key in project.graph.top]
    assert set(themes[:3]) == {ids(1, 2, 4, 8, 11), ids(2, 3, 7, 9), ids(3, 5, 9, 12)}
    assert set(themes[3:]) == {ids(5), ids(10)}


def test_a_chat_has_its_four_complaints():
    project = entailgraph.build(HERE / "whatsapp-export.txt", agents="Forno Verde")
    themes = [project.node(key) for key in project.graph.top]
    labels = [node.label.lower() for node in themes if node.kind == "complaint"]
    assert len(labels) == 4
    assert all(any(word in one for one in labels) for word in ("cold", "rude", "drinks", "late"))


def test_an_article_is_no_reason_to_count():
    answers = ["The garden", "Garden", "The teachers", "The lunches", "Music", "Library"]
    project = entailgraph.build([{"What did you like?": text} for text in answers])
    assert len(project.count("The garden").supporting) == 2


def test_only_what_an_engine_judged_is_credited_to_it():
    food = ["Food is too expensive", "Sandwiches are too expensive", "The soup costs a fortune"]
    engine = ScriptedEngine([(food[1], food[0])])
    project = entailgraph.build(food, engine=engine)
    asked = {(pair.text, pair.hypothesis) for pair in engine.asked}
    nodes = project.graph.nodes
    judged = [edge for edge in project.graph.edges if edge.origin == "engine"]
    assert judged
    assert {(nodes[edge.source].label, nodes[edge.target].label) for edge in judged} <= asked
    assert project.node(food[0]).count == 2


def test_themes_last_and_new_ones_come_from_what_is_left(demo):
    before = {key: demo.graph.nodes[key].label for key in demo.graph.top}
    new = [f"The {thing} is broken." for thing in ("lift", "station lift", "elevator")] * 3
    entailgraph.build(enumerate(new, 9000), demo.path)
    after = {key: demo.graph.nodes[key].label for key in demo.graph.top}
    assert before.items() <= after.items()
    assert any({"9000", "9001", "9002"} <= set(demo.node(key).interactions) for key in after)


def test_a_few_rows_with_no_news_join_the_themes_and_topics(demo):
    before, food = demo.graph, demo.node("Food is too expensive")
    entailgraph.build([("new", "The food on board is too expensive.")], demo.path)
    assert "new" in demo.node(food.id).interactions
    assert set(demo.graph.top) == set(before.top)
    grown = {t.label: set(t.interactions) - {"new"} for t in demo.graph.topics}
    assert grown == {t.label: set(t.interactions) for t in before.topics}
    assert food.id in next(t for t in demo.graph.topics if "new" in t.interactions).top


def test_working_in_parts_changes_no_node(demo, monkeypatch):
    before = demo.graph
    monkeypatch.setattr(dealt, "__defaults__", (70,))
    monkeypatch.setattr("entailgraph.models.meanings.AT_ONCE", 70)
    monkeypatch.setattr("entailgraph.graph.ordering.AT_ONCE", 3)
    monkeypatch.setattr("entailgraph.graph.inside._MOST_TEXTS", 5)
    graph = entailgraph.build([], demo.path, topics=4).graph
    assert graph.nodes == before.nodes
    assert sorted(key for topic in graph.topics for key in topic.interactions) == sorted(
        key for topic in before.topics for key in topic.interactions
    )


@pytest.mark.parametrize("language", ["en", "de", "it"])
def test_the_catalogue_was_made_with_the_shipped_encoder(language):
    shipped = catalogue(language)
    fresh = meanings_of([heading.text for heading in shipped.headings[::200]], Executor())
    assert np.einsum("ij,ij->i", fresh.vectors, shipped.meanings[::200].vectors).min() > 0.99
