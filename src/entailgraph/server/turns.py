"""Requests take turns at the models, so that a long one delays the others only a little."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from fastapi import HTTPException, Request

from entailgraph.runtime.progress import pausing_with

Result = TypeVar("Result")

MOST_WAITING = 256
# Each request that has begun holds its texts' tokens in memory.
_MOST_BEGUN = 16
_TURN_SECONDS = 0.5
_CLIENT_LEFT = 499


class Turns:
    """One request runs at a time: a model already uses every core, and loads once only if alone."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_MOST_BEGUN)
        self._waiting = 0
        self._line: deque[object] = deque()
        self._moved = threading.Condition()

    async def take(self, request: Request, work: Callable[[], Result]) -> Result:
        """The work stops at its next checkpoint once nobody waits for it."""
        if self._waiting >= MOST_WAITING:
            raise HTTPException(503, f"{MOST_WAITING} requests are waiting. Try again shortly.")
        self._waiting += 1
        abandoned = threading.Event()
        result = asyncio.wrap_future(self._threads.submit(self._in_turns, work, abandoned))
        # The body has been read, so the only message left is that the client has gone.
        leaving = asyncio.ensure_future(request.receive())
        try:
            either: list[asyncio.Future[Any]] = [result, leaving]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise HTTPException(_CLIENT_LEFT, "The client has left.")
            return result.result()
        finally:
            self._waiting -= 1
            abandoned.set()
            leaving.cancel()
            result.cancel()

    def _in_turns(self, work: Callable[[], Result], abandoned: threading.Event) -> Result:
        since = self._wait_for_turn()

        def checkpoint() -> None:
            nonlocal since
            if time.monotonic() - since > _TURN_SECONDS:
                self._end_turn()
                since = self._wait_for_turn()
            if abandoned.is_set():
                raise asyncio.CancelledError

        try:
            with pausing_with(checkpoint):
                checkpoint()
                return work()
        finally:
            self._end_turn()

    def _wait_for_turn(self) -> float:
        with self._moved:
            self._line.append(ticket := object())
            self._moved.wait_for(lambda: self._line[0] is ticket)
        return time.monotonic()

    def _end_turn(self) -> None:
        with self._moved:
            self._line.popleft()
            self._moved.notify_all()
