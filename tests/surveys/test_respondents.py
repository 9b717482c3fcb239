import json
import re
from pathlib import Path

import pytest

import entailgraph
from entailgraph import InputError, Project, Scale

HERE = Path(__file__).parent
GOOD = ["The staff were friendly.", "The food was delicious.", "The room was lovely."]
BAD = ["The staff were rude.", "The food was cold.", "The room was dirty."]


def read(path, content, **options):
    path.write_text(content, encoding="utf-8")
    return entailgraph.preview(path, **options)[1]


def members(project, kind, word):
    themes = (project.node(key) for key in project.graph.top)
    about = [node for node in themes if node.kind == kind and word in node.label.lower()]
    return set(max(about, key=lambda node: node.count).interactions)


def test_the_question_gives_a_bare_answer_its_side():
    project = entailgraph.build(HERE / "answer-needs-question.csv")
    assert project.graph.rows.used == project.graph.rows.read == 12
    assert members(project, "complaint", "parking") == {"P01", "P03", "P07", "P10"}
    assert members(project, "praise", "parking") == {"P02", "P08"}
    assert members(project, "complaint", "wait") == {"P02", "P05", "P12"}
    assert members(project, "praise", "nurs") == {"P01", "P03", "P07", "P10"}
    assert members(project, "praise", "food") == {"P05", "P11"}
    assert members(project, "complaint", "food") == {"P08"}


def test_the_column_gives_the_side_and_fillers_say_nothing(tmp_path):
    texts = ["Positive_Review", "Negative_Review"]
    project = entailgraph.build(HERE / "pros-cons.csv", text=texts)
    assert [row.id for row in project.interactions.values() if row.skipped] == ["13"]
    assert members(project, "praise", "breakfast") == {"2", "8", "14"}
    assert members(project, "complaint", "breakfast") == {"1", "5", "9"}
    assert members(project, "praise", "location") == {"1", "4", "7", "11"}
    assert members(project, "complaint", "location") == {"14"}
    assert members(project, "complaint", "nois") == {"3", "6", "11"}
    assert members(project, "complaint", "wi") == {"8", "12"}

    entailgraph.export(project, tmp_path / "a.html")
    page = re.search(r'\{"format":1.*?(?=</script>)', (tmp_path / "a.html").read_text("utf-8"))
    payload = json.loads(page[0])
    assert payload["questions"] == texts
    assert payload["rows"]["questions"][:2] == [[[0, 0], [10, 1]], [[0, 0]]]
    assert payload["ratingScale"] == {"worst": 2, "best": 10, "isInferred": True}


@pytest.mark.parametrize(
    "header", ["Respondent,Question,Answer", "Teilnehmer,Frage,Antwort", "id,Domanda,Risposta"]
)
def test_a_respondent_is_one_interaction(tmp_path, header):
    rows = read(tmp_path / "a.csv", f"{header}\na,Why?,Slow\nb,Why?,\na,And?,Cold\nb,And?,Rude\n")
    assert {row.id: [(one.question, one.text) for one in row.answers] for row in rows} == {
        "a": [("Why?", "Slow"), ("And?", "Cold")],
        "b": [("And?", "Rude")],
    }


def test_rows_with_ids_of_their_own_keep_them(tmp_path, caplog):
    content = "id,Respondent,question,text\n1,a,Why?,Slow\n2,a,And?,Cold\n"
    rows = read(tmp_path / "a.csv", content)
    assert [(row.id, row.questions) for row in rows] == [
        ("1", ((0, "Why?"),)),
        ("2", ((0, "And?"),)),
    ]
    assert "--id 'Respondent'" in caplog.text
    assert [row.id for row in read(tmp_path / "a.csv", content, id="Respondent")] == ["a"]


def test_a_column_of_questions_can_be_named(tmp_path):
    content = "who,item,said\na,Why?,Slow\na,And?,Cold\n"
    (row,) = read(tmp_path / "a.csv", content, id="who", question="item", text="said")
    assert row.questions == ((0, "Why?"), (6, "And?"))
    with pytest.raises(InputError, match="both --question and --text"):
        read(tmp_path / "a.csv", content, question="item", text="item")


def test_an_answer_after_a_non_answer_is_no_signature():
    row = {"id": 1, "Why?": "Slow service", "More?": "Thanks", "What should we improve?": "Parking"}
    project = entailgraph.build([row], text=list(row)[1:])
    assert project.node("Parking").kind == "complaint"


def test_ignored_answers_and_the_scale_are_remembered(tmp_path, cli):
    rows = [f"{at},{text},{1 if text in GOOD else 5}" for at, text in enumerate(GOOD + BAD)]
    source, path = tmp_path / "a.csv", tmp_path / "a.db"
    source.write_text("\n".join(["id,text,rating", *rows, "8,Form left on ward,3"]))
    built = cli("build", source, "-o", path)
    assert "from 5 (worst) to 1 (best), inferred" in built.out
    cli("build", source, "-o", path, "--ignore", "form left on ward.", "--rating-scale", "5..1")
    later = [(9, "Form left on ward", 1), (10, "The bed was hard.", 9)]
    entailgraph.build([dict(zip(("id", "text", "rating"), r, strict=True)) for r in later], path)
    with Project.open(path) as project:
        assert project.graph.rows.skipped == {"no statement": 2}
        assert project.rating_scale == Scale(5, 1)
        assert project.interactions["10"].rating is None
    assert "from 5 (worst) to 1 (best), as given" in cli("show", path).out
    for scale, message in (("5", "WORST..BEST"), ("20..30", "No rating is on the scale")):
        assert message in cli("build", source, "-o", path, "--rating-scale", scale).err


@pytest.mark.parametrize(
    ("cells", "ratings"),
    [
        (["4 stars", "5 - Excellent", "Poor (2)", "drei Sterne", "Good"], [4, 5, 2, 3, None]),
        (["Very good", "Poor", "Neither good nor poor", "Don't know"], [5, 2, 3, None]),
        (["Poor", "Good", "Very good", "Excellent", "Don't know"], [1, 3, 4, 5, None]),
    ],
)
def test_ratings_with_words_are_read_and_others_reported(cells, ratings, caplog):
    _, rows = entailgraph.preview([{"text": "Slow", "rating": cell} for cell in cells])
    assert [row.rating for row in rows] == ratings
    assert f"no readable rating: {cells[-1]!r}" in caplog.text
