"""Progress reports from any layer to whichever front end is listening."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

A = TypeVar("A")
R = TypeVar("R")
Advance = Callable[[int], None]
Listener = Callable[[str, int | None], AbstractContextManager[Advance]]

_BATCH = 256


def _silent(description: str, total: int | None) -> AbstractContextManager[Advance]:
    return nullcontext(lambda steps: None)


_listener: ContextVar[Listener] = ContextVar("progress_listener", default=_silent)
_pause: ContextVar[Callable[[], None] | None] = ContextVar("progress_pause", default=None)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    """Send the stages that start inside the block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def stage(description: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Report a stage of `total` steps; the block calls what it is given as steps finish."""
    listener = _silent if total == 0 else _listener.get()
    return listener(description, total)


def in_batches(
    description: str, items: Sequence[A], work: Callable[[Sequence[A]], list[R]]
) -> list[R]:
    """A result for each item, as a stage."""
    results: list[R] = []
    with stage(description, len(items)) as advance:
        for start in range(0, len(items), _BATCH):
            results += work(some := items[start : start + _BATCH])
            advance(len(some))
    return results


@contextmanager
def pausing_with(pause: Callable[[], None]) -> Iterator[None]:
    """Call `pause` at the block's checkpoints. It may let other work run, or raise to stop."""
    token = _pause.set(pause)
    try:
        yield
    finally:
        _pause.reset(token)


def checkpoint() -> None:
    """Marks a place in long work where no shared state is half changed."""
    if pause := _pause.get():
        pause()
