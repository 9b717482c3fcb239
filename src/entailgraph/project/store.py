"""A project's contents in its file: read when they change, and changed whole or not at all."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from entailgraph.errors import ProjectError
from entailgraph.project import records
from entailgraph.project.migrations import PROJECT
from entailgraph.project.records import Contents
from entailgraph.runtime.database import Database
from entailgraph.runtime.executor import Executor, Runner
from entailgraph.runtime.stored_cache import StoredCache
from entailgraph.themes.theme import Theme

if TYPE_CHECKING:
    from entailgraph.engines.llm.model import LanguageModel
    from entailgraph.engines.registry import EngineChoice
    from entailgraph.graph.scorer import PairScorer

Change = Callable[[Contents], Contents]


class Store:
    def __init__(self, path: Path | None, engine: "EngineChoice | None") -> None:
        self._database = Database(path, PROJECT)
        self._engine = engine
        self._loaded = 0, Contents()

    def close(self) -> None:
        self._database.close()

    @property
    def contents(self) -> Contents:
        """Read again whenever another process has changed the file."""
        if self._database.exists:
            with self._database.transaction() as connection:
                if (revision := records.revision(connection)) != self._loaded[0]:
                    self._loaded = revision, records.load(connection)
        return self._loaded[1]

    @property
    def finished(self) -> Contents:
        """The contents, with a graph."""
        if (contents := self.contents).graph:
            return contents
        raise ProjectError(
            f"{self._database.path or 'The project'} has no finished graph yet. If its build was"
            " interrupted, run the same command again: it resumes."
        )

    def scorer(self, *, writes: bool) -> "PairScorer":
        """Only a command that holds the write lock keeps what the models work out."""
        return self._scorer(Executor(StoredCache(self._database, writes=writes)))

    def amend(self, change: Change) -> None:
        """Make a change that leaves the built graph as it is."""
        with self._database.writing():
            old = self.finished
            self._save(change(old), old)

    def rebuild(
        self,
        change: Change,
        runner: Runner = map,
        codebook: Sequence[Theme] | None = None,
        llm: "LanguageModel | None" = None,
    ) -> None:
        from entailgraph.project.rebuilding import rebuilt
        from entailgraph.project.reviewing import with_answers_applied

        with self._database.writing():
            old = self.contents
            contents = change(old).with_settings(**self._engine_setting())
            texts = {key: row.text for key, row in contents.interactions.items()}
            erased = {k: r.text for k, r in old.interactions.items() if r.text != texts.get(k, "")}
            # An answer is about the text that was reviewed.
            answers = {key: one for key, one in old.answers.items() if key not in erased}
            cache = StoredCache(self._database, prunes=bool(erased))
            scorer = self._scorer(Executor(cache, runner))
            contents = rebuilt(
                replace(contents, answers=answers), scorer, list(erased.values()), codebook, llm
            )
            if answers:
                contents = with_answers_applied(contents, scorer)
            self._save(contents, old, cache if erased else None)

    def _save(self, contents: Contents, old: Contents, to_prune: StoredCache | None = None) -> None:
        with self._database.transaction() as connection:
            records.save(connection, contents, old)
            if to_prune:
                to_prune.drop_unused(connection)
            revision = records.revision(connection)
        self._loaded = revision, contents

    def _scorer(self, executor: Executor) -> "PairScorer":
        from entailgraph.engines.registry import load_engine
        from entailgraph.graph.scorer import PairScorer

        choice = self._engine or self.contents.settings.get("engine", "feedback")
        if choice is None:
            raise ProjectError(
                f"{self._database.path} was built with an engine object from Python. Name an"
                " engine to go on."
            )
        return PairScorer(load_engine(choice), executor)

    def _engine_setting(self) -> dict[str, str | None]:
        if self._engine is None:
            return {}
        if not isinstance(self._engine, str | Path):
            return {"engine": None}
        is_name = isinstance(self._engine, str) and not Path(self._engine).exists()
        return {"engine": str(self._engine if is_name else Path(self._engine).resolve())}
