"""Runs an executor's tasks on a Dask cluster."""

import logging
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from copy import copy
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from entailgraph.errors import InputError, ModelError
from entailgraph.runtime.executor import A, R, Runner
from entailgraph.runtime.hosts import is_loopback

logger = logging.getLogger(__name__)

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 120
_STALLED_SECONDS = 60.0
_SECONDS_BETWEEN_LOOKS = 2.0
_JOBS_AHEAD = 4
_ADVICE = "Start workers with --memory-limit 0, on machines with 4 GB free for each"
# A task uses all of a worker's cores, and its models are not meant for two threads at once.
_ONE_AT_A_TIME = threading.Lock()


@contextmanager
def cluster_runner(address: str) -> Iterator[Runner]:
    """A runner on the scheduler at `address`. Certificates come from Dask's own configuration."""
    address = _checked(address)
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            'A scheduler needs the cluster extra: pip install ".[cluster]".'
        ) from error
    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"The scheduler at {address} could not be reached ({error}). Check the address and,"
            " for TLS, the certificates under distributed.comm.tls in Dask's configuration."
        ) from error
    with client:
        # Dask's own wait would take a paused worker for none.
        deadline = time.monotonic() + _WORKER_SECONDS
        while not client.nthreads():
            if time.monotonic() > deadline:
                raise InputError(f"The scheduler at {address} has no workers. Start some.")
            time.sleep(0.2)
        if not address.startswith("tls://"):
            # The scheduler passes the text on, so the workers' links matter as much as its own.
            for worker in client.nthreads():
                _checked(worker)
        yield partial(_run, client)


def _run(client: Any, function: Callable[[A], R], arguments: Iterable[A]) -> Iterator[R]:
    """The function, with the data that it holds, is sent once. Dask hands a lost worker's jobs to
    another, and nothing stays on the cluster afterwards."""
    sent, waiting = None, deque[Any]()
    for argument in arguments:
        # Dask searches a call's arguments for its own objects, but not those of a partial.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            sent = sent or client.submit(partial(copy, function), pure=False)
            waiting.append(client.submit(partial(_on_worker, argument), sent, pure=False))
        if len(waiting) > _JOBS_AHEAD * len(client.nthreads()):
            yield _result(client, waiting.popleft())
    while waiting:
        yield _result(client, waiting.popleft())


def _result(client: Any, future: Any) -> Any:
    """Dask waits without a word for as long as workers are paused or gone."""
    from distributed import KilledWorker

    stalled_since, done = None, threading.Event()
    future.add_done_callback(lambda _: done.set())
    while True:
        try:
            # Dask can crash if a result arrives just as its time-out ends, so that is never short.
            if done.wait(_SECONDS_BETWEEN_LOOKS):
                return future.result(timeout=_WORKER_SECONDS)
        except TimeoutError:
            if future.status == "error":
                raise
        except (KilledWorker, CancelledError) as error:
            raise ModelError(
                f"The cluster could not finish a job ({error}). Finished work is saved: check the"
                " workers' memory and logs, and run the same command again."
            ) from error
        if not (obstacle := _obstacle(client)):
            stalled_since = None
        elif stalled_since is None:
            stalled_since = time.monotonic()
            logger.warning("%s. Waiting up to %d seconds.", obstacle, _STALLED_SECONDS)
        elif time.monotonic() - stalled_since > _STALLED_SECONDS:
            raise ModelError(
                f"{obstacle}. {_ADVICE}, and run the same command again: finished work is saved."
            )


def _obstacle(client: Any) -> str:
    workers = client.scheduler_info(n_workers=-1).get("workers")
    if not workers:
        return "The cluster has no workers left"
    paused = [address for address, worker in workers.items() if worker["status"] == "paused"]
    holding = [one for one, keys in client.processing().items() if keys and one in paused]
    if holding or len(paused) == len(workers):
        return f"The worker {(holding or paused)[0]} has paused, as it is near its memory limit"
    return ""


def _on_worker(argument: A, function: Callable[[A], R]) -> R:
    with _ONE_AT_A_TIME:
        return function(argument)


def _checked(address: str) -> str:
    address = address if "://" in address else f"tcp://{address}"
    try:
        parts = urlsplit(address)
    except ValueError as error:
        raise InputError(f"{address} is not an address such as tls://host:8786.") from error
    if parts.scheme != "tls" and not is_loopback(parts.hostname or ""):
        raise InputError(
            f"{address} is not on this machine, so customers' text would cross the network"
            " unencrypted. Run the cluster with TLS, and give a tls:// address."
        )
    return address
