import pytest

from entailgraph import check, check_pairs


def test_three_labels_in_input_order(cli, tmp_path):
    file = tmp_path / "pairs.csv"
    file.write_text(
        "id,text,hypothesis\n"
        "b,The soup and the bread were cold.,The soup was cold.\n"
        "a,The soup was cold.,The soup was hot.\n"
        "c,The soup was cold.,The waiter has two sisters.\n"
    )
    records = cli("check", "--pairs", file, "--json").records
    assert [(one["id"], one["label"]) for one in records] == [
        ("b", "entailment"),
        ("a", "contradiction"),
        ("c", "unknown"),
    ]
    assert all(1 / 3 < one["confidence"] <= 1 for one in records)


def test_german_and_italian_use_the_multilingual_model():
    judgments = check_pairs(
        [
            ("Die Suppe und das Brot waren leider kalt.", "Die Suppe war kalt."),
            ("La zuppa che ci hanno portato era fredda.", "La zuppa era molto calda."),
        ]
    )
    assert [one.label for one in judgments] == ["entailment", "contradiction"]
    assert all("mDeBERTa" in one.evidence["model"] for one in judgments)


def test_the_end_of_a_long_text_is_read():
    text = "We talked about the weather and the garden for a while. " * 60 + "My router is broken."
    judgment = check(text, "My router is broken.")
    assert judgment.label == "entailment"
    assert "router" in text[slice(*judgment.evidence["window"])]


@pytest.mark.parametrize("model", ["cross-encoder/nli-MiniLM2-L6-H768"])
def test_another_architecture_with_another_label_order(model):
    pairs = [("A man is eating a pizza.", "A man eats."), ("A man is asleep.", "A man is running.")]
    assert [one.label for one in check_pairs(pairs, engine=model)] == [
        "entailment",
        "contradiction",
    ]


def test_an_unknown_engine_lists_the_choices(cli):
    outcome = cli("check", "a cat", "a pet", "--engine", "nueral")
    assert outcome.code == 1
    assert "neural" in outcome.err
