import csv
import json
import shutil
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scripted import ScriptedEngine

from entailgraph import InputError
from entailgraph.engines.ranking.memory import Memory
from entailgraph.matching.matcher import Matcher
from entailgraph.matching.messages import Message

ISSUES = [
    ("login", "I cannot log in to my account", "Reset the password."),
    ("charge", "I was charged twice", "Refund the second charge."),
    ("parcel", "My parcel has not arrived", "Trace the parcel."),
    ("crash", "The app crashes on start", "Install version 4.2."),
    ("e17", "Error E17", "Clean the filter."),
]
EXAMPLES = [
    ("My password is rejected every time.", "login"),
    ("Signing in does not work.", "login"),
    ("You took the money two times.", "charge"),
    ("There is a double payment on my statement.", "charge"),
    ("Still waiting for my delivery.", "parcel"),
    ("The package never came.", "parcel"),
    ("The app closes as soon as I open it.", "crash"),
    ("The washing machine does not drain.", "e17"),
    ("Water stays in the drum after the wash.", "e17"),
]


def write(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def ids(suggestions):
    return [match.issue for match in suggestions.matches]


@pytest.fixture(scope="module")
def described():
    return Matcher.learn(ISSUES, engine="none")


@pytest.fixture(scope="module")
def taught():
    return Matcher.learn(ISSUES, EXAMPLES, engine="none")


@pytest.fixture
def folder(taught, tmp_path):
    taught.save(tmp_path / "desk")
    return tmp_path / "desk"


def test_descriptions_alone_find_the_issue_its_solution_and_the_passage(described):
    text = "Hello,\nI have been a customer for years. You billed me twice in March.\nThanks, Ann"
    best = described.match(text).matches[0]
    assert (best.issue, best.solution) == ("charge", "Refund the second charge.")
    assert best.passage == text[slice(*best.span)]
    assert "billed me twice" in best.passage
    assert "customer for years" not in best.passage


def test_examples_teach_what_a_description_does_not_say(described, taught):
    text = "The machine is full of water and won't drain."
    assert ids(described.match(text))[:1] != ["e17"]
    assert ids(taught.match(text))[0] == "e17"


def test_a_message_with_two_problems_gets_both_with_their_own_passages(taught):
    first, second = taught.match("My parcel never arrived and I can't log in.").matches[:2]
    passages = {one.issue: one.passage for one in (first, second)}
    assert second.score > 0.6
    assert "parcel" in passages["parcel"]
    assert "parcel" not in passages["login"]


@pytest.mark.parametrize("text", ["What is the capital of Peru?", "I love autumn leaves.", " "])
def test_no_known_issue(described, taught, text):
    for matcher in (described, taught):
        assert matcher.match(text).matches == []
        assert len(matcher.match_all([text], always=True)[0].matches) == 3


def test_the_engine_moves_only_candidates_in_doubt():
    text = "Where is my package?"

    def scores(engine, text):
        (found,) = Matcher.learn(ISSUES, engine=engine).match_all([text], top=5, always=True)
        return {match.issue: match.score for match in found.matches}

    denying, affirming = ScriptedEngine(), ScriptedEngine([(text, ISSUES[2][1])])
    assert scores(affirming, text)["parcel"] > scores(denying, text)["parcel"] + 0.1
    assert 0 < len(denying.asked) <= 3
    unneeded = ScriptedEngine()
    assert scores(unneeded, "I was charged twice")["charge"] > 0.9
    assert unneeded.asked == []


def test_german(cli, tmp_path):
    issues = [(1, "Der Drucker wird nicht erkannt"), (2, "Die Rechnung ist zu hoch")]
    table = write(tmp_path / "issues.csv", ["ID", "Text"], issues)
    assert cli("match", "learn", "--issues", table, "-o", tmp_path / "desk").code == 0
    result = cli("match", "run", tmp_path / "desk", "-m", "Mein PC findet den Drucker nicht.")
    assert "1  Der Drucker wird nicht erkannt" in result.out.splitlines()[0]


def test_run_prints_a_line_for_every_row_in_order(cli, folder, tmp_path):
    rows = [("b", "I paid two times"), ("c", ""), ("a", "where is my package")]
    result = cli(
        "match", "run", folder, write(tmp_path / "new.csv", ["id", "text"], rows), "--json"
    )
    found = [(one["id"], [m["issue"] for m in one["matches"][:1]]) for one in result.records]
    assert found == [("b", ["charge"]), ("c", []), ("a", ["parcel"])]


def test_saving_and_the_order_of_examples_change_nothing(taught, folder):
    text = "The delivery is late. Also the app closes."
    reordered = Matcher.learn(ISSUES, EXAMPLES[::-1], engine="none")
    assert Matcher.load(folder).match(text) == taught.match(text) == reordered.match(text)


def test_confirmed_matches_and_new_issues_can_be_added(cli, folder, tmp_path):
    text = "The purple light keeps blinking"
    issues = write(tmp_path / "more.csv", ["id", "text"], [("battery", "The battery is empty")])
    assert ids(Matcher.load(folder).match(text)) == []
    added = cli("match", "add", folder, "--issues", issues, "--message", text, "--issue", "battery")
    assert added.code == 0
    matcher = Matcher.load(folder)
    assert ids(matcher.match("A purple light is blinking"))[0] == "battery"
    assert len(matcher.examples) == len(EXAMPLES) + 1
    assert len(list(folder.glob("*.safetensors"))) == 1


def test_an_unknown_issue_id_is_named_and_nothing_changes(cli, folder, tmp_path):
    before = (folder / "match.json").read_bytes()
    result = cli(
        "match", "add", folder, write(tmp_path / "x.csv", ["text", "issue"], [("a", "logn")])
    )
    assert result.code == 1
    assert "x.csv" in result.err and "'logn'" in result.err and "'login'" in result.err
    assert (folder / "match.json").read_bytes() == before


@pytest.mark.parametrize(
    ("issues", "complaint"),
    [
        ([], "no issues"),
        ([("a", " ")], "has no text"),
        ([("a", "x"), ("a", "y")], "repeats the id"),
    ],
)
def test_unusable_issues(issues, complaint):
    with pytest.raises(InputError, match=complaint):
        Matcher.learn(issues)


def test_a_single_issue_is_not_the_answer_to_everything():
    matcher = Matcher.learn(ISSUES[:1], EXAMPLES[:1], engine="none")
    assert ids(matcher.match("I can't log in")) == ["login"]
    assert ids(matcher.match("The soup is cold")) == []


def test_a_folder_of_format_1_opens_whole_and_can_be_added_to(cli, tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "desk")
    for examples in (len(EXAMPLES), len(EXAMPLES) + 1):
        matcher = Matcher.load(folder)
        assert [astuple(issue) for issue in matcher.issues] == ISSUES
        assert len(matcher.examples) == examples
        assert ids(matcher.match("The machine is full of water and won't drain."))[0] == "e17"
        assert ids(matcher.match("What is the capital of Peru?")) == []
        assert (
            cli("match", "add", folder, "--message", "Paid double", "--issue", "charge").code == 0
        )


def test_newer_and_damaged_folders_are_refused(folder):
    record = json.loads((folder / "match.json").read_text())
    (folder / record["arrays"]).write_bytes(b"cut short")
    with pytest.raises(InputError, match="damaged"):
        Matcher.load(folder)
    (folder / "match.json").write_text(json.dumps(record | {"format": 99}))
    with pytest.raises(InputError, match="Upgrade"):
        Matcher.load(folder)


def test_an_overlong_message_is_refused(described):
    with pytest.raises(InputError, match="limit is 100,000"):
        described.match("word " * 30_000)


def test_held_out_scores_are_those_of_solving_again_without_the_texts():
    vectors = np.random.default_rng(0).normal(size=(9, 8)).astype(np.float32)
    labels = np.eye(3, dtype=np.float32)[np.arange(9) % 3]
    memory, new, unknown = Memory.fit([t for t, _ in EXAMPLES], vectors, labels, curve=0.7)
    identity = replace(memory, votes=np.eye(9, dtype=np.float32))
    kernel = identity.recall(memory.stored)["examples"]
    ridge = (labels - kernel @ memory.votes).sum() / memory.votes.sum()
    for held_out, kept in ((new, np.arange(1, 9)), (unknown, np.flatnonzero(labels[:, 0] == 0))):
        votes = np.linalg.solve(
            kernel[np.ix_(kept, kept)] + ridge * np.eye(len(kept)), labels[kept]
        )
        assert held_out["examples"][0] == pytest.approx(kernel[0, kept] @ votes, abs=1e-3)
        assert held_out["familiarity"][0, 0] == pytest.approx(kernel[0, kept].max(), abs=1e-4)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(), st.sampled_from(["en", "de", "it"]))
def test_every_text_has_passages_inside_it(text, language):
    passages = Message.of(text, language).passages
    assert passages
    assert all(0 <= one.span[0] <= one.span[1] <= len(text) for one in passages)
