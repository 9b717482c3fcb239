import json

import pytest
from scripted import ScriptedEngine

from entailgraph import InputError
from entailgraph.engines.evaluation.pair_formats import read_any_pairs
from entailgraph.engines.evaluation.pairs import evaluate_pairs
from entailgraph.engines.explainable.edit import EditEngine

E, C, U = "entailment", "contradiction", "unknown"
THINGS = {"seat": "Sitz", "table": "Tisch", "train": "Zug", "station": "Bahnhof"}


def rte(path, pairs, attribute="entailment"):
    items = "".join(
        f'<pair id="{at}" {attribute}="{label}" task="{"IE" if at % 2 else "QA"}">\n'
        f"<t>{text}</t><h>{hypothesis}</h></pair>\n"
        for at, (text, hypothesis, label) in enumerate(pairs, 1)
    )
    path.write_text(f'<!DOCTYPE corpus SYSTEM "rte.dtd">\n<corpus>\n{items}</corpus>')
    return path


def english():
    for thing in THINGS:
        text = f"The {thing} was very dirty."
        yield text, f"The {thing} was dirty.", "YES"
        yield text, f"The {thing} was not dirty.", "NO"
        yield text, "We missed our connection.", "UNKNOWN"


@pytest.mark.parametrize(
    ("attribute", "spellings", "labels"),
    [
        ("value", ["TRUE", "FALSE"], [E, U]),
        ("entailment", ["YES", "NO"], [E, U]),
        ("entailment", ["ENTAILMENT", "NONENTAILMENT", "NO ENTAILMENT"], [E, U, U]),
        ("entailment", ["YES", "NO", "UNKNOWN"], [E, C, U]),
        ("entailment", ["ENTAILMENT", "CONTRADICTION", "UNKNOWN"], [E, C, U]),
    ],
)
def test_rte_label_spellings(tmp_path, attribute, spellings, labels):
    path = rte(tmp_path / "a.xml", [("A &amp; B", "\n A ", one) for one in spellings], attribute)
    rows = read_any_pairs(path, labelled=True)
    assert [row.label for row in rows] == labels
    assert (rows[0].id, rows[0].text, rows[0].hypothesis, rows[0].topic) == (
        "1",
        "A & B",
        "A",
        "IE",
    )


@pytest.mark.parametrize(
    ("name", "content", "label"),
    [
        (
            "sick.txt",
            'pair_ID\tsentence_A\tsentence_B\tentailment_judgment\n7\t"t\th\tNEUTRAL',
            "NEUTRAL",
        ),
        (
            "med.tsv",
            'pairID\tsentence1_parse\tsentence1\tsentence2\tgold_label\n7\t\t"t\th\tneutral',
            "neutral",
        ),
        (
            "beetle.jsonl",
            json.dumps(
                {"id": 7, "answer": '"t', "references": [{"text": "h"}], "label5": "correct"}
            ),
            "correct",
        ),
        (
            "beetle.xml",
            '<question><referenceAnswer>h</referenceAnswer><studentAnswer id="7"'
            ' accuracy="correct">"t</studentAnswer></question>',
            "correct",
        ),
    ],
)
def test_other_formats(tmp_path, name, content, label):
    (path := tmp_path / name).write_text(content)
    (row,) = read_any_pairs(path, labelled=True)
    assert (row.id, row.text, row.hypothesis, row.label) == ("7", '"t', "h", label)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<corpus>\n<pair><t>a</h></pair>", r"line 2, column \d+ is not well-formed"),
        ('<c>\n<pair id="9" value="MAYBE"><t>a</t><h>b</h></pair></c>', "pair 9.*'MAYBE'.*unknown"),
        ('<c><pair id="9" value="YES"><t>a</t></pair></c>', "pair 9 has no hypothesis"),
        ("<corpus/>", "has no pairs"),
        ('<!DOCTYPE c [<!ENTITY a "b">]><c>&a;</c>', "declares entities"),
    ],
)
def test_bad_xml_is_refused_with_its_place(tmp_path, content, message):
    (path := tmp_path / "bad.xml").write_text(content)
    with pytest.raises(InputError, match=message):
        read_any_pairs(path, labelled=True)


def test_the_measures():
    rows = [("a", "h", E), ("b", "h", E), ("c", "h", E), ("d", "h", C), ("e", "h", U)]
    engine = ScriptedEngine([("a", "h"), ("d", "h")])
    (scores,) = evaluate_pairs([rows], [engine], beta=2, lang="en")
    assert (scores.three_way_accuracy, scores.two_way_accuracy) == (0.4, 0.4)
    assert scores.confusion[E] == {E: 1, C: 0, U: 2}
    entailment = scores.labels[E]
    assert (entailment.precision, entailment.recall) == (1 / 2, 1 / 3)
    assert entailment.f == pytest.approx(5 / 14)
    assert (scores.answered.precision, scores.answered.recall) == (1 / 2, 1 / 4)
    assert scores.average_precision == pytest.approx(1 / 3 * 1 / 2 + 2 / 3 * 3 / 5)
    assert scores.accuracy_interval[0] < 0.4 < scores.accuracy_interval[1]


def test_a_contradiction_is_right_where_gold_has_two_labels():
    rows = [("The tea was not good.", "The tea was good.", "NO"), ("Hot tea", "Tea", "YES")]
    (scores,) = evaluate_pairs([rows], ["phenomena"], lang="en")
    assert (scores.accuracy, scores.three_way_accuracy) == (1, None)


def test_engines_side_by_side(cli, tmp_path):
    arguments = "evaluate", "pairs", rte(tmp_path / "a.xml", english()), "--lang", "en"
    arguments += "--engine", "align", "--engine", "phenomena"
    align, phenomena = cli(*arguments, "--json").records
    assert (align["engine"], align["accuracy"], align["tasks"]["IE"]["pairs"]) == ("align", 1, 6)
    assert phenomena["phenomena"]["negation"] == {"pairs": 4, "accuracy": 1, "base_accuracy": 0}
    assert cli(*arguments).out.split()[:4] == ["12", "pairs", "align", "phenomena"]


def test_one_hypothesis_against_many_texts(cli, tmp_path):
    (path := tmp_path / "texts.csv").write_text(
        "text,label\nThe seat was very dirty,yes\nOur old seat was dirty,yes\nTea was cold,no\n"
    )
    arguments = "--hypothesis", "The seat was dirty", "--engine", "edit", "--json"
    (scores,) = cli("evaluate", "pairs", path, *arguments).records
    assert (scores["pairs"], scores["mean_average_precision"]) == (3, 1)


def test_a_pair_and_its_translation_stay_on_one_side(tmp_path, monkeypatch):
    german = [
        (f"Der {thing} war wirklich sehr schmutzig und nicht schön.", hypothesis, label)
        for thing in THINGS.values()
        for hypothesis, label in (
            (f"Der {thing} war schmutzig.", "YES"),
            (f"Der {thing} war nicht schmutzig.", "NO"),
            ("Wir haben unseren Anschluss verpasst.", "UNKNOWN"),
        )
    ]
    files = [rte(tmp_path / "en.xml", english()), rte(tmp_path / "de.xml", german)]
    ids = {(row.text, row.hypothesis): row.id for file in files for row in read_any_pairs(file)}
    seen, fit = [], EditEngine.fit

    def recording(engine, pairs, labels):
        seen.append([ids[pair.text, pair.hypothesis] for pair in pairs])
        return fit(engine, pairs, labels)

    monkeypatch.setattr(EditEngine, "fit", recording)
    evaluate_pairs(files, ["edit"], folds=3)
    assert [(len(one), len(set(one))) for one in seen] == [(16, 8)] * 3
    with pytest.raises(InputError, match="also a test pair"):
        evaluate_pairs(files[:1], ["edit"], training=files[1:])
