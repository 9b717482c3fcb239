import pytest
from scripted import ScriptedEngine

import entailgraph
from entailgraph import InputError

SECRET, LIFT = "The zeppelin hangar leaks", "The lift is broken again today"


def build(path, tmp_path, **options):
    return entailgraph.build(path, tmp_path / "p.db", engine=ScriptedEngine(), **options)


def texts(project):
    return sorted(row.text for row in project.interactions.values() if row.text)


@pytest.mark.parametrize("options", [{}, {"replace": True}, {"ids_per_file": True}])
def test_a_deleted_row_stays_out_until_it_is_restored(tmp_path, options):
    (tmp_path / "in.csv").write_text(f"id,text\n1,{SECRET}\n2,{LIFT}\n")
    project = build(tmp_path / "in.csv", tmp_path)
    project.delete("1")
    build(tmp_path / "in.csv", tmp_path, **options)
    assert b"eppel" not in project.path.read_bytes()
    with pytest.raises(InputError, match="not a deleted"):
        project.restore("2")
    project.restore("1")
    build(tmp_path / "in.csv", tmp_path)
    assert project.interactions["1"].text == SECRET


def test_a_change_in_another_column_neither_doubles_rows_nor_brings_one_back(tmp_path):
    (tmp_path / "in.csv").write_text(f"text,state\n{SECRET},open\n{LIFT},open\nGreat,open\n")
    project = build(tmp_path / "in.csv", tmp_path)
    project.delete(key for key, row in project.interactions.items() if row.text == SECRET)
    (tmp_path / "in.csv").write_text(f"text,state\n{SECRET},done\n{LIFT},done\nGreat,done\n")
    assert texts(build(tmp_path / "in.csv", tmp_path)) == ["Great", LIFT]
    (tmp_path / "next.csv").write_text("text,state\nGreat,new\nThe car park is always full,new\n")
    assert texts(build(tmp_path / "next.csv", tmp_path)).count("Great") == 2


def test_its_words_leave_pins_labels_history_and_file_names(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "zeppelin.txt").write_text(SECRET)
    (tmp_path / "in" / "other.txt").write_text(LIFT)
    project = build(tmp_path / "in", tmp_path)
    project.pin("The zeppelin hangar is wet")
    project.rename(LIFT, "Lifts and zeppelin")
    project.hide(SECRET)
    project.delete(key for key, row in project.interactions.items() if row.text == SECRET)
    build(tmp_path / "in", tmp_path)
    assert project.corrections == ()
    assert texts(project) == [LIFT]
    assert b"eppel" not in project.path.read_bytes()
