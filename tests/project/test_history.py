import pytest
from browsing import node, project_of, report_of, row

from entailgraph import InputError, Project


@pytest.fixture
def project(tmp_path):
    nodes = [node("n1", "Slow", range(4)), node("n2", "Cold", range(4, 6))]
    with project_of(report_of(list(map(row, range(8))), nodes), tmp_path / "p.db") as project:
        yield project


def test_any_correction_is_undone_by_name_and_redone(project):
    project.rename("n1", "Sluggish")
    project.exclude("n1", ["0"])
    renaming, excluding = project.history
    assert excluding.description == "Took #0 out of “Sluggish”"
    project.undo(renaming.name)
    assert (project.node("n1").label, project.node("n1").count) == ("Slow", 3)
    with pytest.raises(InputError, match="undone already"):
        project.undo(renaming.name)
    project.redo()
    assert project.node("n1").label == "Sluggish"
    with pytest.raises(InputError, match="nothing to redo"):
        project.redo()


def test_any_other_change_ends_redo(project):
    with Project.open(project.path) as other:
        for changer in (project, other):
            project.hide("n1")
            project.undo()
            assert project.undone.description == "Hid “Slow”"
            changer.set_side("n2", "remark")
            assert project.undone is None


def test_a_topic_is_renamed(project, cli):
    assert cli("edit", project.path, "rename-topic", "everything", "First").code == 0
    project.rename_topic("t1", "Second")
    project.undo(project.history[0].name)
    assert project.graph.topics[0].label == "Second"
    with pytest.raises(InputError, match="no topic 't9'"):
        project.rename_topic("t9", "Third")
