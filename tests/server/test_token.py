import queue
import shutil
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from fastapi.testclient import TestClient
from scripted import ScriptedEngine

import entailgraph
from entailgraph.server.explorer import explorer_app


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("token") / "p.db"
    entailgraph.build(["The soup is cold."], path, engine=ScriptedEngine(), lang="en").close()
    return path


def test_nothing_is_read_or_changed_without_the_token(path, tmp_path):
    with entailgraph.Project.open(shutil.copy(path, tmp_path), engine=ScriptedEngine()) as project:
        client = TestClient(explorer_app(project, "key"), base_url="http://127.0.0.1")
        edit = {"action": "hide", "node": "The soup is cold"}
        for query in ("", "?token=", "?token=wrong", "?token=%FF%C3%A9"):
            answers = [client.get(f"{one}{query}") for one in ("/", "/api/export/csv")]
            answers.append(client.post(f"/api/edit{query}", json=edit))
            answers.append(client.post(f"/api/count{query}", json={"statement": "cold"}))
            assert {answer.status_code for answer in answers} == {401}
        assert not project.corrections
        assert "soup" in client.get("/?token=key").text
        assert client.post(
            "/api/edit", json=edit, headers={"Authorization": "Bearer key"}
        ).is_success


def test_each_start_has_a_new_token_that_no_command_line_shows(cli, path, monkeypatch):
    opened, pages = queue.Queue(), {}

    def run(app, port, on_ready):
        on_ready("http://127.0.0.1:1")
        argument = opened.get(timeout=60)
        pages[argument] = Path(url2pathname(urlsplit(argument).path)).read_text()

    monkeypatch.delenv("ENTAILGRAPH_TOKEN", raising=False)
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("entailgraph.server.base.run", run)
    tokens = [cli("explore", path, "--browser").out.split("?token=")[1].strip() for _ in range(2)]
    assert len(set(tokens)) == 2
    for token, (argument, page) in zip(tokens, pages.items(), strict=True):
        assert len(token) >= 32 and token in page and token not in argument
