import json
import signal
from dataclasses import dataclass

import pytest

from entailgraph.cli.main import main

# A job that a shell starts in the background ignores Ctrl-C, which some tests send.
signal.signal(signal.SIGINT, signal.default_int_handler)


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process, so that models load once for all tests."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ending:
            main([str(argument) for argument in arguments])
        return Outcome(ending.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    """The demo's project. Copy it before changing it."""
    path = tmp_path_factory.mktemp("demo") / "demo.db"
    with pytest.raises(SystemExit) as ending:
        main(["demo", "-o", str(path)])
    assert not ending.value.code
    return path
