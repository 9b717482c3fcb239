"""No command replaces a source, a read-only file or a user's table without --force."""

import json
import os
import shutil
import stat
from pathlib import Path

import openpyxl
import pytest
from scripted import ScriptedEngine

import entailgraph
from entailgraph.report.pairs import write_pairs
from entailgraph.runtime.outputs import draft_folder, replacing

TEXTS = "text\nThe soup is cold.\nThe seats are dirty.\n"
PAIRS = "text,hypothesis,label\r\na cat sleeps,an animal sleeps,entailment\r\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    (folder / "in.csv").write_text(TEXTS)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        entailgraph.build("in.csv", "p.db", engine=ScriptedEngine([]), lang="en").close()
    return folder


@pytest.fixture(autouse=True)
def inside(built, tmp_path, monkeypatch):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def refused(cli, path, reason, *command):
    before = Path(path).read_bytes()
    outcome = cli(*command)
    assert outcome.code == 1 and reason in outcome.err and "--force" in outcome.err
    assert Path(path).read_bytes() == before


@pytest.mark.parametrize("command", [("export", "p.db"), ("edit", "p.db", "pairs")])
def test_a_source_is_replaced_only_by_force(cli, command):
    Path("link.csv").symlink_to("in.csv")
    for name in ("in.csv", "link.csv"):
        refused(cli, "in.csv", "one of the sources", *command, "-o", name)
    assert not cli(*command, "-o", "in.csv", "--force").code
    assert Path("in.csv").read_text() != TEXTS


def test_a_source_is_known_from_another_folder(cli, tmp_path, monkeypatch):
    Path("away").mkdir()
    Path("p.db").rename("away/p.db")
    monkeypatch.chdir("away")
    refused(cli, "../in.csv", "one of the sources", "export", "p.db", "-o", "../in.csv")


def test_an_export_may_have_the_name_of_a_source_elsewhere(cli):
    Path("out").mkdir()
    assert [cli("export", "p.db", "-o", "out/in.csv").code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("name", ["o.csv", "o.xlsx", "o.json", "o.html", "o.svg", "o.dot"])
def test_an_earlier_export_is_replaced_unless_it_is_read_only(cli, name):
    Path(name).touch()
    command = ("export", "p.db", "-o", name)
    assert [cli(*command).code for _ in range(2)] == [0, 0]
    Path(name).chmod(0o444)
    refused(cli, name, "read-only", *command)
    assert not cli(*command, "--force").code


def test_a_users_own_table_stays(cli):
    Path("own.csv").write_text("id,statement\n1,Mine\n")
    Path("own.json").write_text('[{"text": "Mine"}]')
    Path("broken.xlsx").write_text("not a workbook")
    assert not cli("export", "p.db", "-o", "own.xlsx").code
    book = openpyxl.load_workbook("own.xlsx")
    book["Summary"]["Z1"] = "my notes"
    book.save("own.xlsx")
    for name in ("own.csv", "own.json", "own.xlsx", "broken.xlsx"):
        refused(cli, name, "not an earlier export", "export", "p.db", "-o", name)


def test_exported_pairs_are_told_from_a_users_own(cli):
    with entailgraph.Project.open("p.db", engine=ScriptedEngine([])) as project:
        project.add_edge("The soup is cold", "The seats are dirty")
        write_pairs(project, Path("pairs.csv"))
        project.undo()
        write_pairs(project, Path("pairs.csv"))
    Path("own.csv").write_text(PAIRS)
    refused(cli, "own.csv", "not an earlier export", "edit", "p.db", "pairs", "-o", "own.csv")


def test_force_never_replaces_a_project(cli):
    shutil.copy("p.db", "p.json")
    assert "is a project" in cli("export", "p.db", "-o", "p.json", "--force").err


def test_the_other_commands_refuse_before_they_work(cli):
    Path("pairs.csv").write_text(PAIRS)
    Path("own.ttl").write_text("<urn:a> <urn:b> <urn:c> .")
    Path("out").mkdir()
    for name in ("match", "ask", "engine"):
        Path(f"out/{name}.json").write_text(json.dumps([{"id": 1, "text": "Mine"}]))
    Path("out/engine.json").chmod(0o444)
    foreign = "not an earlier export"
    refused(cli, "pairs.csv", "sources", "analyse", "pairs.csv", "-o", "pairs.csv")
    refused(cli, "own.ttl", foreign, "read", "in.csv", "-o", "kb.db", "--export", "own.ttl")
    refused(cli, "out/match.json", foreign, "match", "learn", "--issues", "in.csv", "-o", "out")
    refused(cli, "out/ask.json", foreign, "ask", "learn", "in.csv", "-o", "out")
    refused(cli, "out/engine.json", "read-only", "train", "pairs.csv", "-o", "out")


def test_drafts_take_their_permissions_from_the_target_folder(tmp_path):
    with replacing(tmp_path / "new.txt") as draft:
        assert draft.parent == tmp_path
    Path("plain.txt").touch()
    Path("plain").mkdir()
    assert Path("new.txt").stat().st_mode == Path("plain.txt").stat().st_mode
    with draft_folder(tmp_path) as folder:
        assert folder.stat().st_mode == Path("plain").stat().st_mode
    assert not folder.exists()


@pytest.mark.skipif(os.name == "nt", reason="Modes are POSIX's.")
def test_a_private_file_stays_private_while_it_is_replaced():
    Path("private.txt").touch(0o600)
    with replacing(Path("private.txt")) as draft:
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
