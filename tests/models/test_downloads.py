"""Downloads from a local server that fails, or says nothing."""

import _thread
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import HfApi

from entailgraph import ModelError
from entailgraph.models import downloads, hub, pipelines


@pytest.fixture
def server(monkeypatch, tmp_path):
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            server.on_request()
            if server.status:
                self.send_error(server.status)
            else:
                over.wait()

        do_HEAD = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.on_request = 0, None, lambda: None
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr("huggingface_hub.model_info", HfApi(address, token=False).model_info)
        monkeypatch.setattr(pipelines, "_CHANNEL", f"{address}/channel")
        monkeypatch.setattr(pipelines, "locate", lambda language: None)
        monkeypatch.setenv("ENTAILGRAPH_HOME", str(tmp_path))
        monkeypatch.setattr(downloads, "_PAUSES", (0,))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        over.set()
        server.shutdown()


def test_a_silent_hub_is_given_up(server, monkeypatch):
    monkeypatch.setattr(downloads, "SILENT_SECONDS", 0.2)
    with pytest.raises(ModelError, match="timed out"):
        hub.fetch("owner/model")


@pytest.mark.parametrize(("status", "requests"), [(503, 2), (404, 1)])
def test_only_a_fault_that_may_pass_is_tried_again(server, status, requests):
    server.status = status
    with pytest.raises(ModelError, match=str(status)):
        hub.fetch("owner/model")
    assert server.requests == requests


def test_a_silent_parser_download_is_tried_again_and_given_up(
    server, monkeypatch, tmp_path, caplog
):
    monkeypatch.setattr(downloads, "SILENT_SECONDS", 0.2)
    with caplog.at_level("INFO"), pytest.raises(ModelError, match="nothing arrived"):
        pipelines.fetch("en")
    assert "Trying again" in caplog.text
    assert not list(tmp_path.glob("en_*"))


def test_ctrl_c_stops_the_parser_download(server, tmp_path):
    once = threading.Lock()
    server.on_request = lambda: once.acquire(blocking=False) and _thread.interrupt_main()
    with pytest.raises(KeyboardInterrupt):
        pipelines.fetch("en")
    assert not list(tmp_path.glob("en_*"))
