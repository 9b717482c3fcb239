import re
import shlex
from pathlib import Path

import pytest
import typer

from entailgraph.cli.main import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_the_python_example_runs(capsys):
    exec(blocks("docs/graphs.md", "python")[0], {})
    assert capsys.readouterr().out == "They charge too much for sandwiches 1\n"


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
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists()
    commands = " ".join(re.findall(r"entailgraph [a-z]+ [^`\n]*", text))
    assert set(re.findall(r" (--[a-z-]+)", commands)) <= options(typer.main.get_command(app))
