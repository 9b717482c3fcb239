import csv
from datetime import date, timedelta

import pytest

import entailgraph
from entailgraph import to_frames

PARKING, NURSES, FOOD = "The car park was full", "The nurses were kind", "The food was cold"
LIKED, IMPROVE = "What did you like?", "What should we improve?"


def respondents():
    """Half of North complains of parking throughout, but North shrinks. Food gets worse in both."""
    for at in range(300):
        is_late = at >= 200
        is_north = (at % 10 == 0) if is_late else (at % 10 != 0)
        parking = is_north and at // 10 % 2 == 0
        food = not parking and is_late and at % 2 == 1
        yield {
            "id": f"r{at}",
            "date": date(2026, 1, 1) + timedelta(at),
            "site": "North" if is_north else "South",
            "weight": at / 100,
            "Submitted by": f"user{at}",
            "rating": 2 if parking else 8 if food else 10,
            "grade": 5 if parking else 3 if food else 1,
            LIKED: "Nothing" if parking else NURSES,
            IMPROVE: PARKING if parking else FOOD if food else "Nothing",
        }


def build(path, **options):
    codebook = [{"statement": one, "code": one.split()[1]} for one in (PARKING, NURSES, FOOD)]
    return entailgraph.build(
        respondents(), path, text=[LIKED, IMPROVE], codebook=codebook, **options
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build(tmp_path_factory.mktemp("survey") / "survey.db", rating_scale="0..10")


@pytest.fixture(scope="module")
def frames(project):
    return to_frames(project)


def test_each_question_has_its_own_base(project, frames, cli):
    table = frames["questions"].query("count > 0")
    assert table[["question", "statement", "count", "base"]].values.tolist() == [
        [LIKED, NURSES, 205, 205],
        [IMPROVE, PARKING, 95, 145],
        [IMPROVE, FOOD, 50, 145],
    ]
    shown = cli("show", project.path, "--question", "improve").out
    assert "145 answered" in shown and "65.5%" in shown
    assert "205 answered" in cli("show", project.path, "questions").out
    assert "Several questions match" in cli("show", project.path, "--question", "what").err
    assert to_frames(project, question="2")["summary"]["count"].tolist() == [95, 50, 0]


def test_nps_and_each_themes_effect_on_it(project, frames, cli):
    nps = 100 * (155 - 95) / 300
    assert frames["ratings"]["nps"][0] == nps
    worst = frames["drivers"].iloc[0]
    assert (worst.statement, worst.nps, worst.reading) == (PARKING, -100, "Hurts")
    assert worst.nps_effect == pytest.approx(nps - 100 * 155 / 205, abs=0.01)
    assert "NPS is +20" in cli("show", project.path, "drivers").out


def test_drivers_follow_a_scale_on_which_one_is_best():
    frames = to_frames(build(None, rating="grade"))
    assert frames["ratings"].iloc[0].tolist()[:3] == [5, 1, "inferred"]
    assert frames["drivers"]["statement"].tolist() == [PARKING, FOOD, NURSES]
    assert frames["drivers"]["nps"].isna().all()


def test_a_change_of_mix_is_told_from_a_change(project, frames, cli):
    trends = frames["trends"].set_index("statement")
    assert trends.loc[PARKING, "evidence"] == "clear"
    assert "Only a change of mix: site North went from 90% to 10%" in trends.loc[PARKING, "reading"]
    assert trends.loc[FOOD, "reading"] == "Rising"
    within = frames["group_trends"].query("column == 'site'").set_index(["statement", "group"])
    assert within.loc[(PARKING, "North"), "evidence"] == "none"
    assert within.loc[(FOOD, "South"), "evidence"] == "clear"
    assert "Only a change of mix" in cli("show", project.path, "trends").out


def test_groups_are_tested_against_everyone_else(project, frames, cli):
    north = (
        frames["groups"].set_index(["statement", "column", "group"]).loc[PARKING, "site", "North"]
    )
    assert (north["count"], north.base, north.share_of_others) == (95, 190, 0)
    assert (north.share_low, north.share_high) == pytest.approx((0.4296, 0.5704), abs=1e-4)
    assert "Higher in site North" in cli("show", project.path, "groups").out


def test_the_coded_table_has_a_column_for_each_theme(project, cli, tmp_path):
    path = tmp_path / "coded.csv"
    done = cli("export", project.path, "-o", path, "--table", "coded")
    rows = list(csv.DictReader(path.open(encoding="utf-8-sig")))
    assert {row["id"] for row in rows if row[FOOD] == "1"} == set(project.node(FOOD).interactions)
    assert (rows[1]["site"], rows[1]["weight"], rows[1][IMPROVE]) == ("North", "0.01", PARKING)
    assert "Submitted by" in done.err and "Submitted by" not in rows[0]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_table_may_replace_an_earlier_one(project, frames, tmp_path, suffix):
    for name in (*(one for one in frames if one != "codebook"), "rows"):
        entailgraph.export(project, tmp_path / f"a.{suffix}", table=name, mask=False)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.csv", ["--table", "nope"], "Choose from summary"),
        ("a.html", ["--table", "coded"], ".csv or .xlsx"),
        ("a.csv", ["--table", "coded", "--node", "n1"], "either --table or --node"),
        ("a.csv", ["--table", "group_trends", "--column", "rating"], "would be empty"),
    ],
)
def test_a_table_that_cannot_be_made_is_refused(project, cli, tmp_path, name, options, message):
    assert message in cli("export", project.path, "-o", tmp_path / name, *options).err
    assert not list(tmp_path.iterdir())
