import os
import resource
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from scripted import ScriptedEngine

import entailgraph
from entailgraph import Project, ProjectError
from entailgraph.project import migrations

OLD = ["Food is too expensive.", "The lift is broken."]
NEW = ["The coffee is too expensive.", "The lift is noisy."]


@pytest.fixture
def path(tmp_path):
    entailgraph.build(OLD, tmp_path / "p.db", engine=ScriptedEngine()).close()
    return tmp_path / "p.db"


@pytest.mark.parametrize("missing", [1, 700, 4096, 5000])
def test_a_project_that_is_cut_short_is_called_damaged(cli, path, missing):
    path.write_bytes(cut := path.read_bytes()[:-missing])
    for command in ("show",), ("export", "-o", path.with_suffix(".json")):
        outcome = cli(*command, path)
        assert outcome.code == 1 and "is damaged" in outcome.err
    assert path.read_bytes() == cut


def test_a_garbled_record_is_called_damaged(cli, path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE settings SET value = '[\"n1' WHERE name = 'top'")
    assert "is damaged" in cli("show", path).err


class Meddling(ScriptedEngine):
    def __init__(self, meddle):
        super().__init__()
        self.meddle = meddle

    def judge(self, pairs):
        self.meddle()
        return super().judge(pairs)


def test_a_killed_build_leaves_the_last_graph_and_resumes(path, monkeypatch):
    before = Project.open(path).graph
    script = (
        "import os, sys, entailgraph, scripted\n"
        "engine = scripted.ScriptedEngine()\n"
        "engine.judge = lambda pairs: os.kill(os.getpid(), 9)\n"
        f"entailgraph.build({NEW}, sys.argv[1], engine=engine)"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", script, path], env=environment).returncode == -9
    assert Project.open(path).graph == before
    # Parsing finished before the kill, so it must not happen again.
    monkeypatch.delattr("entailgraph.language.splitter.split_texts")
    assert entailgraph.build(NEW, path, engine=ScriptedEngine()).graph.rows.used == 4


def test_an_interrupted_first_build_says_how_to_go_on(tmp_path, cli):
    with pytest.raises(KeyboardInterrupt):
        engine = Meddling(lambda: signal.raise_signal(signal.SIGINT))
        entailgraph.build(OLD + NEW, tmp_path / "p.db", engine=engine)
    assert "run the same command again" in cli("show", tmp_path / "p.db").err


def test_a_second_writer_is_refused_while_readers_go_on(path):
    seen = []

    def meddle():
        seen.append(Project.open(path).graph.rows.used)
        with pytest.raises(ProjectError, match="another command"):
            Project.open(path).hide("The lift is broken")

    entailgraph.build(NEW, path, engine=Meddling(meddle))
    assert set(seen) == {2}


def test_a_full_disk_leaves_the_last_graph(path):
    before = Project.open(path).graph
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    rows = [f"The lift on floor {floor} is broken." for floor in range(60)]
    try:
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, limits[1]))
        with pytest.raises(ProjectError, match="disk space"):
            entailgraph.build(rows, path, engine=ScriptedEngine())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert Project.open(path).graph == before


def test_foreign_and_newer_files_are_refused_untouched(path, tmp_path):
    (tmp_path / "notes.db").write_text("my own notes, which are not a database " * 9)
    for file, statement in (
        (tmp_path / "other.db", "CREATE TABLE t(a)"),
        (path, "PRAGMA user_version=99"),
    ):
        with closing(sqlite3.connect(file)) as connection:
            connection.execute(statement)
    for name, message in (("notes.db", "not an"), ("other.db", "not an"), ("p.db", "newer")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(ProjectError, match=message):
            entailgraph.build(NEW, tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_an_older_file_is_migrated_whole(path, monkeypatch):
    before = Project.open(path).graph
    later = (*migrations.MIGRATIONS, "CREATE TABLE later(a)")
    monkeypatch.setitem(vars(migrations.PROJECT), "migrations", later)
    assert Project.open(path).graph == before
    with closing(sqlite3.connect(path)) as connection:
        recorded = connection.execute("SELECT max(version) FROM migrations").fetchone()
    assert recorded == (len(later),)


def test_help_and_show_do_not_load_torch(path):
    script = (
        "import sys\nfrom entailgraph.cli.main import app\n"
        "app(['--help'], standalone_mode=False)\n"
        "app(['show', sys.argv[1]], standalone_mode=False)\n"
        "assert not {'torch', 'spacy', 'sklearn'} & set(sys.modules)"
    )
    outcome = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert (outcome.returncode, outcome.stderr) == (0, "")


def test_no_command_connects_once_the_models_are_cached(cli, demo_file, tmp_path, monkeypatch):
    from entailgraph.engines import windows
    from entailgraph.models import encoder, pipelines

    entailgraph.build(OLD, engine=ScriptedEngine())
    for loader in (
        windows._load,
        encoder.load_encoder,
        pipelines.named,
    ):
        loader.cache_clear()
    attempts = []

    def refuse(*arguments, **options):
        attempts.append(arguments)
        raise OSError("the network is off")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    file, project = tmp_path / "in.csv", tmp_path / "p.db"
    file.write_text("\n".join(["text", *OLD, *NEW]))
    for command in (
        ["build", file, "-o", project],
        ["show", project],
        ["count", project, "Prices are too high"],
        ["edit", project, "hide", "The lift is broken"],
        ["export", project, "-o", tmp_path / "report.html"],
        ["split", OLD[0]],
        ["link", file],
        ["check", *OLD],
        ["models"],
    ):
        assert cli(*command).code == 0
    assert attempts == []
