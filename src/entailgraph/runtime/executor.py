"""Runs the slow steps in chunks, each item once, keeping results so that none is redone."""

import sys
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

from entailgraph.runtime.progress import checkpoint, stage
from entailgraph.runtime.texts import digest

Item = tuple[str, ...]
A = TypeVar("A")
R = TypeVar("R")

# What is held for each item while it is worked on is many times what is kept of it.
AT_ONCE = 12_000


class Task(Protocol):
    """A pure function of each item. Its `identity` changes whenever its results would."""

    @property
    def identity(self) -> str: ...

    @property
    def description(self) -> str: ...

    def __call__(self, items: Sequence[Item]) -> list[bytes]: ...


class Cache(Protocol):
    def get(self, keys: Sequence[str]) -> dict[str, bytes]: ...

    def put(self, results: Mapping[str, bytes]) -> None: ...


class Runner(Protocol):
    """Works as `map` does, perhaps on other machines."""

    def __call__(self, function: Callable[[A], R], arguments: Iterable[A], /) -> Iterator[R]: ...


class MemoryCache:
    """Beyond `most` results, it forgets the oldest."""

    def __init__(self, most: int = sys.maxsize) -> None:
        self._results: OrderedDict[str, bytes] = OrderedDict()
        self._most = most

    def get(self, keys: Sequence[str]) -> dict[str, bytes]:
        return {key: self._results[key] for key in keys if key in self._results}

    def put(self, results: Mapping[str, bytes]) -> None:
        self._results.update(results)
        while len(self._results) > self._most:
            self._results.popitem(last=False)


class Executor:
    """Where tasks run, and where their results are kept. `map` runs what is not worth keeping."""

    def __init__(self, cache: Cache | None = None, runner: Runner = map) -> None:
        self.cache = cache or MemoryCache()
        self.map = runner

    def run(self, task: Task, items: Sequence[Item], *, chunk: int = 512) -> list[bytes]:
        """The result for each item. Chunks depend on the items' content, never on their order."""
        identity = task.identity
        keys = {item: digest(identity, *item) for item in dict.fromkeys(items)}
        results = self.cache.get(list(keys.values()))
        missing = [item for item, key in keys.items() if key not in results]
        # Like lengths pad well. Dealing them out in runs keeps the time remaining honest.
        missing.sort(key=lambda item: (sum(map(len, item)), item))
        chunks = [missing[start : start + chunk] for start in range(0, len(missing), chunk)]
        chunks.sort(key=lambda part: keys[part[0]])
        with stage(task.description, len(missing)) as advance:
            for part, values in zip(chunks, self.map(task, chunks), strict=True):
                fresh = {keys[item]: value for item, value in zip(part, values, strict=True)}
                self.cache.put(fresh)
                results |= fresh
                advance(len(part))
                checkpoint()
        return [results[keys[item]] for item in items]


def dealt(items: Sequence[A], most: int = AT_ONCE) -> list[Sequence[A]]:
    """Parts of up to `most` items, dealt like cards so that each is a sample of all."""
    parts = -(-len(items) // most)
    return [items[start::parts] for start in range(parts)]
