import pickle
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import entailgraph
from entailgraph import InputError, Pair
from entailgraph.engines.registry import load_engine

ENGINES = ["edit", "tree-edit", "phenomena", "align", "transform", "classifier"]
E, C, U = "entailment", "contradiction", "unknown"


def check(text, hypothesis, engine, lang="en"):
    return entailgraph.check(text, hypothesis, engine=engine, lang=lang)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        ("No seat was free.", "No seat was free.", E),
        ("The seats in the night train are uncomfortable.", "The seats are uncomfortable.", E),
        ("The seats are uncomfortable.", "The seats in the night train are uncomfortable.", U),
        ("A poodle is barking in the garden.", "A dog is barking.", E),
        ("The cat sat on the mat.", "Paris is the capital of France.", U),
        ("The train was late again.", "Water is wet.", U),
    ],
)
def test_every_engine_works_untrained(engine, text, hypothesis, label):
    judgment = check(text, hypothesis, engine)
    assert judgment.label == label
    assert judgment.evidence


@pytest.mark.parametrize("engine", ["edit", "tree-edit", "phenomena", "classifier"])
def test_german_and_italian(engine):
    pairs = [
        Pair("Das Essen im Zug war sehr teuer.", "Das Essen war teuer.", "de"),
        Pair("Das Essen im Zug war sehr teuer.", "Die Sitze sind bequem.", "de"),
        Pair("Il cibo sul treno era molto caro.", "Il cibo era caro.", "it"),
        Pair("Il cibo sul treno era molto caro.", "I sedili sono comodi.", "it"),
    ]
    assert [one.label for one in load_engine(engine).judge(pairs)] == [E, U, E, U]


@pytest.mark.parametrize("engine", ["align", "transform"])
def test_an_english_only_engine_says_so(engine):
    with pytest.raises(InputError, match="reads only English"):
        check("Das Essen war sehr teuer.", "Das Essen war teuer.", engine, "de")
    pairs = [Pair("Tom left early.", "Tom left."), Pair("Tom left.", "Tom ging.", "mixed")]
    english, stray = load_engine(engine).judge(pairs)
    assert (english.label, stray.label) == (E, U)
    assert "only English" in stray.evidence["unread"]


@pytest.mark.parametrize(
    ("lang", "text", "hypothesis", "label", "phenomenon"),
    [
        ("en", "The food was not good.", "The food was good.", C, "negation"),
        ("en", "Tom never visited Paris.", "Tom visited Paris.", C, "negation"),
        ("en", "Nobody came to the party.", "Tom came to the party.", C, "negation"),
        ("en", "Tom bought a car, but he did not sell his bike.", "Tom bought a car.", E, None),
        ("en", "Prices rose in May.", "Prices fell in May.", C, "antonym"),
        ("en", "He is lying.", "He is not telling the truth.", E, "antonym"),
        ("en", "The soup was not hot.", "The soup was cold.", U, None),
        ("en", "Tom may buy a car.", "Tom bought a car.", U, "modality"),
        ("en", "Tom bought a car and Ann may sell her bike.", "Tom bought a car.", E, None),
        ("en", "The crash killed 12 people.", "The crash killed 20 people.", C, "number"),
        (
            "en",
            "The crash killed 12 people.",
            "The crash killed more than ten people.",
            E,
            "number",
        ),
        ("en", "The crash killed twelve people.", "The crash killed 12 people.", E, None),
        ("de", "Er hat kein Auto gekauft.", "Er hat ein Auto gekauft.", C, "negation"),
        ("de", "Das Zimmer war sauber.", "Das Zimmer war schmutzig.", C, "antonym"),
        ("it", "Marco potrebbe comprare la casa.", "Marco compra la casa.", U, "modality"),
        ("it", "Anna ha tre figli.", "Anna ha cinque figli.", C, "number"),
    ],
)
def test_phenomena_fire_only_where_they_bear_on_the_pair(lang, text, hypothesis, label, phenomenon):
    judgment = check(text, hypothesis, "phenomena", lang)
    assert judgment.label == label
    assert [one["name"] for one in judgment.evidence["phenomena"]] == [phenomenon] * bool(
        phenomenon
    )


@pytest.mark.parametrize("engine", ["align", "transform"])
@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        ("The man was bitten by the dog.", "The dog bit the man.", E),
        ("The dog bit the man.", "The man bit the dog.", U),
        ("Bell, the inventor of the telephone, was rich.", "Bell invented the telephone.", E),
        ("The firm, which Rosneft bought, drills for oil.", "Rosneft bought the firm.", E),
        ("Although Ann missed the train, she arrived on time.", "Ann arrived on time.", E),
        ("The World Health Organization (WHO) issued a warning.", "WHO issued a warning.", E),
        ("Mary bought a car. She sold it to Tom.", "Tom bought a car.", E),
        ("Acme sold its factory.", "Acme owned a factory.", E),
        ("Tom is lying.", "Tom is not telling the truth.", E),
        ("A black cat chased a white dog.", "A white cat chased a dog.", U),
        ("Tom is taller than Ann.", "Ann is taller than Tom.", U),
        ("Tom plans to buy a car.", "Tom bought a car.", U),
        ("The deputy manager was rude.", "The manager was rude.", U),
        ("The car park was almost empty.", "The car park was empty.", U),
        ("The fares are high.", "The fares are the highest.", U),
        ("Ann, a former pilot, lives here.", "Ann is a pilot.", U),
        ("Ann, a former pilot, lives here.", "Ann was a pilot.", E),
        ("I bought a red kettle. The kettle leaks.", "A red kettle leaks.", E),
        ("I bought a red kettle. The old kettle leaks.", "A red kettle leaks.", U),
        ("Every dog barks.", "Every animal barks.", U),
        ("No delegate finished the report on time.", "No delegate finished the report.", U),
        ("The food was not good.", "The food was good.", C),
        ("The food was good.", "The food was bad.", C),
        ("Tom failed to pay the bill.", "Tom paid the bill.", C),
    ],
)
def test_roles_and_rewrites(engine, text, hypothesis, label):
    assert check(text, hypothesis, engine).label == label


def test_align_tells_a_place_from_an_apposition():
    assert check("They met in Leeds, England.", "Leeds is in England.", "align").label == E
    assert check("Ann, a doctor, arrived.", "Ann's doctor arrived.", "align").label == U


def test_the_manual_s_examples_print_what_they_show(cli):
    manual = (Path(__file__).parents[2] / "docs" / "engines.md").read_text(encoding="utf-8")
    examples = re.findall(r"```console\n(.*?)\n(.*?)```", manual, re.DOTALL)
    assert [cli(*shlex.split(command)[2:]).out for command, _ in examples] == [
        shown for _, shown in examples
    ]


def test_the_script_spells_both_sides():
    text, hypothesis = "Tom purchased a red car", "Tom bought a car today"
    script = check(text, hypothesis, "edit").evidence["script"]
    assert " ".join(step["text"] for step in script if "text" in step) == text
    assert " ".join(step["hypothesis"] for step in script if "hypothesis" in step) == hypothesis
    changes = [step["operation"] for step in script if step["operation"] != "keep"]
    assert changes == ["substitute", "delete", "insert"]


def test_the_tree_frees_word_order():
    pair = "Yesterday the manager quietly closed the shop.", "The shop closed."
    distances = [check(*pair, engine).evidence["distance"] for engine in ("tree-edit", "edit")]
    assert distances[0] < 0.1 < distances[1]


@pytest.mark.parametrize(
    ("engine", "shown"),
    [
        ("edit", "substitute  purchase => buy (wordnet synonym"),
        ("align", "subject of buy: Tom <- Tom"),
        ("transform", "passive: purchase("),
        ("classifier", "overlap: missing"),
    ],
)
def test_explain_prints_the_evidence(cli, engine, shown):
    pair = "The car was purchased by Tom.", "The car was bought by Tom."
    assert shown in cli("check", *pair, "--engine", engine, "--explain").out


@pytest.mark.parametrize("engine", ENGINES)
def test_engines_link_statements_and_survive_a_trip_to_a_worker(cli, tmp_path, engine):
    (path := tmp_path / "statements.csv").write_text(
        "id,text\na,The seats in the night train are dirty\nb,The seats are dirty\nc,Staff smiled\n"
    )
    links = cli("link", path, "--engine", engine, "--lang", "en", "--json").records
    assert [(link["source"], link["target"]) for link in links] == [("a", "b")]
    loaded = load_engine(engine)
    assert pickle.loads(pickle.dumps(loaded)).identity == loaded.identity


def test_an_overlong_text_is_refused():
    with pytest.raises(InputError, match="limit of 50,000"):
        check("word " * 11_000, "A word.", "edit")


WORDS = st.sampled_from(
    "Tom dog not no never is was bit 3 three and or of by , ( ) . it who good bad may 😀 ß".split()
)
TEXTS = st.lists(WORDS, min_size=1, max_size=12).map(" ".join)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(TEXTS, TEXTS)
def test_any_pair_gets_probabilities_and_the_likeliest_label(text, hypothesis):
    for engine in ENGINES:
        (judgment,) = load_engine(engine).judge([Pair(text, hypothesis)])
        assert sum(judgment.scores.values()) == pytest.approx(1)
        assert judgment.confidence == max(judgment.scores.values())
        if engine.endswith("edit"):
            assert 0 <= judgment.evidence.get("distance", 0) <= 1
