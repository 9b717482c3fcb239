"""Runs a workshop's tasks on a Dask cluster."""

import ipaddress
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from entailgraph.errors import InputError, ModelError
from entailgraph.workshop import Item, Runner, Task

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 120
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
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError as error:
            raise InputError(f"The scheduler at {address} has no workers. Start some.") from error
        if not address.startswith("tls://"):
            # The scheduler passes the text on, so the workers' links matter as much as its own.
            for worker in client.nthreads():
                _checked(worker)
        yield partial(_run, client)


def _run(client: Any, task: Task, chunks: Sequence[Sequence[Item]]) -> Iterator[list[bytes]]:
    """Dask hands a lost worker's chunks to another. Nothing stays on the cluster afterwards."""
    from distributed import KilledWorker

    futures = deque(client.map(partial(_on_worker, task), chunks, pure=False) if chunks else ())
    while futures:
        try:
            yield futures.popleft().result()
        except (KilledWorker, CancelledError) as error:
            raise ModelError(
                f"The cluster could not finish {task.description.lower()} ({error}). Finished work"
                " is saved: check the workers' memory and logs, and run the same command again."
            ) from error


def _on_worker(task: Task, chunk: Sequence[Item]) -> list[bytes]:
    with _ONE_AT_A_TIME:
        return task(chunk)


def _checked(address: str) -> str:
    address = address if "://" in address else f"tcp://{address}"
    try:
        parts = urlsplit(address)
    except ValueError as error:
        raise InputError(f"{address} is not an address such as tls://host:8786.") from error
    if parts.scheme != "tls" and not _is_loopback(parts.hostname or ""):
        raise InputError(
            f"{address} is not on this machine, so customers' text would cross the network"
            " unencrypted. Run the cluster with TLS, and give a tls:// address."
        )
    return address


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
