"""Keeps the tagger's results in a large project, so that only its first export waits for them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from entailgraph.errors import ProjectError
from entailgraph.project.migrations import PROJECT
from entailgraph.runtime.database import Database
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.stored_cache import StoredCache

_WORTH_SAVING = 1_000


class _Pending:
    def __init__(self, stored: StoredCache) -> None:
        self._stored = stored
        self.fresh: dict[str, bytes] = {}

    def get(self, keys: Sequence[str]) -> dict[str, bytes]:
        return self._stored.get(keys) | {key: self.fresh[key] for key in keys if key in self.fresh}

    def put(self, results: Mapping[str, bytes]) -> None:
        self.fresh.update(results)


@contextmanager
def tagging_executor(project: Path | None) -> Iterator[Executor]:
    """The results are spans under a digest: they hold none of the text."""
    if project is None or not project.is_file():
        yield Executor()
        return
    with closing(Database(project, PROJECT)) as database:
        overlay = _Pending(stored := StoredCache(database))
        yield Executor(overlay)
        if len(overlay.fresh) >= _WORTH_SAVING and project.stat().st_mode & 0o222:
            # A project that is read-only, or being changed, is exported all the same.
            with suppress(ProjectError), database.writing():
                stored.put(overlay.fresh)
