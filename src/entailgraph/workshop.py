"""Runs the slow steps in chunks, each item once, keeping results so that none is redone."""

import sys
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from entailgraph.progress import checkpoint, stage
from entailgraph.wording import digest

Item = tuple[str, ...]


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


Runner = Callable[[Task, Sequence[Sequence[Item]]], Iterable[list[bytes]]]
"""Runs a task on each chunk, and yields the results in the chunks' order."""


def run_here(task: Task, chunks: Sequence[Sequence[Item]]) -> Iterator[list[bytes]]:
    return map(task, chunks)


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


class Workshop:
    """Where tasks run, and where their results are kept."""

    def __init__(self, cache: Cache | None = None, runner: Runner = run_here) -> None:
        self._cache = cache or MemoryCache()
        self._runner = runner

    def run(self, task: Task, items: Sequence[Item], *, chunk: int = 512) -> list[bytes]:
        """The result for each item. Chunks depend on the items' content, never on their order."""
        identity = task.identity
        keys = {item: digest(identity, *item) for item in items}
        results = self._cache.get(list(keys.values()))
        missing = [item for item, key in keys.items() if key not in results]
        # Like lengths pad well. Dealing them out in runs keeps the time remaining honest.
        missing.sort(key=lambda item: (sum(map(len, item)), item))
        chunks = [missing[start : start + chunk] for start in range(0, len(missing), chunk)]
        chunks.sort(key=lambda part: keys[part[0]])
        with stage(task.description, len(missing)) as advance:
            for part, values in zip(chunks, self._runner(task, chunks), strict=True):
                fresh = {keys[item]: value for item, value in zip(part, values, strict=True)}
                self._cache.put(fresh)
                results |= fresh
                advance(len(part))
                checkpoint()
        return [results[keys[item]] for item in items]
