"""What every download shares: it is tried again, it cannot hang, and Ctrl-C stops it."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

SILENT_SECONDS = 30.0
_PAUSES = (1.0, 4.0)
_TICK = 0.2


def with_retries(
    download: Callable[[], Result], is_final: Callable[[Exception], bool] = lambda error: False
) -> Result:
    for pause in _PAUSES:
        try:
            return download()
        except Exception as error:  # Clients raise their transports' errors as they come.
            if is_final(error):
                raise
            logger.info("The download failed (%s). Trying again.", cause_of(error))
            time.sleep(pause)
    return download()


def cause_of(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def run_watched(download: Callable[[], Awaitable[None]], folder: Path) -> None:
    """Run a download that fills `folder`. A slow line is waited for, and a silent one is not."""
    stop = threading.Event()
    # In a thread, since a notebook already runs an event loop in this one.
    with ThreadPoolExecutor(1) as pool:
        try:
            running = pool.submit(asyncio.run, _watched(download, folder, stop))
            # On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
            while wait([running], _TICK).not_done:
                pass
            running.result()
        finally:
            stop.set()


async def _watched(
    download: Callable[[], Awaitable[None]], folder: Path, stop: threading.Event
) -> None:
    """`asyncio.run` cancels the download when this ends."""
    task = asyncio.ensure_future(download())
    size, changed = 0, time.monotonic()
    while not stop.is_set():
        await asyncio.wait([task], timeout=_TICK)
        if task.done():
            return task.result()
        if (now := _size(folder)) != size:
            size, changed = now, time.monotonic()
        elif time.monotonic() - changed > SILENT_SECONDS:
            raise TimeoutError(f"nothing arrived for {SILENT_SECONDS:g} seconds")
    return None


def _size(folder: Path) -> int:
    total = 0
    # Files come and go while a package unpacks.
    with suppress(OSError):
        for path in folder.rglob("*"):
            total += path.stat().st_size
    return total
