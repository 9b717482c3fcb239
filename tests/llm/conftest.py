"""Stand-ins for an OpenAI-compatible server, on this machine."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        instruction, data = (message["content"] for message in body["messages"])
        call = SimpleNamespace(body=body, instruction=instruction, data=json.loads(data))
        call.headers, call.path = {k.lower(): v for k, v in self.headers.items()}, self.path
        self.server.calls.append(call)
        reply = self.server.script.pop(0) if self.server.script else self.server.answer(call.data)
        if reply is None:
            self.server.closing.wait()
            return
        if not isinstance(reply, tuple):
            content = reply if isinstance(reply, str) else json.dumps(reply)
            reply = 200, json.dumps({"choices": [{"message": {"content": content}}]}), {}
        status, text, headers = reply
        self.send_response(status)
        usual = {"content-type": "application/json", "retry-after-ms": "1"}
        for name, value in (usual | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *details):
        pass


@pytest.fixture
def serve():
    """Starts a server. It replies with what `script` holds, and then with `answer(data)`: a
    model's reply, a (status, body, headers), or None for silence."""
    servers = []

    def start(tls=None):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.calls, server.script, server.closing = [], [], threading.Event()
        server.answer = lambda data: {"label": "entailment", "sure": True}
        server.url = f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}/v1"
        server.options = ("--llm", server.url, "--llm-model", "mock")
        server.named = {"llm": server.url, "llm_model": "mock"}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.closing.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def llm(serve):
    return serve()


@pytest.fixture(autouse=True)
def kept_verdicts(tmp_path, monkeypatch):
    monkeypatch.setattr("entailgraph.engines.llm.engine.home", lambda: tmp_path)
    for name in ("KEY", "MASK", "TIMEOUT"):
        monkeypatch.delenv(f"ENTAILGRAPH_LLM_{name}", raising=False)
    return tmp_path / "replies.db"


@pytest.fixture
def elsewhere(monkeypatch):
    """The stand-ins count as another machine's."""
    monkeypatch.setattr("entailgraph.engines.llm.endpoint.is_loopback", lambda host: False)
