import sys

import pytest
from fastapi.testclient import TestClient
from pydantic import BaseModel

from entailgraph import InputError
from entailgraph.server.base import LOOPBACK, create_app, listen


class Message(BaseModel):
    text: str


def client(**options):
    app = create_app("test", most_bytes=100, **options)

    @app.post("/echo")
    def echo(message: Message):
        if not message.text:
            raise InputError("Say something.")
        return message

    @app.get("/open")
    def welcome():
        return {}

    return TestClient(app, base_url="http://127.0.0.1:8765")


def status(server, **headers):
    return server.post("/echo", json={"text": "hi"}, headers=headers).status_code


@pytest.mark.parametrize("host", ["127.0.0.1:8765", "localhost:9000", "localhost", "[::1]:8765"])
def test_its_own_page_is_answered(host):
    assert status(client(), host=host, origin=f"http://{host}") == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example:8765"},
        {"host": "localhost.other.example"},
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:9999"},
        {"origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(headers):
    assert status(client(), **headers) == 403


def test_listening_beyond_loopback_needs_a_token():
    with pytest.raises(InputError, match="needs a token"):
        create_app("test", host="0.0.0.0")
    server = client(host="0.0.0.0", token="right", public=["/open"])
    assert status(server) == status(server, authorization="Bearer wrong") == 401
    assert status(server, authorization="Bearer right", host="desk.example") == 200
    assert server.get("/open").status_code == 200


def test_a_large_body_is_refused_whether_or_not_it_states_its_length():
    body = b'{"text": "%s"}' % (b"a" * 200)
    for content in (body, iter([body[:90], body[90:]])):
        answer = client().post(
            "/echo", content=content, headers={"content-type": "application/json"}
        )
        assert answer.status_code == 413 and "100 bytes" in answer.json()["error"]


def test_every_failure_is_json_with_the_security_headers():
    answer = client().post("/echo", json={"text": ""})
    assert (answer.status_code, answer.json()) == (400, {"error": "Say something."})
    assert answer.headers["x-frame-options"] == "DENY"
    assert "text" in client().post("/echo", json={}).json()["error"]
    assert client().get("/nowhere").json() == {"error": "Not Found"}


def test_a_taken_port_is_explained(cli, demo_file):
    with listen(LOOPBACK, 0) as taken:
        outcome = cli("explore", demo_file, "--port", taken.getsockname()[1])
    assert outcome.code == 1 and "in use" in outcome.err and "--port" in outcome.err


def test_a_missing_extra_is_explained(cli, demo_file, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("entailgraph.server")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "fastapi", None)
    outcome = cli("explore", demo_file)
    assert outcome.code == 1 and ".[server]" in outcome.err
