"""SmolLM2 is too small to be right. This shows that a real server takes and keeps our schemas."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest

import entailgraph

SCRIPT = Path(__file__).parents[2] / "scripts" / "serve_smollm.py"


@pytest.fixture
def named():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, SCRIPT, "360M", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            _, address, _, name = server.stdout.readline().split()
            yield {"llm": address, "llm_model": name}
        finally:
            server.terminate()


def test_ollama_words_reviews_and_judges(named, caplog):
    rows = ["The lift is broken.", "The lift is broken again.", "Our lift was broken all week."]
    project = entailgraph.build(rows, **named)
    project.review_by_model(2, **named)
    judgment = entailgraph.check(rows[1], rows[0], **named)
    assert "Wording themes: 1 call" in caplog.text
    assert "Unusable" not in caplog.text
    assert [answer.model for answer in project.answers.values()] == [named["llm_model"]] * 2
    assert project.node(project.graph.top[0]).review == "model-reviewed"
    assert judgment.evidence["model"] == named["llm_model"]
