import json
import random
from itertools import product

import numpy as np
import pytest

import entailgraph
from entailgraph import InputError, Project
from entailgraph.themes.estimating import estimate

ROWS = [
    "The soup was cold.",
    "The pasta was delicious.",
    "The waiter was rude.",
    "We waited an hour for a table.",
    "The toilets were filthy.",
    "The toilets were dirty.",
    "n/a at this point",
]
CODEBOOK = """Code;Statement;Kind;Parent;Examples
F;Food;;;
S;The service is bad;Negative;;The waiter was rude
W;The wait was too long;complaint;S;
X;The car park is full;;;
"""


@pytest.fixture
def coded(tmp_path):
    (tmp_path / "codes.csv").write_text(CODEBOOK)
    return entailgraph.build(enumerate(ROWS), tmp_path / "p.db", codebook=tmp_path / "codes.csv")


def test_a_codebook_is_applied_and_found_themes_fill_its_gaps(coded, cli):
    themes = [coded.node(key) for key in coded.graph.top]
    assert {(n.code, n.kind): n.interactions for n in themes if n.code} == {
        ("F", "complaint"): ("0",),
        ("F", "praise"): ("1",),
        ("S", "complaint"): ("2", "3"),
        ("W", "complaint"): ("3",),
        ("X", "complaint"): (),
    }
    assert [node.interactions for node in themes if not node.code] == [("4", "5")]
    assert cli("show", coded.path).out.count(" new") == 1
    entailgraph.build([(9, "The car park was full.")], coded.path)
    assert coded.node("The car park is full").interactions == ("9",)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("code,name\n1,Food", "no column 'statement'"),
        ("code,statement\n1,Food\n2,", "row 3 has no statement"),
        ("code,statement\n1,Food\n1,Staff", "row 3 has the code '1'"),
        ("statement,kind\nFood,bad-ish", "row 2: 'bad-ish' is no kind"),
        ("statement,parent\nFood,Drink", "row 2 has the parent 'Drink'"),
        ("statement,parent\nFood,Drink\nDrink,Food", "among its own parents"),
    ],
)
def test_a_bad_codebook_names_the_row_and_makes_nothing(cli, tmp_path, table, message):
    (tmp_path / "codes.csv").write_text(table)
    (tmp_path / "in.csv").write_text("text\nThe soup was cold")
    outcome = cli(
        "build", tmp_path / "in.csv", "-o", tmp_path / "p.db", "--codebook", tmp_path / "codes.csv"
    )
    assert (outcome.code, message in outcome.err) == (1, True)
    assert not (tmp_path / "p.db").exists()


def test_including_and_excluding_move_a_count_by_one_and_last(coded, cli):
    wait, service = coded.node("The wait was too long").id, coded.node("The service is bad").id
    assert coded.interactions["6"].skipped
    assert cli("edit", coded.path, "include", wait, "6").code == 0
    assert cli("edit", coded.path, "exclude", service, "2").code == 0
    assert cli("edit", coded.path, "side", wait, "Remark").code == 0
    for _ in range(2):
        assert coded.node(wait).interactions == coded.node(service).interactions == ("3", "6")
        assert coded.count("The service is bad").supporting == ("3", "6")
        assert (coded.graph.rows.used, coded.node(wait).kind) == (7, "remark")
        entailgraph.build([], coded.path)
    with pytest.raises(InputError, match="does not count"):
        coded.exclude(service, "2")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,codes\n0,S\n77,S", "row 3: there is no interaction '77'"),
        ("id,codes\n0,Q", "row 2: 'Q' is no theme's code"),
        ("id,codes\n0,S\n0,W", "row 3 answers '0' a second time"),
        ("id,codes\n4,F", "two sides"),
        ("id,notes\n0,S", "no column 'codes'"),
    ],
)
def test_bad_answers_name_the_row_and_change_nothing(coded, cli, tmp_path, table, message):
    (tmp_path / "answers.csv").write_text(table)
    before = coded.path.read_bytes()
    outcome = cli("review", "import", coded.path, tmp_path / "answers.csv")
    assert (outcome.code, message in outcome.err) == (1, True)
    assert coded.path.read_bytes() == before


def test_answers_teach_the_count_and_give_it_a_range(cli, tmp_path):
    # In this firm's code frame a broken till is a payment problem, which no model could know.
    points = ["My card was declined", "The till was broken", "The lift was broken", "Lovely staff"]
    days = "Monday Tuesday Wednesday Thursday Friday Saturday".split()
    places = "Leeds York Bath Derby Hull Exeter Dover".split()
    rows = [f"{point} in {place} on {day}." for point, place, day in product(points, places, days)]
    truth = {str(at) for at, text in enumerate(rows) if text.startswith(tuple(points[:2]))}
    codebook = [{"code": "PAY", "statement": "My card was declined"}]
    project = entailgraph.build(enumerate(rows), tmp_path / "p.db", codebook=codebook, lang="en")
    theme = next(node for node in project.graph.nodes.values() if node.code)
    assert theme.estimate is None
    assert len(truth - set(theme.interactions)) > 30

    served = [
        one["id"] for one in cli("review", "next", project.path, "--rows", 60, "--json").records
    ]
    assert len(set(served)) == 60
    lines = ["id,codes", *(f"{key},{'PAY' * (key in truth)}" for key in served)]
    (tmp_path / "answers.csv").write_text("\n".join(lines))
    assert "unchecked" in cli("review", "import", project.path, tmp_path / "answers.csv").out
    entailgraph.build([], project.path)
    theme = Project.open(project.path).node(theme.id)
    assert len(truth ^ set(theme.interactions)) < 5
    assert theme.estimate.low <= len(truth) <= theme.estimate.high < len(truth) + 20
    assert set(project.to_review(20)).isdisjoint(served)
    entailgraph.export(project, tmp_path / "g.json", mask=False)
    (exported,) = (n for n in json.loads((tmp_path / "g.json").read_text())["nodes"] if n["code"])
    assert set(exported["estimate"]) == {"count", "low", "high"}

    entailgraph.build([(at, "Lovely staff in Leeds.") for at in range(500, 700)], project.path)
    assert project.node(theme.id).estimate is None


@pytest.mark.parametrize("share", [0.03, 0.3])
def test_ranges_hold_the_true_count_of_a_biased_model(share):
    chance, held = np.random.default_rng(random.Random(share).randrange(99)), 0
    for _ in range(300):
        truth = chance.random(2000) < share
        predicted = np.where(truth, chance.beta(2, 2, 2000), chance.beta(1, 30, 2000))
        found = estimate(truth[:140], predicted[:140], predicted[140:], truth[:140].sum(), 0.4)
        held += found.low <= truth.sum() <= found.high
    assert held >= 0.92 * 300
