"""A request that never ends by itself, against a real server."""

import http.client
import json
import threading
import time
from urllib.parse import urlsplit

import httpx
import pytest
from browsing import running
from scripted import ScriptedEngine

from entailgraph.models import batches
from entailgraph.server.api import Jobs, create_api
from entailgraph.server.base import LOOPBACK

PATIENCE = 60


class Endless(ScriptedEngine):
    def __init__(self):
        super().__init__()
        self.begun, self.stopped, self.released = (threading.Event() for _ in range(3))

    def judge(self, pairs):
        if pairs[0].text == "endless":
            self.begun.set()
            try:
                while not self.released.is_set():
                    for _ in batches.by_length([[1], [2]], token_budget=1):
                        time.sleep(0.005)
            finally:
                self.stopped.set()
        return super().judge(pairs)


@pytest.fixture
def served():
    engine = Endless()
    with running(create_api(Jobs(engine))) as address:
        yield engine, urlsplit(address).port
        engine.released.set()


def test_a_long_request_lets_others_pass_and_stops_when_its_client_leaves(served):
    engine, port = served
    body = {"text": "endless", "hypothesis": "It ends.", "lang": "en"}
    client = http.client.HTTPConnection(LOOPBACK, port)
    client.request("POST", "/check", json.dumps(body), {"Content-Type": "application/json"})
    assert engine.begun.wait(PATIENCE)
    short = body | {"text": "It is short."}
    answer = httpx.post(f"http://{LOOPBACK}:{port}/check", json=short, timeout=PATIENCE)
    assert answer.json()["label"] == "unknown" and not engine.stopped.is_set()
    client.close()
    assert engine.stopped.wait(PATIENCE)
