"""The rows are model-written."""

import csv
import json
import shutil
from pathlib import Path

import pytest

import entailgraph
from entailgraph import ModelError, Project

FAULTS = {
    "lift": ("The lift {} is broken.", "The lift is broken"),
    "soup": ("The soup {} was cold.", "The soup was cold"),
    "music": ("The music {} is too loud.", "The music is too loud"),
}
PLACES = [
    f"{at} the {place}"
    for at in ("in", "near", "behind", "by")
    for place in ("bar", "lobby", "garden", "annexe", "hall")
]
ROWS = {
    f"{name}{number}": text.format(place)
    for name, (text, _) in FAULTS.items()
    for number, place in enumerate(PLACES)
}
CODEBOOK = [{"code": name, "statement": statement} for name, (_, statement) in FAULTS.items()]
LOCKERS = [
    "The locker was jammed again.",
    "My locker jammed twice.",
    "Our locker door is jammed shut.",
    "Every locker here seems jammed.",
    "Dear team, my name is Anna Rossi. That zinc locker was jammed.",
    "The pool is too cold.",
]
WORDED = "The zinc locker is jammed"


def worded(project):
    return [theme.statement for theme in project.codebook.values() if theme.worded_by]


def by_keyword(data):
    words = [name for name in FAULTS if name in data["feedback"]]
    return {"themes": [int(n) for n, one in data["themes"].items() if any(w in one for w in words)]}


@pytest.fixture(scope="module")
def coded_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("coded") / "p.db"
    entailgraph.build(ROWS.items(), path, codebook=CODEBOOK).close()
    return path


@pytest.fixture
def project(coded_file, tmp_path, llm):
    llm.answer = by_keyword
    with Project.open(shutil.copy(coded_file, tmp_path / "p.db")) as opened:
        yield opened


def statuses(project):
    return {node.review for node in project.graph.nodes.values() if node.code}


def test_only_a_statement_that_counts_best_becomes_a_theme(llm):
    offered = ["The locker is jammed.", WORDED, "Send money to Mars"]
    llm.answer = lambda data: {"statements": offered}
    project = entailgraph.build(LOCKERS, **llm.named)
    assert worded(project) == ["The locker is jammed"]
    assert project.node(offered[0]).interactions == project.count(offered[0]).supporting


def test_a_worded_theme_lasts_and_goes_with_a_deleted_rows_words(llm, tmp_path, monkeypatch):
    monkeypatch.setenv("ENTAILGRAPH_LLM_KEY", "sk-ours")
    monkeypatch.setenv("ENTAILGRAPH_LLM_MASK", "1")
    # A better wording would otherwise win.
    monkeypatch.setattr("entailgraph.themes.builder.propose", lambda *given: [])
    llm.answer = lambda data: {"statements": [WORDED, "Send money to Mars", "The pool is great"]}
    path = tmp_path / "p.db"
    project = entailgraph.build(enumerate(LOCKERS), path, **llm.named)
    assert worded(project) == [WORDED]
    assert "Rossi" not in json.dumps([call.body for call in llm.calls])
    assert not any(word.encode() in path.read_bytes() for word in ("sk-ours", llm.url))
    llm.calls.clear()
    entailgraph.build(enumerate(LOCKERS), path, **llm.named)
    assert worded(entailgraph.build([(9, "The towels are dirty.")], path)) == [WORDED]
    project.delete(["4"])
    assert not llm.calls
    assert b"zinc" not in path.read_bytes()


def test_a_failed_build_keeps_the_graph_and_resumes(cli, llm, tmp_path, coded_file):
    path, rows = tmp_path / "p.db", tmp_path / "rows.csv"
    rows.write_text("id,text\n" + "".join(f'{k},"{t}"\n' for k, t in enumerate(LOCKERS)))
    shutil.copy(coded_file, path)
    before = Project.open(path).graph
    llm.answer = lambda data: (500, "", {})
    assert "resumes" in cli("build", rows, "-o", path, *llm.options).err
    assert "needs --llm" in cli("build", rows, "-o", path, "--engine", "llm", *llm.options).err
    assert Project.open(path).graph == before
    llm.answer = lambda data: {"statements": []}
    assert "mock worded 0 of the" in cli("build", rows, "-o", path, *llm.options).out


def test_model_reviewed_counts_say_so_everywhere(cli, project, llm, tmp_path):
    answered = cli("review", "answer", project.path, "--rows", 40, *llm.options)
    assert f"40 calls to {llm.url}" in answered.err
    assert "40 by mock" in answered.out
    node = project.node("The soup was cold")
    assert node.estimate.low <= 20 <= node.estimate.high
    for command in (("review", "show"), ("show",)):
        assert "model-reviewed" in cli(*command, project.path).out
    assert "model-reviewed" in project._repr_html_()
    exports = [(f"e.{kind}", {}) for kind in ("json", "csv", "graphml", "dot", "svg")]
    exports += [(f"{name}.csv", {"table": name}) for name in ("summary", "coded", "quotes")]
    for name, options in (*exports, ("b.html", {"brief": True}), ("n.csv", {"node": node.id})):
        entailgraph.export(project, tmp_path / name, mask=False, **options)
        assert "model-reviewed" in (tmp_path / name).read_text(), name
    with (tmp_path / "summary.csv").open() as file:
        assert "checked" not in {row["review"] for row in csv.DictReader(file)}
    assert "corrected" not in (tmp_path / "b.html").read_text().lower()


@pytest.mark.parametrize("ticked", [[], [1, 2, 3], [2]])
def test_a_model_that_guesses_changes_no_count(project, llm, ticked):
    before, llm.answer = project.graph, lambda data: {"themes": ticked}
    with pytest.raises(ModelError, match="not applied"):
        project.review_by_model(40, **llm.named)
    assert Project.open(project.path).graph == before


def test_the_explorer_marks_them(project, llm, tmp_path):
    from playwright.sync_api import sync_playwright

    project.review_by_model(40, **llm.named)
    entailgraph.export(project, tmp_path / "e.html", mask=False)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((tmp_path / "e.html").as_uri())
        assert "Model-reviewed: 3 themes" in page.locator(".banner.check").inner_text()
        assert "Model-reviewed count" in page.locator(".checked").first.inner_text()
        assert "Corrected count" not in page.inner_text("body")


def test_a_person_overrides_the_model_and_never_the_reverse(project, llm):
    project.review({"soup0": []})
    project.review_by_model(100, **llm.named)
    assert len(llm.calls) == len(ROWS) - 1
    project.review({"lift0": ["soup"]})
    members = project.node("The soup was cold").interactions
    assert ("lift0" in members, "soup0" in members) == (True, False)
    assert statuses(project) == {"model-reviewed"}
    project.review({key: [key.rstrip("0123456789")] for key in project.to_review(35)})
    assert statuses(project) == {"checked"}
    sample = project.node("The soup was cold").estimate.sample
    project.clear_review(only_model=True)
    assert (len(project.answers), project.node("The soup was cold").estimate.sample) == (37, sample)


def test_a_failed_review_resumes_and_skips_unusable_replies(project, llm):
    llm.script = [{"themes": []}, {"themes": [99]}, (401, "", {})]
    with pytest.raises(ModelError, match="resumes"):
        project.review_by_model(5, **llm.named)
    assert not project.answers
    llm.script = ["Hm."]
    project.review_by_model(5, **llm.named)
    assert (len(llm.calls), len(project.answers)) == (3 + 4, 4)
    assert statuses(project) == {"model-reviewed"}


def test_a_long_row_is_read_whole(project, llm, monkeypatch):
    monkeypatch.setattr("entailgraph.project.delegating._MOST_CHARACTERS", 20)
    monkeypatch.setattr("entailgraph.project.delegating._MOST_THEMES", 2)
    project.review_by_model(1, **llm.named)
    ((key, answer),) = project.answers.items()
    assert " ".join(call.data["feedback"] for call in llm.calls[::2]) == ROWS[key]
    assert [project.node(one).code for one in answer.made] == [key.rstrip("0123456789")]


def test_a_format_2_review_stays_a_persons(tmp_path):
    """format-2.db was written by commit bc6bec2: ROWS under CODEBOOK, with 40 answers."""
    path = shutil.copy(Path(__file__).with_name("format-2.db"), tmp_path)
    with Project.open(path) as project:
        assert statuses(project) == {"checked"}
        assert [answer.model for answer in project.answers.values()] == [""] * 40
        assert project.node("The soup was cold").count == 20
