import csv

import openpyxl
import pytest

import entailgraph
from entailgraph import InputError, to_frames

ROWS = [
    "The soup was cold.",
    "The pasta was delicious.",
    "The waiter was rude.",
    "We waited an hour for a table.",
    "The toilets were filthy.",
    "The toilets were dirty.",
    "=The music was too loud, call 0171 5550123.",
    "The music was far too loud.",
    "The prices are too high.",
    "It is too expensive.",
]
CODEBOOK = [
    {"code": "F", "statement": "Food"},
    {"code": "S", "statement": "The service is bad", "examples": "The waiter was rude"},
    {"code": "W", "statement": "The wait was too long", "parent": "S"},
]


@pytest.fixture
def project(tmp_path):
    return entailgraph.build(enumerate(ROWS), tmp_path / "p.db", codebook=CODEBOOK)


def themes(project):
    return [project.node(key) for key in project.graph.top]


def theme_of(project, row):
    return next(node for node in themes(project) if row in node.interactions)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_exported_codebook_gives_the_same_counts(project, tmp_path, suffix):
    project.rename(theme_of(project, "4").id, "Hygiene")
    project.merge(theme_of(project, "7").id, theme_of(project, "8").id, label="Noise and prices")
    project.pin("The soup is too cold")
    path = tmp_path / f"codes.{suffix}"
    assert "5550123" not in to_frames(project)["codebook"].to_csv()
    entailgraph.export(project, path, table="codebook", mask=False)
    again = entailgraph.build(enumerate(ROWS), codebook=path)
    assert {(n.code, n.label, n.kind, n.interactions) for n in themes(again) if n.code} == {
        (n.code or n.id, n.label, n.kind, n.interactions) for n in themes(project)
    }


def test_the_summary_says_what_is_new_and_unchecked(project, tmp_path):
    summary = to_frames(project)["summary"]
    assert set(summary.query("code != ''")["origin"]) == {"codebook"}
    assert set(summary.query("code == ''")["origin"]) == {"new"}
    assert set(summary["review"]) == {"unchecked"} and summary["estimate"].isna().all()
    (tmp_path / "mine.csv").write_text("statement\nFood\n")
    with pytest.raises(InputError, match="may have been edited"):
        entailgraph.export(project, tmp_path / "mine.csv", table="codebook")


def test_a_workbook_to_review_comes_back(project, cli, tmp_path):
    path = tmp_path / "review.xlsx"
    project.rename(theme_of(project, "4").id, "Dirt; smell")
    project.rename(theme_of(project, "7").id, "Feedback")
    for _ in range(2):
        assert not cli("review", "next", project.path, "-o", path).code
    book = openpyxl.load_workbook(path)
    rows = {row[0].value: row for row in book["Review"].iter_rows(min_row=2)}
    assert (rows["6"][1].value, rows["6"][1].data_type) == (ROWS[6], "s")
    assert (rows["0"][2].value, rows["0"][3].value) == ("F|complaint", "?")
    assert book["Themes"].max_row == len(themes(project)) + 1
    expected = {key: {n.id for n in themes(project) if key in n.interactions} for key in "0347"}
    for key in expected:
        rows[key][3].value = "ok"
    rows["1"][3].value = None
    book.save(path)
    assert "may hold answers" in cli("review", "next", project.path, "-o", path).err
    assert not cli("review", "import", project.path, path).code
    assert {key: set(one.made) for key, one in project.answers.items()} == expected | {"1": set()}


def test_a_csv_file_to_review_has_its_themes_beside_it(project, cli, tmp_path):
    path = tmp_path / "review.csv"
    cli("review", "next", project.path, "-o", path)
    rows = {row["id"]: row for row in csv.DictReader(path.open(encoding="utf-8-sig"))}
    assert rows["6"]["text"] == f"'{ROWS[6]}"
    assert "F|praise" in (tmp_path / "review.themes.csv").read_text("utf-8")
    path.write_bytes(path.read_bytes().replace(b'"?"', b'"ok"', 1))
    assert "--force" in cli("review", "next", project.path, "-o", path).err
    assert not cli("review", "next", project.path, "-o", path, "--force").code
