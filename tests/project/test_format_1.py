"""format-1.db was written by commit 674564d: 14 rows, one of each correction, and a deletion."""

from pathlib import Path

import pytest

import entailgraph
from entailgraph import Project

ACTIONS = ["rename", "merge", "hide", "add-edge", "pin", "remove-edge", "split"]


@pytest.fixture
def project(tmp_path):
    (tmp_path / "p.db").write_bytes(Path(__file__).with_name("format-1.db").read_bytes())
    return Project.open(tmp_path / "p.db")


def check_corrections(project):
    assert [one.action for one in project.corrections][: len(ACTIONS)] == ACTIONS
    assert project.node("Lift faults").interactions == ("5", "6", "7")
    assert project.node("The roof leaks") is project.node("A zeppelin blocked the view")
    assert project.node("The music is too loud").hidden
    assert project.node("The internet is bad").pinned
    assert project.node("The internet is bad").interactions == ("8", "9")
    assert "1" not in project.node("Food is too expensive").interactions
    assert project.node("Meals cost too much") is not project.node("Food is too expensive")
    assert project.interactions["13"].skipped == "deleted"


def test_it_opens_as_it_was_stored(project):
    check_corrections(project)
    assert project.graph.top == ("n1", "n14", "n7", "n4", "n2")
    assert (len(project.graph.nodes), len(project.graph.edges)) == (13, 6)


def test_new_corrections_go_on_top(project):
    stored = project.graph
    project.rename("n1", "Food prices")
    project.unpin("The internet is bad")
    assert Project.open(project.path).node("Food prices").count == 3
    assert "n14" not in project.graph.top
    project.undo()
    project.undo()
    assert project.graph == stored
    check_corrections(project)


def test_its_corrections_bind_the_next_build(project):
    entailgraph.build(
        [(13, "The towels smelled of diesel."), (15, "The pool is cold.")], project.path
    )
    check_corrections(project)
    assert project.graph.rows.used == 14
    assert project.node("Lift faults").id == "n2"


def test_one_of_its_corrections_can_be_undone(project):
    project.undo()
    assert [one.action for one in project.corrections] == ACTIONS[:-1]
    assert "4" in project.node("Food is too expensive").interactions


def test_a_read_only_file_opens_and_stays_as_it_is(tmp_path, monkeypatch):
    stored = Path(__file__).with_name("format-1.db").read_bytes()
    (tmp_path / "p.db").write_bytes(stored)
    # Permissions do not bind root, as which the tests may run.
    monkeypatch.setattr("os.access", lambda path, mode: False)
    project = Project.open(tmp_path / "p.db")
    check_corrections(project)
    with pytest.raises(entailgraph.ProjectError, match="read-only"):
        project.hide("n1")
    assert (tmp_path / "p.db").read_bytes() == stored
