import pytest
from scripted import ScriptedEngine

import entailgraph
from entailgraph import InputError, Project

SANDWICH, FOOD, MEALS = (
    "Sandwiches are too expensive",
    "Food is too expensive",
    "Meals cost too much",
)
LIFT, SECRET = "The lift is broken", "The zeppelin hangar leaks"
ENGINE = ScriptedEngine([(SANDWICH, FOOD), (SANDWICH, MEALS), (FOOD, MEALS), (MEALS, FOOD)])


@pytest.fixture
def project(tmp_path):
    rows = list(enumerate([SANDWICH, FOOD, MEALS, LIFT, SECRET], 1))
    return entailgraph.build(rows, tmp_path / "p.db", engine=ENGINE)


@pytest.mark.parametrize(
    ("correct", "holds"),
    [
        (lambda p: p.rename(LIFT, "Lifts"), lambda p: p.node(LIFT).label == "Lifts"),
        (lambda p: p.merge(LIFT, SECRET), lambda p: p.node(LIFT) is p.node(SECRET)),
        (lambda p: p.split_off(FOOD, MEALS), lambda p: p.node(FOOD) is not p.node(MEALS)),
        (lambda p: p.hide(LIFT), lambda p: p.node(LIFT).id not in p.graph.top),
        (lambda p: p.add_edge(LIFT, FOOD), lambda p: "4" in p.node(FOOD).interactions),
        (lambda p: p.remove_edge(SANDWICH, FOOD), lambda p: "1" not in p.node(FOOD).interactions),
    ],
)
def test_a_correction_binds_survives_a_build_and_can_be_undone(project, correct, holds):
    assert not holds(project)
    correct(project)
    assert holds(project)
    entailgraph.build([(6, "The car park is full")], project.path, engine=ENGINE)
    assert project.graph.rows.used == 6
    assert holds(project)
    project.undo()
    assert not holds(project)


def test_a_pin_that_comes_back_counts_the_rows_added_meanwhile(project):
    project.pin(SANDWICH)
    project.unpin(SANDWICH)
    entailgraph.build([(6, SANDWICH)], project.path, engine=ENGINE)
    project.undo()
    assert project.node(SANDWICH).pinned
    assert project.node(SANDWICH).interactions == ("1", "6")
    assert {mention.interaction for mention in project.corrections[0].members} == {"1", "6"}


def test_impossible_corrections_are_explained(project):
    with pytest.raises(InputError, match="already entails"):
        project.add_edge(FOOD, SANDWICH)
    with pytest.raises(InputError, match="no edge"):
        project.remove_edge(LIFT, FOOD)
    with pytest.raises(InputError, match="Did you mean"):
        project.hide("The lift is brokn")
    with pytest.raises(InputError, match="no correction"):
        project.undo()


def test_the_command_line_tells_corrections_in_words(project, cli):
    project.rename(LIFT, "Lifts")
    assert cli("edit", project.path, "history").out == f"Renamed “{LIFT}” to “Lifts”\n"
    assert cli("edit", project.path, "undo").out == f"Undone: Renamed “{LIFT}” to “Lifts”\n"
    assert "no correction" in cli("edit", project.path, "undo").err


def test_corrections_export_as_pairs(project, cli):
    project.add_edge(LIFT, SECRET)
    project.remove_edge(SANDWICH, FOOD)
    lines = cli("edit", project.path, "pairs").out.splitlines()
    assert lines[0] == "text,hypothesis,label"
    assert f"{LIFT},{SECRET},entailment".lower() in lines
    assert f"{SANDWICH},{FOOD},unknown".lower() in lines


def test_deleting_leaves_no_text_behind_and_lasts(project):
    project.merge(SECRET, LIFT)
    project.rename(SECRET, "Building faults")
    project.delete(["5"])
    entailgraph.build([(5, SECRET)], project.path, engine=ENGINE)
    assert project.graph.rows.skipped == {"deleted": 1}
    assert [path.name for path in project.path.parent.iterdir()] == ["p.db"]
    assert b"eppel" not in project.path.read_bytes()
    assert project.node(LIFT).label == "Building faults"


def test_count_and_pin_with_the_real_engine(cli, tmp_path):
    rows = [(1, "The waiter was rude to us."), (2, "The staff were very friendly."), (3, LIFT)]
    entailgraph.build(rows, tmp_path / "p.db")
    assert cli(
        "count", tmp_path / "p.db", "The staff are unfriendly", "--json", "--pin"
    ).records == [{"count": 1, "supporting": ["1"], "contradicting": ["2"]}]
    project = Project.open(tmp_path / "p.db")
    assert project.node("The staff are unfriendly").interactions == ("1",)
    assert project.count("The swimming pool is too cold").count == 0
    assert cli("edit", project.path, "rename", LIFT, "Lifts").code == 0
    assert project.node(LIFT).label == "Lifts"


def test_an_added_edge_carries_the_nodes_below_along(project):
    project.add_edge(FOOD, LIFT)
    assert project.node(LIFT).interactions == ("1", "2", "3", "4")
