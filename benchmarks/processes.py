"""Times whole processes."""

import os
import subprocess
import sys
import time


def run(*arguments) -> tuple[float, float]:
    """The seconds and peak gigabytes of Python with these arguments."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 2**20


def build(source, project, *options) -> tuple[float, float]:
    return run("-m", "entailgraph", "build", source, "-o", project, *options)
