import json
import sqlite3
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pyoxigraph
import pytest

AMBIGUOUS = "The engine ignites the gasoline with its spark plug."
WITNESS = "The engine's spark plug combusts gasoline."


@pytest.fixture
def read(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *options, name="texts.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return cli("read", name, "-o", "texts.kb", *options)

    return run


def test_shows_what_is_open_and_then_which_sentence_settled_it(read):
    assert "open: its -refers-to-> engine" in read(AMBIGUOUS).out
    shown = read(WITNESS, name="more.txt")
    assert "ignite -instrument-> spark plug  settled by [2]" in shown.out
    assert f"[2] is: {WITNESS}" in shown.out
    assert "earlier ones revised: 1" in shown.err


def test_json_gives_every_triple_with_head_lemmas_and_the_rows_ids(read):
    records = read(f"id,text\na7,{AMBIGUOUS}\nb9,{WITNESS}\n", "--json", name="rows.csv").records
    fields = ("interaction", "subject", "relation", "object", "probability", "status")
    rows = [tuple(record[field] for field in fields) for record in records]
    assert ("a7", "ignite", "instrument", "plug", 1.0, "confirmed") in rows
    assert ("a7", "gasoline", "with", "plug", 0.0, "pruned") in rows
    assert list(dict.fromkeys(row[0] for row in rows)) == ["a7", "b9"]


def test_turtle_loads_and_asserts_only_what_is_sure_and_not_negated(read, cli):
    read(
        f'{AMBIGUOUS}\n{WITNESS}\nThe crew did not load the "odd\\" <bag>.\nI saw a man with a hat.'
    )
    assert cli("read", "-o", "texts.kb", "--export", "texts.ttl").code == 0
    store = pyoxigraph.Store()
    store.load(path="texts.ttl", format=pyoxigraph.RdfFormat.TURTLE)

    def labels(relation):
        query = f"""PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
            PREFIX relation: <urn:entailgraph:relation:>
            SELECT ?a ?b {{ [ rdfs:label ?a ] relation:{relation} [ rdfs:label ?b ] }}"""
        return {(row["a"].value, row["b"].value) for row in store.query(query)}

    assert ("ignite", "spark plug") in labels("instrument")
    assert labels("has") == {("engine", "spark plug")}
    assert ("load", "crew") not in labels("agent")
    assert store.query("ASK { ?s <urn:entailgraph:reading:negated> true }")
    assert store.query('ASK { ?s <urn:entailgraph:reading:status> "open" }')


def test_exports_json_and_drawings_in_which_text_stays_text(read, tmp_path):
    text = f'{AMBIGUOUS}\nThe sign said "<b>wet</b> & cold".'
    assert read(text, *("--export", "k.json", "--export", "k.svg", "--export", "k.dot")).code == 0
    exported = json.loads((tmp_path / "k.json").read_text())
    assert [one["text"] for one in exported["sentences"]] == text.splitlines()
    assert exported["sentences"][0]["readings"] > 1
    drawn = "\n".join(ElementTree.parse(tmp_path / "k.svg").getroot().itertext())
    assert "<b>wet</b> & cold" in drawn
    assert "instrument" in drawn
    assert r"\"<b>wet</b> &amp; cold\"" in (tmp_path / "k.dot").read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n?!\n", "empty"),
        ("Der Motor zündet das Benzin mit seiner Zündkerze.", "English"),
        ("Il motore accende la benzina con la sua candela.", "English"),
        ("Le moteur enflamme l'essence avec sa bougie.", "English"),
        ("El motor enciende la gasolina.", "English"),
        ("エンジンがガソリンに点火する。", "English"),
    ],
)
def test_empty_or_foreign_text_is_refused_and_changes_nothing(read, tmp_path, text, message):
    refused = read(text)
    assert (refused.code, message in refused.err) == (1, True)
    assert not (tmp_path / "texts.kb").exists()
    read(AMBIGUOUS)
    before = (tmp_path / "texts.kb").read_bytes()
    assert read(text).code == 1
    assert (tmp_path / "texts.kb").read_bytes() == before


def test_foreign_rows_among_english_ones_are_left_out_aloud(read):
    shown = read(f"{AMBIGUOUS}\nDas Essen im Zug war leider kalt und viel zu teuer.\n{WITNESS}")
    assert "Left out 1 of 3 texts, which are not in English" in shown.err
    assert "Essen" not in shown.out


@pytest.mark.parametrize(
    ("statement", "message"),
    [("PRAGMA user_version = 99", "newer"), ("PRAGMA application_id = 5", "not a knowledge base")],
)
def test_newer_and_foreign_databases_are_refused_untouched(read, tmp_path, statement, message):
    read(AMBIGUOUS)
    with closing(sqlite3.connect("texts.kb")) as connection:
        connection.execute(statement)
    before = (tmp_path / "texts.kb").read_bytes()
    assert message in read(WITNESS).err
    assert (tmp_path / "texts.kb").read_bytes() == before


def test_wrong_files_get_a_message(read, cli, tmp_path):
    assert "does not exist" in cli("read", "-o", "texts.kb").err
    assert ".ttl" in read(AMBIGUOUS, "--export", "texts.pdf").err
    assert not (tmp_path / "texts.kb").exists()
    assert "not a knowledge base" in cli("read", "texts.txt", "-o", "texts.txt").err
    assert (tmp_path / "texts.txt").read_text() == AMBIGUOUS


def test_a_second_writer_is_turned_away(read):
    read(AMBIGUOUS)
    with closing(sqlite3.connect("texts.kb", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "another command" in read(WITNESS).err


def test_a_run_outwaits_a_reader(read, monkeypatch):
    read(AMBIGUOUS)
    with closing(sqlite3.connect("texts.kb", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM sentences").fetchall()
        # The reader leaves only once the run says that it waits.
        monkeypatch.setattr(
            "entailgraph.runtime.database.logger.warning", lambda *_: reader.rollback()
        )
        assert not read(WITNESS).code
        assert not reader.in_transaction
        assert (WITNESS,) in reader.execute("SELECT text FROM sentences").fetchall()


def test_a_knowledge_base_that_is_cut_short_is_called_damaged(read):
    read(AMBIGUOUS)
    Path("texts.kb").write_bytes(Path("texts.kb").read_bytes()[:-700])
    assert "is damaged" in read(WITNESS).err


def test_a_released_knowledge_base_opens_and_is_read_on(read):
    """format-1.kb holds AMBIGUOUS, and was written by commit 674564d."""
    Path("texts.kb").write_bytes(Path(__file__).with_name("format-1.kb").read_bytes())
    assert "ignite -instrument-> spark plug  settled by [2]" in read(WITNESS).out


def test_ask_answers_from_the_turtle_export_with_the_documented_domain(read, cli, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "reading.md").read_text(encoding="utf-8")
    (tmp_path / "engines").mkdir()
    (tmp_path / "engines" / "domain.toml").write_text(manual.split("```toml")[1].split("```")[0])
    read(f"{AMBIGUOUS}\n{WITNESS}", "--export", "engines/engines.ttl")
    answered = cli("ask", "answer", "engines", "What parts does the engine have?", "--json")
    assert "spark plug" in json.dumps(answered.records[0]["rows"])
