import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient
from scripted import ScriptedEngine

from entailgraph.matching.matcher import Matcher
from entailgraph.questions.asker import Asker
from entailgraph.server import base
from entailgraph.server.api import Jobs, create_api

PAIR = {"text": "The tea was cold", "hypothesis": "The tea was not hot"}
ISSUES = [("charge", "I was charged twice", "Refund it."), ("parcel", "My parcel is late", "")]


def client_of(jobs, **options):
    return TestClient(create_api(jobs, **options), base_url="http://127.0.0.1")


@pytest.fixture(scope="module")
def jobs():
    made = Jobs(
        ScriptedEngine([tuple(PAIR.values())]),
        Matcher.learn(ISSUES, engine="none"),
        Asker.load("cinema", engine="none"),
    )
    made.warm_up()
    return made


@pytest.fixture(scope="module")
def client(jobs):
    with client_of(jobs) as opened:
        yield opened


def test_check_takes_one_pair_or_several(client):
    assert client.post("/check", json=PAIR).json()["label"] == "entailment"
    batch = client.post("/check", json={"pairs": [{**PAIR, "text": "It rained"}, PAIR]}).json()
    assert [one["label"] for one in batch["results"]] == ["unknown", "entailment"]


def test_match_takes_one_message_or_several(client):
    best = client.post("/match", json={"text": "You billed me twice"}).json()["matches"][0]
    assert (best["issue"], best["solution"]) == ("charge", "Refund it.")
    batch = client.post("/match", json={"texts": ["Owls hoot", "late parcel"], "top": 1}).json()
    assert [[m["issue"] for m in one["matches"]] for one in batch["results"]] == [[], ["parcel"]]


def test_ask(client):
    body = {"question": "Which movie is showing at Astra tonight?", "today": "2026-03-04"}
    assert client.post("/ask", json=body).json()["rows"] == [{"movie": "Salt and Snow"}]


def test_sixteen_clients_each_get_their_own_answer(client):
    def cinema(name):
        answer = client.post("/ask", json={"question": f"What is the address of {name}?"})
        return answer.json()["rows"][0]["cinema"]

    names = ["Astra", "Orione", "Lanterna", "Belvedere"] * 4
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(cinema, names)) == names


def test_the_stated_limits_are_enforced(client):
    limits = client.get("/health").json()["limits"]

    def status(path, **body):
        return client.post(path, json=body).status_code

    assert status("/check", pairs=[PAIR] * limits["batch_items"]) == 200
    assert status("/check", pairs=[PAIR] * (limits["batch_items"] + 1)) == 422
    assert status("/match", texts=["a"] * (limits["batch_items"] + 1)) == 422
    assert status("/match", text="a" * (limits["text_characters"] + 1)) == 422
    assert status("/ask", question="a" * (limits["question_characters"] + 1)) == 422
    assert status("/match", text="a" * limits["body_bytes"]) == 413


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("/check", {"text": "a"}, "either text and hypothesis"),
        ("/match", {}, "either text or texts"),
        ("/match", {"message": "a"}, "message"),
        ("/ask", {"question": "a", "lang": "fr"}, "'de'"),
    ],
)
def test_a_bad_request_is_explained(client, path, body, said):
    response = client.post(path, json=body)
    assert response.status_code == 422
    assert said in response.json()["error"]


def test_a_job_that_was_not_loaded_says_how_to_load_it():
    response = client_of(Jobs(ScriptedEngine())).post("/match", json={"text": "a"})
    assert response.status_code == 404
    assert "--match" in response.json()["error"]


def test_a_token_guards_the_jobs_but_not_the_pages(jobs):
    client = client_of(jobs, token="secret")
    assert {client.post(f"/{job}", json={}).status_code for job in jobs.names} == {401}
    assert client.post("/check", json=PAIR, headers={"Authorization": "Bearer secret"}).is_success
    assert client.get("/").is_success
    assert "securitySchemes" in client.get("/openapi.json").json()["components"]


def test_the_command_serves_the_folder_that_it_is_given(cli, jobs, tmp_path, monkeypatch):
    served = []
    monkeypatch.setattr(base, "run", lambda app, **options: served.append(app))
    monkeypatch.delenv("ENTAILGRAPH_TOKEN", raising=False)
    jobs.matcher.save(tmp_path)
    assert cli("serve", "--match", tmp_path, "--port", 0).code == 0
    client = TestClient(*served, base_url="http://127.0.0.1")
    assert client.get("/health").json()["jobs"] == ["check", "match"]
    assert client.post("/check", json=PAIR).json()["label"] == "entailment"


def test_off_loopback_the_command_needs_a_token(cli, monkeypatch):
    monkeypatch.delenv("ENTAILGRAPH_TOKEN", raising=False)
    result = cli("serve", "--host", "0.0.0.0")
    assert result.code == 1
    assert "needs a token" in result.err


@pytest.mark.parametrize("page", ["/", "/docs"])
def test_the_pages_load_everything_from_the_server(client, page):
    links = set(re.findall(r'(?:src|href)="([^"]+)"', client.get(page).text)) - {"data:,"}
    assert links
    assert all("//" not in link and client.get(f"/{link}").is_success for link in links)
