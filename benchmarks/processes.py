"""Times whole processes."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager


def run(*arguments) -> tuple[float, float]:
    """The seconds and peak gigabytes of Python with these arguments."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 2**20


@contextmanager
def dask_cluster(folder):
    """The address of a scheduler with one worker, as docs/running.md starts them."""
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": folder}
    with LocalCluster(n_workers=0, processes=False, protocol="tcp", **options) as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--no-nanny", "--no-dashboard", "--nthreads=1", "--memory-limit=0"]
        worker = subprocess.Popen([*command, "--host=127.0.0.1"], cwd=folder)
        try:
            yield cluster.scheduler_address
        finally:
            worker.kill()
            worker.wait()


def build(source, project, *options) -> tuple[float, float]:
    return run("-m", "entailgraph", "build", source, "-o", project, *options)
