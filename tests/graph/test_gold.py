import json

import pytest

NODES = {
    "a_1_0": "Sandwiches are too expensive",
    "b_1_0": "Food is too expensive",
    "c_1_0": "No wifi",
}
# The engine finds the first edge and, rightly, not the second.
EDGES = [("a_1_0", "b_1_0"), ("c_1_0", "b_1_0")]


def test_graphs_score_alike_from_json_and_xml(cli, tmp_path):
    nodes = [{"id": key, "text": text, "fragment": key[:3]} for key, text in NODES.items()]
    (tmp_path / "t.jsonl").write_text(json.dumps({"topic": "t", "nodes": nodes, "edges": EDGES}))
    (tmp_path / "t.xml").write_text(
        "<F_entailment_graph>"
        + "".join(
            f'<node id="{k}"><original_text>{t}</original_text></node>' for k, t in NODES.items()
        )
        + "".join(
            f'<edge source="{a}" target="{b}"><entailment>yes</entailment></edge>' for a, b in EDGES
        )
        + "</F_entailment_graph>"
    )
    for name in ("t.jsonl", "t.xml"):
        mean = cli("evaluate", "graphs", tmp_path / name, "--json").records[-1]
        assert mean == {"topic": "mean", "precision": 1, "recall": 0.5, "f1": pytest.approx(2 / 3)}


def test_fragments_and_modifiers_are_scored_by_token(cli, tmp_path):
    text = "The soup was very cold. The staff were friendly."
    fragment = {
        "spans": [[0, 22]],
        "modifiers": [{"spans": [[13, 17]]}],
        "modifiers_complete": True,
    }
    (tmp_path / "interactions.jsonl").write_text(
        json.dumps({"text": text, "fragments": [fragment]})
    )
    every, complaints = cli("evaluate", "fragments", tmp_path, "--json").records
    assert (every["precision"], every["recall"]) == (pytest.approx(5 / 9), 1)
    assert complaints["f1"] == 1
    assert cli("evaluate", "modifiers", tmp_path, "--json").records[0]["f1"] == 1


def test_a_malformed_file_names_its_line(cli, tmp_path):
    (tmp_path / "g.jsonl").write_text('\n{"topic": "t"}\n')
    assert "g.jsonl, line 2" in cli("evaluate", "graphs", tmp_path / "g.jsonl").err
