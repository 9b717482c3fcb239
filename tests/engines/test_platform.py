"""Configuration, training, saved analysis and plug-ins."""

import csv
import json
import shutil
from itertools import product

import pytest

import entailgraph
from entailgraph import Pair
from entailgraph.engines.registry import load_engine

THINGS = "seat window toilet table door carpet".split()
STATES = "dirty broken wet".split()
E, C, U = "entailment", "contradiction", "unknown"

PLUGIN = """
from entailgraph import Judgment
from entailgraph.knowledge.rules import Rule, Source
from entailgraph.language.analysis import Analysis, Token

class Fixed:
    identity = "fixed"
    def __init__(self, label="unknown"):
        self.label = label
    def judge(self, pairs):
        return [Judgment(self.label, {self.label: 1.0}, {"why": "told to"}) for _ in pairs]

class Shouting:
    identity = "shouting"
    def vectors(self, comparisons):
        return [{"marks": one.pair.text.count("!")} for one in comparisons]

class Jargon(Source):
    def rule(self, left, right):
        if (left.lemma, right.lemma) == ("zug", "train"):
            return Rule("zug", "train", "jargon", 1.0, "plug-in")

class Spaces:
    def identity(self, language):
        return "spaces"
    def parse(self, texts, language):
        def tokens(text):
            words = enumerate(text.split())
            return tuple(Token(at, word, word.lower(), "NOUN", "", "dep", 0) for at, word in words)
        return [Analysis(text, language, tokens(text)) for text in texts]
"""
ENTRY_POINTS = {
    "engines": "fixed = sample_plugin:Fixed",
    "components": "shouting = sample_plugin:Shouting",
    "knowledge": "jargon = sample_plugin:Jargon",
    "pipelines": "spaces = sample_plugin:Spaces",
}


def write(path, text):
    path.write_text(text)
    return path


def table(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("text", "hypothesis", "label"), *rows])
    return path


def three_way():
    for thing, state in product(THINGS, STATES):
        text = f"The {thing} in the train was very {state}."
        yield text, f"The {thing} was {state}.", E
        yield text, f"The {thing} was not {state}.", C
        yield text, f"The {thing} needs fresh paint.", U


@pytest.fixture
def pairs(tmp_path):
    return table(tmp_path / "pairs.csv", three_way())


def labels(engine, *sides):
    return [one.label for one in entailgraph.check_pairs(sides, engine=engine, lang="en")]


@pytest.mark.parametrize(
    "engine", ["edit", "tree-edit", "phenomena", "align", "transform", "classifier"]
)
def test_training_writes_a_folder_that_judges_new_pairs(cli, pairs, tmp_path, engine):
    result = cli("train", pairs, "--engine", engine, "--lang", "en", "-o", tmp_path / "out")
    assert "Trained on 54 pairs" in result.out
    assert {file.suffix for file in (tmp_path / "out").iterdir()} <= {".json", ".safetensors"}
    text = "The cup in the kitchen was very old."
    hypotheses = "The cup was old.", "The cup was not old.", "Water boils at 100 degrees.", text
    assert labels(tmp_path / "out", *((text, one) for one in hypotheses)) == [E, C, U, E]


def test_two_labels_give_one_threshold_and_three_give_two(pairs, tmp_path):
    two = [(text, other, "YES" if label == E else "NO") for text, other, label in three_way()]
    for data, count in ((two, 1), (pairs, 2)):
        entailgraph.train(data, tmp_path / "out", engine="edit", lang="en")
        record = json.loads((tmp_path / "out" / "engine.json").read_text())
        assert len(record["decision"]["thresholds"]) == count


def test_the_search_learns_which_words_matter(tmp_path):
    rows = []
    for thing, state in product(THINGS, STATES):
        text = f"The {thing} was {state}."
        rows += [(text, f"The big {thing} was {state}.", E), (text, f"The horse was {state}.", U)]
        rows.append((text, f"The big blue ugly {thing} was {state}.", E))
    config = write(tmp_path / "edit.toml", 'engine = "edit"\nknowledge = []')
    report = entailgraph.train(rows, tmp_path / "out", engine=config, lang="en")
    classes = load_engine(tmp_path / "out").settings.costs.classes
    assert classes.modifier < classes.noun
    assert report.before < 0.5 < 0.9 < report.after


def test_idf_makes_common_words_cheap(pairs, tmp_path):
    config = write(tmp_path / "idf.toml", 'engine = "edit"\n[costs]\nweighting = "idf"')
    entailgraph.train(pairs, tmp_path / "out", engine=config, lang="en")
    pair = "It is here.", "The train horse is here."
    script = entailgraph.check(*pair, engine=tmp_path / "out", lang="en").evidence["script"]
    costs = {step.get("hypothesis"): step["cost"] for step in script}
    assert costs["train"] < costs["horse"] / 2


def test_the_classifier_learns_any_labels(tmp_path):
    rows = []
    for thing, state in product(THINGS, STATES):
        short, long = f"The {thing} was {state}.", f"The {thing} in the night train was {state}."
        rows += [(long, short, "forward"), (short, long, "backward")]
        rows += [(short, short, "bidirectional"), (short, "Staff smiled at us.", "none")]
    entailgraph.train(rows, tmp_path / "out", engine="classifier", lang="en")
    short, long = "The cup was old.", "The cup in the hotel kitchen was old."
    found = labels(
        tmp_path / "out", (long, short), (short, long), (short, short), (short, "Tom left.")
    )
    assert found == ["forward", "backward", "bidirectional", "none"]


def test_four_labels_across_two_languages():
    def four_way(german, english):
        short = f"Der {german} war wirklich schmutzig.", f"The {english} was really dirty."
        long = f"Der {german} war schmutzig und kaputt.", f"The {english} was dirty and broken."
        yield Pair(long[0], short[1], "mixed"), "forward"
        yield Pair(short[0], long[1], "mixed"), "backward"
        yield Pair(short[0], short[1], "mixed"), "bidirectional"
        yield Pair(short[0], "The staff were friendly to us.", "mixed"), "none"

    things = ("Sitz", "seat"), ("Tisch", "table"), ("Zug", "train")
    engine = load_engine("classifier").fit(
        *zip(*(p for t in things for p in four_way(*t)), strict=True)
    )
    pairs, gold = zip(*four_way("Teppich", "carpet"), strict=True)
    assert tuple(one.label for one in engine.judge(pairs)) == gold
    assert "neural-reversed" in engine.components


def test_the_neural_engine_as_a_component():
    pair = "We waited for ages at the platform.", "The train was not punctual."
    judgment = entailgraph.check(*pair, engine="classifier+neural", lang="en")
    assert judgment.label == entailgraph.check(*pair, lang="en").label
    assert judgment.evidence["features"][0]["feature"].startswith("neural: ")


def test_words_are_matched_across_languages():
    text = "Der Hund schläft den ganzen Tag im Garten hinter dem Haus."
    pairs = [Pair(text, one, "mixed") for one in ("The dog is sleeping.", "The bank is closed.")]
    assert [one.label for one in load_engine("edit").judge(pairs)] == [E, U]


def test_a_cost_rule_changes_the_answer(tmp_path):
    config = write(
        tmp_path / "strict.toml",
        'engine = "edit"\n[[costs.rules]]\noperation = "delete"\nword = "not"\ncost = 20',
    )
    pair = "The food was not good.", "The food was good."
    assert labels("edit", pair) + labels(config, pair) == [E, U]
    assert load_engine(config).identity != load_engine("edit").identity


@pytest.mark.parametrize(
    ("algorithm", "distance"), [("overlap", 0), ("lcs", 2 / 3), ("rouge", 0.5)]
)
def test_other_algorithms(tmp_path, algorithm, distance):
    config = write(tmp_path / "e.toml", f'engine = "edit"\nalgorithm = "{algorithm}"')
    found = entailgraph.check("The dog chased the cat.", "The cat chased the dog.", engine=config)
    assert found.evidence["distance"] == pytest.approx(distance, abs=0.001)


def test_a_word_out_of_order_can_be_made_cheap(tmp_path):
    config = write(tmp_path / "e.toml", 'engine = "edit"\ncosts.reinsert = 0.2')
    sides = [("In Paris we met Ann.", f"We met Ann in {city}.") for city in ("Paris", "Rome")]
    assert labels("edit", *sides) + labels(config, *sides) == [U, U, E, U]


def test_rule_files_reach_the_engine_and_travel_with_it(pairs, tmp_path):
    rules = write(tmp_path / "ours.rules", "couchette => carriage\nX audit Y => Y pay X")
    config = write(tmp_path / "e.toml", 'engine = "align"\nknowledge = ["ours.rules"]')
    sides = (
        ("The couchette was dirty.", "The carriage was dirty."),
        ("Tom audited Ann.", "Ann paid Tom."),
    )
    assert labels("align", *sides) == [U, U]
    entailgraph.train(pairs, tmp_path / "out", engine=config, lang="en")
    rules.unlink()
    assert labels(shutil.move(tmp_path / "out", tmp_path / "moved"), *sides) == [E, E]


@pytest.mark.parametrize(
    ("text", "place", "choices"),
    [
        (
            'engine = "edit"\n[costs]\ndelte = 1',
            "line 3 has the unknown key 'costs.delte'",
            "delete",
        ),
        ('engin = "edit"', "line 1 has the unknown key 'engin'", "engine, pipeline"),
        ('engine = "edit"\nalgorithm = "lev"', "line 2: algorithm is 'lev'", "'rouge'"),
        ('engine = "edit"\n[costs]\ninsert = -1', "line 3: costs.insert", "equal to 0"),
        ('engine = "edit"\n[phenomena]\nirony = 1', "line 3", "'negation'"),
        ('engine = "edits"', "engine is 'edits'", "tree-edit"),
        ('engine = "edit"\nknowledge = ["cyc"]', "knowledge has 'cyc'", "wordnet"),
        ('engine = "classifier"\ncomponents = ["x"]', "components has 'x'", "overlap"),
        ('engine = "transform"\n[steps]\njump = 1', "unknown key 'jump'", "rewrite"),
        ('engine = "edit"\n[decision]\nthresholds = [0.5, 0.2]', "decision", "two rising"),
        ('engine = "edit', "not valid TOML", "end of document"),
    ],
)
def test_a_bad_configuration_is_refused(cli, tmp_path, text, place, choices):
    result = cli("check", "a", "b", "--engine", write(tmp_path / "bad.toml", text))
    assert result.code == 1
    assert all(part in result.err for part in ("bad.toml", place, choices))


def test_training_refuses_bad_labels_and_foreign_folders(cli, pairs, tmp_path):
    typo = table(tmp_path / "typo.csv", [*three_way(), ("a", "b", "entailmnt")])
    for engine in ("edit", "classifier"):
        error = cli("train", typo, "--engine", engine, "-o", tmp_path / "out").err
        assert "56 has the label 'entailmnt'. Choose from: entailment" in error
    same = table(tmp_path / "same.csv", [("a", "b", E)])
    assert "pairs that do not" in cli("train", same, "--engine", "edit", "-o", tmp_path / "out").err
    assert "not a trained engine" in cli("train", pairs, "--engine", "edit", "-o", tmp_path).err


def test_a_newer_or_damaged_folder_is_refused(cli, pairs, tmp_path):
    entailgraph.train(pairs, out := tmp_path / "out", engine="classifier", lang="en")
    (out / "weights.safetensors").write_bytes(b"nonsense")
    assert "damaged" in cli("check", "a", "b", "--engine", out).err
    write(out / "engine.json", '{"engine": "classifier", "format": 2}')
    assert "newer entailgraph" in cli("check", "a", "b", "--engine", out).err


def test_saved_analysis_is_used_in_place_of_the_parser(cli, tmp_path):
    pairs = table(tmp_path / "p.csv", [("The zorp was very dirty.", "The seat was dirty.", E)])
    saved = tmp_path / "saved.jsonl"
    assert cli("analyse", pairs, "--lang", "en", "-o", saved).code == 0
    write(saved, saved.read_text().replace('"zorp", "zorp"', '"zorp", "seat"'))
    arguments = "check", "--pairs", pairs, "--engine", "edit", "--lang", "en", "--analysis", saved
    assert cli(*arguments, "--json").records[0]["evidence"]["distance"] < 0.01
    write(saved, saved.read_text().replace('"ROOT", 2', '"ROOT", 1'))
    assert "line 2 is not saved analysis" in cli(*arguments).err
    write(saved, '{"analysis": 2}')
    assert "newer entailgraph" in cli(*arguments).err
    assert "is one of the sources" in cli("analyse", pairs, "-o", pairs).err


def test_plug_ins_of_every_kind(cli, tmp_path, monkeypatch):
    write(tmp_path / "sample_plugin.py", PLUGIN)
    (info := tmp_path / "sample_plugin-1.dist-info").mkdir()
    write(info / "METADATA", "Name: sample-plugin\nVersion: 1")
    groups = (f"[entailgraph.{kind}]\n{entry}" for kind, entry in ENTRY_POINTS.items())
    write(info / "entry_points.txt", "\n".join(groups))
    monkeypatch.syspath_prepend(tmp_path)

    assert "why: told to" in cli("check", "a", "b", "--engine", "fixed", "--explain").out
    config = write(tmp_path / "a.toml", 'engine = "fixed"\noptions.fixed.label = "entailment"')
    assert labels(config, ("a", "b")) == [E]

    plain = 'knowledge = ["jargon"]\npipeline.name = "spaces"\n'
    config = write(tmp_path / "b.toml", f'engine = "edit"\n{plain}')
    assert labels(config, ("late zug", "late train"), ("late train", "late zug")) == [E, U]

    config = write(
        tmp_path / "c.toml", f'engine = "classifier"\n{plain}components = ["shouting", "edit"]'
    )
    rows = [
        (thing + mark, "x", label)
        for thing in THINGS
        for mark, label in (("!!", "angry"), ("", "calm"))
    ]
    entailgraph.train(rows, tmp_path / "out", engine=config, lang="en")
    assert labels(tmp_path / "out", ("cup!!", "x"), ("cup", "x")) == ["angry", "calm"]
