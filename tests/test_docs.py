import re
import shlex
from pathlib import Path

import pytest
import typer

import entailgraph
from entailgraph.cli.main import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def test_the_python_example_runs(capsys):
    exec(blocks("docs/python.md", "python")[0], {})
    assert capsys.readouterr().out == "They charge too much for sandwiches 1\n"


def test_the_python_reference_has_every_public_name():
    def listed(text):
        """The names in the first column of its tables, so that a passing mention is not enough."""
        cells = " ".join(re.findall(r"^\| (.*?) \|", text, re.MULTILINE))
        return set(re.findall(r"`(?:Project\.)?(\w+)[`(]", cells))

    page = (ROOT / "docs/python.md").read_text()
    assert set(entailgraph.__all__) - listed(page) == set()
    section = page.partition("\n## Project\n")[2].partition("\n## ")[0]
    with entailgraph.Project() as project:
        members = {name for name in dir(project) if not name.startswith("_")}
    assert members - listed(section) == set()


def test_the_guide_shows_how_the_example_is_read(cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, _, shown = blocks("docs/guide.md", "console")[0].partition("\n")
    assert cli(*shlex.split(command)[2:]).out.startswith(shown.removesuffix("…\n"))


def test_the_review_example_runs(capsys):
    exec(blocks("docs/review.md", "python")[0], {})
    assert capsys.readouterr().out == "1\n"


@pytest.mark.parametrize("page", ["docs/graphs.md", "docs/check.md"])
def test_console_examples_print_what_they_show(cli, page):
    (block,) = blocks(page, "console")
    command, _, shown = block.partition("\n")
    printed = cli(*shlex.split(command)[2:]).out
    # Confidences move a little with the hardware.
    assert re.sub(r"[\d.]+", "", printed) == re.sub(r"[\d.]+", "", shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_options_exist(page):
    def options(command):
        own = {name for one in command.params for name in (*one.opts, *one.secondary_opts)}
        return own.union(*map(options, getattr(command, "commands", {}).values()))

    text = page.read_text()
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    commands = " ".join(re.findall(r"entailgraph [a-z]+ [^`\n]*", text))
    assert set(re.findall(r" (--[a-z-]+)", commands)) <= options(typer.main.get_command(app))
