"""A project: interactions, their graph and an analyst's corrections, in one file."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from entailgraph.errors import InputError, ProjectError
from entailgraph.graph.corrections import Correction
from entailgraph.graph.model import Graph, Mention, Node
from entailgraph.project import editing, intake, records
from entailgraph.project.database import BorrowedCache, Database, StoredCache
from entailgraph.project.records import Contents
from entailgraph.sources.interaction import Interaction
from entailgraph.wording import canonical
from entailgraph.workshop import Runner, Workshop, run_here

if TYPE_CHECKING:
    from entailgraph.engines.registry import EngineChoice
    from entailgraph.graph.merger import Merger


@dataclass(frozen=True)
class Count:
    """The interactions that support a statement, and those that say the opposite."""

    statement: str
    supporting: tuple[str, ...]
    contradicting: tuple[str, ...]
    mentions: tuple[Mention, ...]
    """The fragments that decided, on either side."""

    @property
    def count(self) -> int:
        return len(self.supporting)


class Project:
    """Every change is saved whole or not at all. Nodes are named by id, label or statement."""

    def __init__(
        self, path: str | os.PathLike[str] | None = None, *, engine: "EngineChoice | None" = None
    ) -> None:
        """A project at `path`, old or new, or in memory. By default it keeps its last engine."""
        self.path = None if path is None else Path(path)
        self._database = Database(self.path)
        self._engine = engine
        self._loaded = 0, Contents()

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, engine: "EngineChoice | None" = None) -> Self:
        """A project that already exists."""
        if not Path(path).is_file() or not Path(path).stat().st_size:
            raise ProjectError(f"There is no project at {path}. `entailgraph build` makes one.")
        return cls(path, engine=engine)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    @property
    def graph(self) -> Graph:
        if graph := self._contents.graph:
            return graph
        raise ProjectError(
            f"{self.path or 'The project'} has no finished graph yet. If its build was"
            " interrupted, run the same command again: it resumes."
        )

    @property
    def interactions(self) -> dict[str, Interaction]:
        """Every row by id, the skipped ones too."""
        return self._contents.interactions

    @property
    def corrections(self) -> tuple[Correction, ...]:
        return self._contents.corrections

    def node(self, name: str) -> Node:
        return editing.find_node(self.graph, name)

    def add(
        self,
        rows: Sequence[Interaction],
        *,
        topics: int | None = None,
        may_replace: bool = False,
        runner: Runner = run_here,
    ) -> None:
        """Take in the prepared rows that are new, and bring the graph up to date."""

        def change(contents: Contents) -> Contents:
            interactions = intake.merged(contents.interactions, rows, may_replace=may_replace)
            settings = contents.settings | ({"topics": topics} if topics else {})
            return replace(contents, interactions=interactions, settings=settings)

        self._change(change, forget=may_replace, runner=runner)

    def delete(self, ids: Iterable[str]) -> None:
        """Remove interactions and all that came from them. Their ids stay, to keep them out."""
        wanted = [ids] if isinstance(ids, str) else list(map(str, ids))

        def change(contents: Contents) -> Contents:
            if unknown := [one for one in wanted if one not in contents.interactions]:
                raise InputError(f"There is no interaction {unknown[0]!r}. Nothing was deleted.")
            gone = {
                key: Interaction(key, "", row.origin, skipped=intake.DELETED)
                for key, row in contents.interactions.items()
                if key in wanted
                or (row.skipped == intake.REPEATED and key.rpartition("~")[0] in wanted)
            }
            return replace(contents, interactions=contents.interactions | gone)

        self._change(change, forget=True)

    def count(self, statement: str) -> Count:
        """Judge any statement against every interaction. Nothing is stored."""
        from entailgraph.graph.counting import mentions_for_and_against
        from entailgraph.project.rebuilding import points_of

        statement, _ = editing.typed_text(statement), self.graph
        merger = self._merger(Workshop(BorrowedCache(self._database)))
        said = points_of(self.interactions, merger)
        backing, denying = mentions_for_and_against(statement, said, merger)
        supporting = {mention.interaction for mention in backing}
        contradicting = {mention.interaction for mention in denying} - supporting
        mentions = (*backing, *(one for one in denying if one.interaction in contradicting))
        return Count(statement, tuple(sorted(supporting)), tuple(sorted(contradicting)), mentions)

    def pin(self, statement: str) -> Node:
        """Make a statement a node of the summary, in this graph and all later ones."""
        text = editing.typed_text(statement)
        self._correct(lambda: Correction("pin", (canonical(text),), text=text))
        return self.node(text)

    def unpin(self, node: str) -> None:
        self._correct(lambda: editing.on_node("unpin", self.node(node)))

    def rename(self, node: str, label: str) -> None:
        self._correct(lambda: editing.on_node("rename", self.node(node), editing.typed_text(label)))

    def hide(self, node: str) -> None:
        """Keep a node out of summaries and reports. Its interactions still count elsewhere."""
        self._correct(lambda: editing.on_node("hide", self.node(node)))

    def unhide(self, node: str) -> None:
        self._correct(lambda: editing.on_node("unhide", self.node(node)))

    def merge(self, node: str, other: str) -> None:
        self._correct(
            lambda: editing.on_pair("merge", self.graph, self.node(node), self.node(other))
        )

    def split_off(self, node: str, statements: Sequence[str]) -> None:
        """Move some of a node's statements to a node of their own."""
        leaving = [statements] if isinstance(statements, str) else statements
        self._correct(lambda: editing.splitting(self.node(node), leaving))

    def add_edge(self, specific: str, general: str) -> None:
        self._correct(
            lambda: editing.on_pair("add-edge", self.graph, self.node(specific), self.node(general))
        )

    def remove_edge(self, specific: str, general: str) -> None:
        self._correct(
            lambda: editing.on_pair(
                "remove-edge", self.graph, self.node(specific), self.node(general)
            )
        )

    def undo(self) -> Correction:
        """Take back the last correction, and return it."""
        if not (corrections := self.corrections):
            raise InputError("There is no correction to undo.")
        self._change(lambda contents: replace(contents, corrections=contents.corrections[:-1]))
        return corrections[-1]

    @property
    def _contents(self) -> Contents:
        """Read again whenever another process has changed the file."""
        if self._database.exists:
            with self._database.transaction() as connection:
                if (revision := records.revision(connection)) != self._loaded[0]:
                    self._loaded = revision, records.load(connection)
        return self._loaded[1]

    def _correct(self, make: Callable[[], Correction]) -> None:
        self._change(lambda old: replace(old, corrections=(*old.corrections, make())))

    def _change(
        self,
        change: Callable[[Contents], Contents],
        *,
        forget: bool = False,
        runner: Runner = run_here,
    ) -> None:
        from entailgraph.project.rebuilding import rebuilt

        with self._database.writing():
            contents = change(self._contents)
            cache = StoredCache(self._database)
            merger = self._merger(Workshop(cache, runner))
            settings = contents.settings | self._engine_setting()
            contents, graph = rebuilt(replace(contents, settings=settings), merger, forget=forget)
            with self._database.transaction() as connection:
                records.save(connection, contents, graph)
                if forget:
                    cache.drop_unused(connection)
                revision = records.revision(connection)
            self._loaded = revision, replace(contents, graph=graph)

    def _merger(self, workshop: Workshop) -> "Merger":
        from entailgraph.engines.registry import load_engine
        from entailgraph.graph.merger import Merger

        choice = self._engine or self._contents.settings.get("engine", "feedback")
        if choice is None:
            raise ProjectError(
                f"{self.path} was built with an engine object from Python. Name an engine to go on."
            )
        return Merger(load_engine(choice), workshop)

    def _engine_setting(self) -> dict[str, str | None]:
        if self._engine is None:
            return {}
        if not isinstance(self._engine, str | Path):
            return {"engine": None}
        is_name = isinstance(self._engine, str) and not Path(self._engine).exists()
        return {"engine": str(self._engine if is_name else Path(self._engine).resolve())}
