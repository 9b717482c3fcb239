"""A project: interactions, their graph and an analyst's corrections, in one file."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from entailgraph.errors import InputError, ProjectError
from entailgraph.graph.corrections import Action, Correction
from entailgraph.graph.display import graph_html
from entailgraph.graph.model import Graph, Mention, Node
from entailgraph.language.fragment import SIDES
from entailgraph.project import deleting, editing, history, intake, surveying
from entailgraph.project.answers import Answers, ReviewAnswer, read_answers
from entailgraph.project.codebook import codebook_of
from entailgraph.project.history import HistoryEntry
from entailgraph.project.records import Contents
from entailgraph.project.scale import Scale, ScaleChoice
from entailgraph.project.store import Store
from entailgraph.runtime.executor import Runner
from entailgraph.runtime.texts import canonical
from entailgraph.sources.interaction import Interaction
from entailgraph.themes.theme import Theme

if TYPE_CHECKING:
    from entailgraph.engines.llm.model import LanguageModel
    from entailgraph.engines.registry import EngineChoice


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
        self._store = Store(self.path, engine)
        self._undone: list[tuple[Correction, Graph | None]] = []

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, engine: "EngineChoice | None" = None) -> Self:
        """A project that already exists."""
        if not Path(path).is_file() or not Path(path).stat().st_size:
            raise ProjectError(f"There is no project at {path}. `entailgraph build` makes one.")
        return cls(path, engine=engine)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def _repr_html_(self) -> str | None:
        graph = self._store.contents.shown
        return graph_html(graph, self.path.stem if self.path else "Feedback") if graph else None

    @property
    def graph(self) -> Graph:
        graph = self._store.finished.shown
        assert graph
        return graph

    @property
    def interactions(self) -> dict[str, Interaction]:
        """Every row by id, the skipped ones too."""
        return self._store.contents.shown_rows

    @property
    def corrections(self) -> tuple[Correction, ...]:
        return self._store.contents.corrections

    @property
    def codebook(self) -> dict[str, Theme]:
        """The themes by their nodes' ids, as a codebook would give them."""
        return codebook_of(self._store.finished)

    @property
    def rating_scale(self) -> Scale | None:
        return surveying.scale_in(self._store.contents.settings)

    def node(self, name: str) -> Node:
        return editing.find_node(self.graph, name)

    def add(
        self,
        rows: Sequence[Interaction],
        *,
        topics: int | None = None,
        may_replace: bool = False,
        codebook: Sequence[Theme] | None = None,
        ignore: Sequence[str] = (),
        rating_scale: ScaleChoice | None = None,
        runner: Runner = map,
        llm: "LanguageModel | None" = None,
    ) -> None:
        """Take in the prepared rows that are new, and bring the graph up to date."""

        def change(contents: Contents) -> Contents:
            deleted = contents.settings.get("deleted", {})
            held = contents.interactions
            interactions = intake.merged(held, rows, deleted, may_replace=may_replace)
            settings = contents.settings | ({"topics": topics} if topics else {})
            every = interactions.values()
            settings |= surveying.chosen(settings, every, _listed(ignore), rating_scale)
            return replace(contents, interactions=interactions, settings=settings)

        self._store.rebuild(change, runner, codebook, llm)

    def delete(self, ids: Iterable[str]) -> None:
        """Remove interactions and all that came from them. They stay out until restored."""
        self._store.rebuild(lambda contents: deleting.deleted(contents, _listed(ids)))

    def restore(self, ids: Iterable[str]) -> None:
        """Let deleted interactions in again, the next time that a build reads them."""
        self._store.rebuild(lambda contents: deleting.restored(contents, _listed(ids)))

    def count(self, statement: str) -> Count:
        """Judge any statement against every interaction. Nothing is stored."""
        from entailgraph.project.querying import counted

        statement, contents = editing.typed_text(statement), self._store.finished
        backing, denying = counted(statement, contents, self._store.scorer(writes=False))
        supporting = {mention.interaction for mention in backing}
        denying = [one for one in denying if one.interaction not in supporting]
        contradicting = tuple(sorted({mention.interaction for mention in denying}))
        return Count(statement, tuple(sorted(supporting)), contradicting, (*backing, *denying))

    def pin(self, statement: str) -> Node:
        """Make a statement a theme, in this graph and all later ones."""
        text = editing.typed_text(statement)
        self._correct(lambda: Correction("pin", (canonical(text),), text=text))
        return self.node(text)

    def unpin(self, node: str) -> None:
        self._on_node("unpin", node)

    def rename(self, node: str, label: str) -> None:
        self._on_node("rename", node, text=editing.typed_text(label))

    def rename_topic(self, topic: str, label: str) -> None:
        """The label lasts while later builds find a topic of the same name."""
        text = editing.typed_text(label)
        self._correct(lambda: editing.on_topic(self._store.finished, topic, text))

    def hide(self, node: str) -> None:
        """Keep a node out of summaries and reports. Its interactions still count elsewhere."""
        self._on_node("hide", node)

    def unhide(self, node: str) -> None:
        self._on_node("unhide", node)

    def merge(self, node: str, other: str, *, label: str | None = None) -> None:
        """Make one node of two, under `label` or else the first one's."""
        self._on_pair("merge", node, other, "" if label is None else editing.typed_text(label))

    def split_off(self, node: str, statements: Sequence[str]) -> None:
        """Move some of a node's statements to a node of their own."""
        leaving = [statements] if isinstance(statements, str) else statements
        self._correct(lambda: editing.splitting(self.node(node), leaving))

    def add_edge(self, specific: str, general: str) -> None:
        self._on_pair("add-edge", specific, general)

    def remove_edge(self, specific: str, general: str) -> None:
        self._on_pair("remove-edge", specific, general)

    def include(self, node: str, ids: Iterable[str]) -> None:
        """Count these interactions under a node, skipped ones too."""
        self._correct(lambda: editing.on_members("include", self.node(node), self._rows(ids)))

    def exclude(self, node: str, ids: Iterable[str]) -> None:
        """Take these interactions out of a node, and out of those below it."""
        self._correct(lambda: editing.on_members("exclude", self.node(node), self._rows(ids)))

    def set_side(self, node: str, kind: str) -> None:
        """File a node as a complaint, as praise or as a remark."""
        if (side := kind.strip().lower()) not in SIDES:
            raise InputError(f"{kind!r} is no side. Use one of: {', '.join(SIDES)}.")
        self._on_node("side", node, kind=side)

    @property
    def answers(self) -> dict[str, ReviewAnswer]:
        """The reviewed interactions by id."""
        return self._store.contents.answers

    @property
    def unapplied(self) -> int:
        """How many answers the counts do not follow yet."""
        return int(self._store.contents.settings.get("unapplied", 0))

    def to_review(self, rows: int = 100) -> list[str]:
        """The ids to review next: a random sample, and rows where the model is least sure."""
        from entailgraph.project.reviewing import to_review

        contents = self._store.finished
        answered = {key for key, answer in contents.answers.items() if not answer.model}
        return to_review(contents, self._store.scorer(writes=False), rows, answered)

    def review(self, answers: Answers | None = None, *, apply: bool = True) -> None:
        """Keep each answered row's themes. With `apply`, similar rows follow all the answers so
        far, and each reviewed theme gets its `estimate`."""
        from entailgraph.project.reviewing import with_answers_applied

        def change(contents: Contents) -> Contents:
            new = {} if answers is None else read_answers(answers, self.graph, self.interactions)
            contents = replace(contents, answers=contents.answers | new)
            if apply:
                return with_answers_applied(contents, self._store.scorer(writes=True))
            return contents.with_settings(unapplied=self.unapplied + len(new))

        self._store.amend(change)

    def review_by_model(self, rows: int = 200, *, llm: str, llm_model: str) -> None:
        """Have the model at the address `llm` answer the next rows, and apply its answers."""
        from entailgraph.engines.llm.model import LanguageModel
        from entailgraph.project.delegating import answers_of
        from entailgraph.project.reviewing import with_answers_applied

        def change(contents: Contents) -> Contents:
            scorer = self._store.scorer(writes=True)
            new = answers_of(LanguageModel(llm, llm_model), contents, scorer, rows)
            return with_answers_applied(replace(contents, answers=contents.answers | new), scorer)

        self._store.amend(change)

    def clear_review(self, *, only_model: bool = False) -> None:
        """Forget every answer, or only those of language models."""
        from entailgraph.project.reviewing import with_answers_applied

        def change(contents: Contents) -> Contents:
            if kept := {k: a for k, a in contents.answers.items() if only_model and not a.model}:
                scorer = self._store.scorer(writes=True)
                return with_answers_applied(replace(contents, answers=kept), scorer)
            return replace(contents, answers={}, recounts=()).with_settings(unapplied=0)

        self._store.amend(change)

    @property
    def history(self) -> list[HistoryEntry]:
        """The corrections in words, oldest first."""
        return history.steps(self._store.finished)

    def undo(self, name: str | None = None) -> Correction:
        """Take back the last correction, or the one of that name in `history`, and return it."""
        contents = self._store.contents
        at, settings = history.place_of(contents, name), contents.settings
        # Only a build takes a correction out of a format-1 graph, or counts an unpinned statement.
        pending = contents.corrections[(applied := settings.get("applied", 0)) :]
        is_uncounted = any(one.action == "pin" and not one.members for one in pending)
        builds = at < applied or (is_uncounted and contents.corrections[at].action == "unpin")
        save = self._store.rebuild if builds else self._store.amend
        save(lambda now: history.without(now, name))
        if self._store.contents.recounts and at < settings.get("recounted_after", 0):
            self.review()
        self._undone.append((contents.corrections[at], self._store.contents.graph))
        return contents.corrections[at]

    @property
    def undone(self) -> HistoryEntry | None:
        """What `redo` would do. A new correction, a build or another process's change ends it."""
        contents = self._store.finished
        if not self._undone or self._undone[-1][1] is not contents.graph:
            return None
        return history.steps(contents, self._undone[-1][0])[-1]

    def redo(self) -> Correction:
        """Make again the correction that this object last took back, and return it."""

        def change(contents: Contents) -> Contents:
            if not self.undone:
                raise InputError("There is nothing to redo.")
            return replace(contents, corrections=(*contents.corrections, self._undone[-1][0]))

        self._store.amend(change)
        return self._undone.pop()[0]

    def _rows(self, ids: Iterable[str]) -> list[Interaction]:
        rows, wanted = self.interactions, _listed(ids)
        if unknown := [key for key in wanted if key not in rows]:
            raise InputError(f"There is no interaction {unknown[0]!r}. Nothing was changed.")
        if not wanted:
            raise InputError("Name at least one interaction.")
        return [rows[key] for key in wanted]

    def _on_node(self, action: Action, node: str, **details: str) -> None:
        self._correct(lambda: editing.on_node(action, self.node(node), **details))

    def _on_pair(self, action: Action, first: str, second: str, text: str = "") -> None:
        self._correct(lambda: editing.on_pair(action, self.graph, first, second, text))

    def _correct(self, make: Callable[[], Correction]) -> None:
        def change(contents: Contents) -> Contents:
            correction = make()
            if correction.action in ("pin", "split"):
                from entailgraph.project import rebuilding

                number = contents.settings.get("last_node", 0) + 1
                contents = contents.with_settings(last_node=number)
                scorer = self._store.scorer(writes=True)
                corpus = rebuilding.corpus_of(contents, scorer)
                correction = replace(correction, nodes=(f"n{number}",))
                correction = rebuilding.with_evidence(correction, corpus, scorer)
            return replace(contents, corrections=(*contents.corrections, correction))

        self._store.amend(change)
        self._undone.clear()


def _listed(ids: Iterable[str]) -> list[str]:
    return [ids] if isinstance(ids, str) else list(map(str, ids))
