from scripted import ScriptedEngine

import entailgraph


def test_link_lists_closed_pairs_and_keeps_topics_apart(cli, tmp_path):
    file = tmp_path / "statements.csv"
    file.write_text(
        "id,text,topic\n"
        "a,They charge too much for sandwiches,food\n"
        "b,Food is too expensive,food\n"
        "c,Cheaper food please,food\n"
        "d,Food is too expensive,other\n"
    )
    for options in ([], ["--exact"], ["--all-pairs"]):
        records = cli("link", file, "--json", *options).records
        assert [one["source"] + one["target"] for one in records] == ["ab", "ac", "bc", "cb"]
        assert all(0.5 <= one["confidence"] <= 1 for one in records)


def test_a_statement_and_its_negation_stay_apart_whatever_the_engine_says():
    texts = ["The lift works", "The lift does not work"]
    assert (
        entailgraph.link(texts, engine=ScriptedEngine([texts, texts[::-1]]), all_pairs=True) == []
    )


def test_translations_share_a_node():
    texts = ["The room was dirty.", "Das Zimmer war leider schmutzig.", "La camera era sporca."]
    (node,) = [n for n in entailgraph.build(texts).graph.nodes.values() if n.count == 3]
    assert len(node.statements) >= 3


def test_engine_calls_grow_linearly():
    things = "lift kettle lamp door printer heater shower fridge router oven".split()
    faults = "broken noisy dirty slow old missing loud small".split()
    texts = [f"The {t} in room {n} is {f}" for n in range(40) for t in things for f in faults]
    calls = []
    for some in (texts[:800], texts):
        entailgraph.link(some, engine=(engine := ScriptedEngine()), lang="en")
        calls.append(len(engine.asked))
        assert 0 < len(engine.asked) <= 30 * len(some)
    assert calls[1] <= 4 * calls[0]
