"""Ask: learns which relations questions express, and answers them from a domain's data."""

import filecmp
import os
import re
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from entailgraph.engines.ranking.folder import check_writable, read_folder, write_folder
from entailgraph.engines.ranking.judge import Judge
from entailgraph.engines.registry import EngineChoice
from entailgraph.errors import InputError
from entailgraph.language.detect import language_of, supported_languages
from entailgraph.language.tables import table_for
from entailgraph.models.catalog import LARGE_ENGLISH_ENCODER
from entailgraph.models.similarity import encoder_for
from entailgraph.questions.answers import Answer
from entailgraph.questions.decider import Decider, Question
from entailgraph.questions.domain import FILE, SLOT, Domain, find_domain, read_domain
from entailgraph.questions.mentions import with_slots
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.outputs import check_output, replacing
from entailgraph.runtime.progress import in_batches
from entailgraph.sources.items import checked_texts
from entailgraph.sources.reader import Data, as_table
from entailgraph.sources.table import listed, read_list

if TYPE_CHECKING:
    from entailgraph.questions.answering import Answerer

MOST_CHARACTERS = 2000

# Below a half, as for any F1: rare relations are seldom sure.
_ACCEPTED = 0.35

Folder = str | os.PathLike[str]


@dataclass(frozen=True)
class Asker:
    """Make one with `learn` or `load`. Without a domain it tells relations, but cannot answer."""

    decider: Decider
    answerer: "Answerer | None"

    @classmethod
    def learn(
        cls,
        questions: Data,
        domain: Folder | None = None,
        *,
        engine: EngineChoice = "neural",
        lang: str | None = None,
        encoder: str | None = None,
        executor: Executor | None = None,
    ) -> "Asker":
        """From a table of `text, relations`, and the domain's written patterns if there is one."""
        judge = Judge.of(engine)
        answerer = None if domain is None else _answerer(find_domain(Path(domain)))
        texts, labelled = _read_questions(questions, answerer.domain if answerer else None)
        languages = supported_languages(texts, lang)
        if answerer:
            written, noun = _written(answerer.domain), answerer.domain.noun
            texts = [with_slots(t, answerer.mentions(t, date.today()), noun) for t in texts]
        else:
            # A relation's name is all that is written about it.
            names = sorted({name for several in labelled for name in several})
            spaced = (re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower() for name in names)
            written = {n: [Question(s, "en")] for n, s in zip(names, spaced, strict=True)}
        rows = sorted(zip(texts, languages, labelled, strict=True))
        labels = np.array([[name in row[2] for name in written] for row in rows], dtype=np.float32)
        spoken = languages + [one.language for many in written.values() for one in many if answerer]
        decider = Decider.fit(
            written,
            [Question(text, language) for text, language, _ in rows],
            labels,
            encoder_for(encoder, spoken, english=LARGE_ENGLISH_ENCODER.name),
            judge,
            executor or Executor(),
        )
        return cls(decider, answerer)

    @classmethod
    def load(cls, folder: Folder, *, engine: EngineChoice | None = None) -> "Asker":
        """A folder that `learn` wrote, a domain's folder, or "cinema"."""
        path = find_domain(Path(folder))
        if not (path / "ask.json").is_file():
            answerer = _answerer(path)
            written = _written(answerer.domain)
            encoder = encoder_for(None, [one.language for many in written.values() for one in many])
            labels = np.zeros((0, len(written)), dtype=np.float32)
            judge = Judge.of(engine or "neural")
            return cls(Decider.fit(written, [], labels, encoder, judge, Executor()), answerer)
        with read_folder(path, "ask") as (record, arrays):
            decider = Decider.from_record(record, arrays, Judge.stored(record["engine"], engine))
            has_domain = record["domain"]
        asker = cls(decider, _answerer(path) if has_domain else None)
        if asker.answerer and _written(asker.answerer.domain) != {
            name: entry.written for name, entry in decider.relations.items()
        }:
            raise InputError(f"The patterns in {path / FILE} have changed. Run `ask learn` again.")
        return asker

    def save(self, folder: Folder, *, force: bool = False) -> None:
        """With a copy of the domain, so that the folder stands alone."""
        path = Path(folder)
        check_writable(path, "ask", force=force)
        if self.answerer:
            _copy(self.answerer.domain, path, force)
        record = self.decider.record() | {"domain": self.answerer is not None}
        write_folder(path, "ask", record, self.decider.memory.arrays(), force=force)

    def relations(
        self, questions: Iterable[str], *, lang: str | None = None, executor: Executor | None = None
    ) -> list[list[str]]:
        """Each question's relations. With a domain, those that its query would use."""
        asked = [self._question(text, lang) for text in checked_texts(questions)]
        found = in_batches(
            "Reading questions", asked, lambda some: self._relations(some, executor or Executor())
        )
        return [names if q.text.strip() else [] for q, names in zip(asked, found, strict=True)]

    def answer(
        self, question: str, *, today: date | None = None, lang: str | None = None
    ) -> Answer:
        if self.answerer is None:
            raise InputError(
                "This was learned without a domain, so it has no data to answer from. Run"
                " `ask learn` with --domain, or use `ask relations`."
            )
        asked = self._question(checked_texts([question])[0], lang)
        if not asked.text.strip():
            raise InputError("The question is empty.")
        return self.answerer.answer(asked.text, asked.language, today or date.today(), self.decider)

    def warm_up(self) -> None:
        """Load every model that a question may need."""
        written = [one for entry in self.decider.relations.values() for one in entry.written]
        self.decider.chances(written[:1], Executor(), reads=False)
        self.decider.ranker.judge.warm_up({one.language for one in written})

    def _relations(self, asked: Sequence[Question], executor: Executor) -> list[list[str]]:
        if self.answerer:
            read = (
                self.answerer.interpret(q.text, q.language, date.today(), self.decider)
                for q in asked
            )
            return [answer.relations for _, answer in read]
        names = list(self.decider.relations)
        chances = self.decider.chances(asked, executor, reads=True)
        return [[names[at] for at in np.flatnonzero(row >= _ACCEPTED)] for row in chances]

    def _question(self, text: str, lang: str | None) -> Question:
        _check_length(text)
        if lang and lang != "auto":
            return Question(text, table_for(lang).code)
        usual = [one.language for entry in self.decider.relations.values() for one in entry.written]
        return Question(text, language_of(text, usual))


def _check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"The question that starts {text[:40]!r} has {len(text):,} characters, and the limit"
            f" is {MOST_CHARACTERS:,}. Shorten it."
        )


def _answerer(folder: Path) -> "Answerer":
    domain = read_domain(folder.absolute())
    # It needs the `ask` extra, which relations alone do not.
    from entailgraph.questions.answering import Answerer

    return Answerer(domain)


def _written(domain: Domain) -> dict[str, list[Question]]:
    def with_nouns(text: str) -> str:
        return SLOT.sub(lambda slot: f"[{domain.noun(slot[1])}]", text)

    return {
        name: [Question(with_nouns(text), language) for language, text in relation.patterns]
        for name, relation in domain.relations.items()
    }


def _read_questions(data: Data, domain: Domain | None) -> tuple[list[str], list[list[str]]]:
    table = as_table(data, ("text", "relations"))
    text = table.require("text", "question")
    column = table.require("relations", "relation", "intents", "labels")
    labelled = [read_list(row[column], r",;|\s") for row in table.rows]
    for row, names in zip(table.rows, labelled, strict=True):
        _check_length(row[text])
        if not row[text].strip():
            raise InputError(f"{row.origin} has no {text}. Fill it in, or remove the row.")
        if domain and (unknown := [name for name in names if name not in domain.relations]):
            raise InputError(
                f"{row.origin} names the relation {unknown[0]!r}, which {domain.file} lacks. It"
                f" has: {listed(domain.relations)}."
            )
    if not any(labelled):
        raise InputError(f"{table.name} has no question with a relation. Label some.")
    return [row[text] for row in table.rows], labelled


def _copy(domain: Domain, folder: Path, force: bool) -> None:
    source = domain.file.parent
    if folder.resolve() == source.resolve():
        return
    is_learned = (folder / "ask.json").exists()
    if (folder / FILE).exists() and not (is_learned or force):
        raise InputError(f"{folder} holds another domain. Name a new folder to write.")
    # Data that is named by an absolute path elsewhere is found from the copy too.
    files = [one for one in (*domain.data, domain.file) if one.is_relative_to(source)]
    copies = {folder / file.relative_to(source): file for file in files}
    for copy, file in copies.items():
        if ".." in file.relative_to(source).parts:
            raise InputError(f"{file} is outside its domain's folder. Give its absolute path.")
        if copy.exists():
            is_ours = None if is_learned else partial(filecmp.cmp, file)
            check_output(copy, force=force, sources=domain.data, is_ours=is_ours)
    for copy, file in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        with replacing(copy) as draft:
            shutil.copyfile(file, draft)
