import os
import subprocess
import sys

import pytest
from scripted import FatalEngine, ScriptedEngine

import entailgraph

TEXTS = ["Sandwiches are too expensive.", "Food is too expensive.", "The lift is very noisy."]


@pytest.fixture
def cluster(tmp_path):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with LocalCluster(n_workers=0, processes=False, protocol="tcp", **options) as scheduler:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1"]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        workers = [subprocess.Popen(command, env=environment, cwd=tmp_path) for _ in range(2)]
        yield scheduler.scheduler_address, [worker.pid for worker in workers]
        for worker in workers:
            worker.kill()
            worker.wait()


def test_the_graph_equals_the_local_one_though_a_worker_is_killed(cluster, tmp_path):
    address, workers = cluster
    local = entailgraph.build(TEXTS, engine=ScriptedEngine([TEXTS[:2]])).graph
    remote = entailgraph.build(
        TEXTS, engine=FatalEngine([TEXTS[:2]], tmp_path / "killed"), scheduler=address
    ).graph
    assert int((tmp_path / "killed").read_text()) in workers
    assert remote == local


def test_a_paused_worker_is_reported(monkeypatch, tmp_path, caplog):
    from distributed import LocalCluster
    from distributed.core import Status

    monkeypatch.setattr("entailgraph.runtime.dask_cluster._STALLED_SECONDS", 0)
    monkeypatch.setattr("entailgraph.runtime.dask_cluster._SECONDS_BETWEEN_LOOKS", 0.05)
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", memory_limit=0, **options
    ) as one:
        one.sync(_set_status, one.workers[0], Status.paused)
        with pytest.raises(entailgraph.ModelError, match=r"has paused.*--memory-limit 0"):
            entailgraph.build(
                TEXTS, engine=ScriptedEngine(), lang="en", scheduler=one.scheduler_address
            )
    assert "has paused" in caplog.text


async def _set_status(worker, status):
    worker.status = status


def test_a_cluster_off_loopback_needs_tls(monkeypatch):
    monkeypatch.delattr("distributed.Client")
    with pytest.raises(entailgraph.InputError, match="TLS"):
        entailgraph.build(TEXTS, scheduler="tcp://cluster.invalid:8786")
