"""Names, addresses and handles stay out of exports. Everyone here is made up."""

import csv
import json
import re
import zipfile
from pathlib import Path

import pytest
from scripted import ScriptedEngine

import entailgraph
from entailgraph import Interaction, to_frames
from entailgraph.language.privacy.masking import MARK
from entailgraph.language.privacy.redaction import Redactor
from entailgraph.language.privacy.streets import completed
from entailgraph.report import saved_tags
from entailgraph.report.aliases import aliases_for
from entailgraph.report.columns import chosen_columns
from entailgraph.runtime.executor import Executor

CASES = Path(__file__).with_name("names-addresses.csv")
SECRETS = re.compile(
    "gwenllian|thorncastle|larkspindle|oakhurst|zz4|9qt|\\borla\\b|penhaligan|wetherbank|dashiell"
    "|okonmere|quirin|aldersperg|birkenhalm|00123|musterhausen|fiordalisi|ombretta|valdirosa",
    re.I,
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    path = tmp_path_factory.mktemp("names") / "Gwenllian Thorncastle.db"
    with entailgraph.build(CASES, path, engine=ScriptedEngine()) as built:
        built.pin("Ask Margaret Oyelaran about the router")
        yield built


@pytest.mark.parametrize("extension", ["json", "graphml", "dot", "html", "xlsx", "csv", "svg"])
def test_no_format_holds_a_name_an_address_or_a_handle(project, tmp_path, extension):
    entailgraph.export(project, path := tmp_path / f"out.{extension}")
    written = path.read_bytes()
    if extension == "xlsx":
        with zipfile.ZipFile(path) as archive:
            written = b"".join(map(archive.read, archive.namelist()))
    assert SECRETS.findall(written.decode()) == []
    if extension == "svg":
        # The drawing of the whole project leaves out a pin that counts nothing.
        entailgraph.export(project, path, node="Ask Margaret Oyelaran about the router")
        written = path.read_bytes()
    assert b"Oyelaran" not in written and b"router" in written


def test_words_that_can_be_names_stay(project):
    texts = to_frames(project)["interactions"].set_index("id")["text"]
    with CASES.open(encoding="utf-8") as file:
        for row in list(csv.DictReader(file))[11:]:
            assert texts[row["id"]] == row["comment"]


def test_a_name_is_found_anywhere_in_a_long_text():
    texts = [f"{'The lift is slow. ' * n}Mrs Helen Okoro was rude." for n in range(9, 30)]
    redactor = Redactor([], Executor())
    redactor.read(texts)
    for text in texts:
        assert redactor.text(text).startswith(text.partition("Mrs")[0])
        assert redactor.text(text).endswith(f"{MARK * 5} {MARK * 5} was rude.")


@pytest.mark.parametrize(
    ("before", "address", "after"),
    [
        ("It went to ", "Flat 2, 9 Old Kiln Row, Leek ST13 9ZZ", " again."),
        ("Ich wohne in der ", "Lange-Reihe-Straße 4a, 20099 Hamburg", " und warte."),
        ("Abito in ", "largo dei Tigli 3, scala B", " da un anno."),
    ],
)
def test_an_address_that_is_found_in_part_is_masked_whole(before, address, after):
    text = before + address + after
    first = re.compile(r"\w+").search(text, len(before))
    assert [text[slice(*span)] for span in completed(text, [first.span()])] == re.findall(
        r"\w+", address
    )
    assert not list(completed(text, []))


def test_a_firms_handle_does_not_make_its_name_personal():
    texts = ["@parcels is late", "@parcels lost it", "Two parcels came wet."]
    assert Redactor(texts, Executor()).text(texts[-1]) == texts[-1]


def test_ids_that_name_someone_get_stand_ins():
    personal = ["anna.rossi", "Anna Rossi~2", "@anna", "jdoe84", "KlausMeier", "a%40example.com"]
    personal += ["Maria Bianchi.csv:1", "Maria Bianchi.csv:2"]
    codes = ["17", "T-1234567", "ticket-1", "ticket-2", "3fa9bcde01aa", "R_1a2BcD3eFg", "en1"]
    codes += ["reviews.csv:7", "reviews.csv:8", "123e4567-e89b-12d3-a456-426614174000", "late"]
    assert set(aliases_for({*personal, *codes}, Redactor([], Executor()))) == set(personal)


def test_a_column_is_judged_by_its_values_too():
    columns = {
        "Submitted by": ("x", "y"),
        "Absender": ("x", "y"),
        "Team": ("Anna Keller", "Tom Fisher"),
        "Zuständig": ("m.schneider", "petra.vogel"),
        "Chi": ("GIULIA FERRARI", "marco conti"),
        "Sede": ("Via Verdi 12", "Via Po 3"),
        "channel": ("chat", "mobile_app"),
        "Filiale": ("Hamburg", "Köln"),
        "piano": ("Base", "Premium"),
    }
    rows = [
        Interaction(str(at), "", "", columns={name: two[at % 2] for name, two in columns.items()})
        for at in range(4)
    ]
    assert chosen_columns(rows, None, Executor()) == ["channel", "Filiale", "piano"]


def test_a_large_project_is_tagged_once(project, tmp_path, monkeypatch):
    monkeypatch.setattr(saved_tags, "_WORTH_SAVING", 1)
    entailgraph.export(project, path := tmp_path / "out.json")
    first = json.loads(path.read_text())
    monkeypatch.delattr("entailgraph.models.tagger.load_tagger")
    entailgraph.export(project, path)
    assert json.loads(path.read_text()) == first


def test_a_statement_that_serves_as_its_code_is_masked_too(tmp_path):
    codebook = [{"statement": "Margaret Oyelaran was rude to me"}]
    project = entailgraph.build(["The lift is broken."], codebook=codebook, engine=ScriptedEngine())
    entailgraph.export(project, tmp_path / "out.json")
    written = (tmp_path / "out.json").read_text()
    assert "Oyelaran" not in written and "rude to me" in written
