import json
import random

import networkx as nx
import pandas as pd
import pytest
from scripted import ScriptedEngine

import entailgraph
from entailgraph import InputError, Project

TEXTS = [
    "They charge too much for sandwiches.",
    "Food is too expensive.",
    "The toilets were very dirty and the wifi did not work.",
    "The staff were friendly.",
    "The staff were not friendly.",
    "Food is too expensive.",
]


def test_the_demo_tells_its_story(demo_file, cli):
    project = Project.open(demo_file)
    food = project.node("Food is too expensive")
    assert project.node("They charge too much for sandwiches") in project.graph.below(food.id)[1:]
    assert food.id in project.graph.top[:10]
    shown = cli("show", demo_file).out
    assert shown.startswith("200 rows read")
    assert shown.index("Complaints") < shown.index(food.label) < shown.index("Praise")
    assert "sandwiches" in cli("show", demo_file, food.id, "--top", 50).out
    assert demo_file.with_suffix(".html").is_file()


def test_lateness_is_not_filed_under_punctuality(demo_file):
    project = Project.open(demo_file)
    on_time = project.node("The train was on time")
    assert on_time.kind == "praise"
    assert project.node("The train was late") not in project.graph.below(on_time.id)


def test_one_complaint_about_two_things_stays_two(demo_file):
    project = Project.open(demo_file)
    tickets, food = (project.node(f"{what} too expensive") for what in ("Tickets are", "Food is"))
    assert food not in project.graph.below(tickets.id)
    assert tickets not in project.graph.below(food.id)


def test_the_demo_graph_keeps_its_invariants(demo_file):
    project = Project.open(demo_file)
    graph = project.graph
    edges = nx.DiGraph((edge.source, edge.target) for edge in graph.edges)
    assert set(nx.transitive_reduction(edges).edges) == set(edges.edges)
    for node in graph.nodes.values():
        stated = {m.interaction for one in graph.below(node.id) for m in one.mentions}
        assert set(node.interactions) == stated
    in_topics = [one for topic in graph.topics for one in topic.interactions]
    assert sorted(in_topics) == sorted(
        k for k, row in project.interactions.items() if not row.skipped
    )
    assert not any(graph.nodes[node].count > graph.rows.used / 3 for node in graph.top)


def test_row_order_does_not_matter():
    shuffled = random.Random(0).sample(TEXTS, len(TEXTS))
    assert entailgraph.build(TEXTS).graph == entailgraph.build(iter(shuffled)).graph


def test_duplicates_count_and_negations_stay_apart():
    project = entailgraph.build(pd.DataFrame({"comment": TEXTS}))
    assert project.node("Food is too expensive").count == 3
    assert project.node("The staff were friendly").kind == "praise"
    assert project.node("The staff were not friendly").count == 1


@pytest.mark.parametrize("count", [0, 1, 2])
def test_tiny_files(cli, tmp_path, count):
    (tmp_path / "in.csv").write_text("\n".join(["text", *TEXTS[:count]]))
    assert cli("build", tmp_path / "in.csv", "-o", tmp_path / "p.db").code == 0
    assert cli("show", tmp_path / "p.db").out.startswith(f"{count} rows read: {count} used")
    assert cli("export", tmp_path / "p.db", "-o", tmp_path / "g.json").code == 0
    assert len(json.loads((tmp_path / "g.json").read_text())["nodes"]) == count


def test_every_row_is_accounted_for():
    french = "Je suis très déçue par la livraison, le colis est arrivé abîmé et personne ne répond."
    rows = enumerate([*TEXTS[:3], "", None, 42, "n/a", french])
    graph = entailgraph.build([*rows, (0, TEXTS[0])], engine=ScriptedEngine()).graph
    assert graph.rows.used == 3
    assert graph.rows.skipped == {
        "empty": 2,
        "no words": 1,
        "no statement": 1,
        "repeated id": 1,
        "unsupported language (fr)": 1,
    }


def test_a_topic_column_gives_the_topics():
    rows = [{"text": text, "Area": area} for text, area in zip(TEXTS, "aAbbbb", strict=True)]
    graph = entailgraph.build(rows, topic="area", engine=ScriptedEngine()).graph
    assert [(t.label, len(t.interactions)) for t in graph.topics] == [("b", 4), ("A", 2)]


def test_next_weeks_file_keeps_ids_and_asks_only_what_is_new(tmp_path):
    engine = ScriptedEngine([(TEXTS[0], TEXTS[1])])
    first = entailgraph.build(TEXTS, tmp_path / "p.db", engine=engine).graph
    asked = set(engine.asked)
    engine.asked.clear()
    assert entailgraph.build(TEXTS, tmp_path / "p.db", engine=engine).graph == first
    assert engine.asked == []

    later = entailgraph.build(
        ["The coffee is too expensive."], tmp_path / "p.db", engine=engine
    ).graph
    assert later.rows.used == first.rows.used + 1
    assert all(later.nodes[key].label == node.label for key, node in first.nodes.items())
    assert engine.asked
    assert asked.isdisjoint(engine.asked)

    other = ScriptedEngine(identity="another")
    entailgraph.build([], tmp_path / "p.db", engine=other)
    assert not asked.isdisjoint(other.asked)


def test_a_known_id_with_another_text_names_the_ways_out(tmp_path):
    for name, text in (("a.csv", TEXTS[0]), ("b.csv", TEXTS[3])):
        (tmp_path / name).write_text(f"id,text\n1,{text}\n")
    options = {"output": tmp_path / "p.db", "engine": ScriptedEngine()}
    entailgraph.build(tmp_path / "a.csv", **options)
    with pytest.raises(InputError, match=r"--replace.*--ids-per-file"):
        entailgraph.build(tmp_path / "b.csv", **options)
    project = entailgraph.build(tmp_path / "b.csv", replace=True, **options)
    assert project.interactions["1"].text == TEXTS[3]
    assert b"sandwiches" not in (tmp_path / "p.db").read_bytes()
    project = entailgraph.build(tmp_path / "a.csv", ids_per_file=True, **options)
    assert set(project.interactions) == {"1", "a.csv:1"}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (None, [], "does not exist"),
        ("id,text\n9,Slow\n", ["--text", "body"], "It has: 'id', 'text'"),
        ("likes,dislikes\nthe view was lovely,the bed was hard\n", [], "'likes', 'dislikes'"),
        ("text\nSlow\n", ["--lang", "fr"], "en (English), de (German), it (Italian)"),
        ("text\nLe colis est arrivé abîmé et personne ne répond à mes messages\n", [], "'fr'"),
        ('id,text\n8,fine\n9,"never closed\n', [], "in.csv, row 3"),
        ("date,text\n03/04/2026,Slow\n", [], "--day-first"),
        ("text\nSlow\n", ["--engine", "none"], "no engine"),
    ],
)
def test_bad_input_leaves_a_project_untouched(cli, demo_file, tmp_path, content, options, message):
    project = tmp_path / "p.db"
    project.write_bytes(demo_file.read_bytes())
    if content:
        (tmp_path / "in.csv").write_text(content)
    for target in (project, tmp_path / "new.db"):
        outcome = cli("build", tmp_path / "in.csv", "-o", target, *options)
        assert outcome.code == 1
        assert message in outcome.err
    assert project.read_bytes() == demo_file.read_bytes()
    assert {path.name for path in tmp_path.iterdir()} <= {"p.db", "in.csv"}
