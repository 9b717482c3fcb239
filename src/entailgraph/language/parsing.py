"""Runs a language pipeline once for each text, and saves and reuses what it found."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Protocol

from entailgraph.errors import InputError
from entailgraph.language.analysis import Analysis, Token
from entailgraph.models import pipelines
from entailgraph.runtime.executor import Executor, Item, MemoryCache
from entailgraph.runtime.outputs import replacing

FORMAT = 1

Rows = list[tuple[str, str, str, str, str, int]]
Saved = Mapping[tuple[str, str, str], Rows]
"""The tokens for each pipeline, language and text."""

_MOST_REMEMBERED = 30_000
_offered: ContextVar[Saved | None] = ContextVar("saved_analysis", default=None)


class Pipeline(Protocol):
    """Texts to trees, with the dependency labels of the language's table."""

    def identity(self, language: str) -> str: ...

    def parse(self, texts: Sequence[str], language: str) -> list[Analysis]: ...


@dataclass(frozen=True)
class SpacyPipeline:
    models: Mapping[str, str] = field(default_factory=dict)
    """A package or folder for each language that should not use the default."""
    executor: Executor = field(default_factory=lambda: Executor(MemoryCache(_MOST_REMEMBERED)))

    def identity(self, language: str) -> str:
        return self.models.get(language) or pipelines.chosen_name(language)

    def parse(self, texts: Sequence[str], language: str) -> list[Analysis]:
        from spacy.tokens import DocBin
        from spacy.vocab import Vocab

        task, vocab = _Parse(language, self.models.get(language)), Vocab()
        stored = self.executor.run(task, [(text,) for text in texts])
        docs = (doc for one in stored for doc in DocBin().from_bytes(one).get_docs(vocab))
        return [Analysis.from_doc(d, language, text) for d, text in zip(docs, texts, strict=True)]


@dataclass(frozen=True)
class _Parse:
    language: str
    model: str | None
    description: str = "Parsing"

    @property
    def identity(self) -> str:
        return f"trees {self.model or pipelines.chosen_name(self.language)}"

    def __call__(self, items: Sequence[Item]) -> list[bytes]:
        from spacy.tokens import DocBin

        parser = pipelines.named(self.model) if self.model else pipelines.load(self.language)
        docs = parser.pipe(" ".join(text.replace("’", "'").split()) for (text,) in items)
        return [DocBin(docs=[doc]).to_bytes() for doc in docs]


def analyse(texts: Sequence[tuple[str, str]], pipeline: Pipeline, saved: Saved) -> list[Analysis]:
    """An analysis of each (text, language). Only those that are not `saved` are parsed."""
    found: dict[tuple[str, str], Analysis] = {}
    for language in sorted({language for _, language in texts}):
        name, new = pipeline.identity(language), []
        for text in dict.fromkeys(text for text, code in texts if code == language):
            if rows := saved.get((name, language, text)):
                tokens = tuple(Token(at, *row) for at, row in enumerate(rows))
                found[text, language] = Analysis(text, language, tokens)
            else:
                new.append(text)
        for text, one in zip(new, pipeline.parse(new, language) if new else (), strict=True):
            found[text, language] = one
    return [found[text] for text in texts]


def save_analyses(analyses: Iterable[Analysis], pipeline: Pipeline, path: Path) -> int:
    """Write JSON Lines, and return the number of distinct texts."""
    records = [
        {
            "pipeline": pipeline.identity(one.language),
            "language": one.language,
            "text": one.text,
            "tokens": [(t.text, t.lemma, t.pos, t.tag, t.dep, t.head) for t in one.tokens],
        }
        for one in dict.fromkeys(analyses)
    ]
    with replacing(path) as draft:
        draft.write_text("".join(json.dumps(r) + "\n" for r in [{"analysis": FORMAT}, *records]))
    return len(records)


def saved_analyses(path: Path | None) -> Saved:
    """Those in the file, and those that `reusing` offers."""
    saved = dict(_offered.get() or {})
    if path and not path.is_file():
        raise InputError(f"{path} does not exist. Write it with `entailgraph analyse`.")
    for number, line in enumerate(path.read_bytes().splitlines() or [b""] if path else (), 1):
        try:
            one = json.loads(line)
            if number > 1:
                saved[one["pipeline"], one["language"], one["text"]] = _checked(one["tokens"])
            elif one["analysis"] > FORMAT:
                raise InputError(f"{path} was written by a newer entailgraph. Upgrade to read it.")
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{path}, line {number} is not saved analysis. Run `entailgraph analyse` again."
            ) from error
    return saved


@contextmanager
def reusing(path: Path | None) -> Iterator[None]:
    """Offer the file's analyses to the engines that are made inside the block."""
    token = _offered.set(saved_analyses(path))
    try:
        yield
    finally:
        _offered.reset(token)


def _checked(rows: Rows) -> Rows:
    if any([*map(type, row)] != [str, str, str, str, str, int] for row in rows):
        raise ValueError("a token has the wrong fields")
    heads = {at: {row[-1]} - {at} for at, row in enumerate(rows)}
    if len([*TopologicalSorter(heads).static_order()]) > len(rows):  # A cycle is a ValueError too.
        raise ValueError("a head is no token")
    return rows
