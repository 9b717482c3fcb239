"""Runs a language pipeline once for each text, and saves and reuses what it found."""

import json
from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from entailgraph.errors import InputError, ModelError
from entailgraph.language.analysis import Analysis, Token
from entailgraph.models import pipelines
from entailgraph.outputs import replacing

if TYPE_CHECKING:
    from spacy.language import Language

FORMAT = 1

_MOST_REMEMBERED = 30_000
_TOKEN_TYPES = [str, str, str, str, str, int]
_Key = tuple[str, str, str]
_recent: OrderedDict[_Key, Analysis] = OrderedDict()
_saved: dict[_Key, Analysis] = {}


class Pipeline(Protocol):
    """Texts to trees, with the dependency labels of the language's table."""

    def identity(self, language: str) -> str: ...

    def parse(self, texts: Sequence[str], language: str) -> list[Analysis]: ...


@dataclass(frozen=True)
class SpacyPipeline:
    models: Mapping[str, str] = field(default_factory=dict)
    """A package or folder for each language that should not use the default."""

    def identity(self, language: str) -> str:
        return self.models.get(language) or pipelines.chosen_name(language)

    def parse(self, texts: Sequence[str], language: str) -> list[Analysis]:
        name = self.models.get(language)
        parser = _named(name) if name else pipelines.load(language)
        docs = parser.pipe(" ".join(text.replace("’", "'").split()) for text in texts)
        return [
            Analysis(text, language, Analysis.from_doc(doc).tokens)
            for text, doc in zip(texts, docs, strict=True)
        ]


def analyse(texts: Sequence[tuple[str, str]], pipeline: Pipeline) -> list[Analysis]:
    """An analysis of each (text, language). Only those not seen lately, or loaded, are parsed."""
    found: dict[tuple[str, str], Analysis] = {}
    for language in sorted({language for _, language in texts}):
        name = pipeline.identity(language)
        keys = [(name, language, text) for text, code in dict.fromkeys(texts) if code == language]
        new = [key for key in keys if key not in _saved and key not in _recent]
        if new:
            parsed = pipeline.parse([text for _, _, text in new], language)
            _recent.update(zip(new, parsed, strict=True))
        found.update({(key[2], language): _saved.get(key) or _recent[key] for key in keys})
    while len(_recent) > _MOST_REMEMBERED:
        _recent.popitem(last=False)
    return [found[text] for text in texts]


def save_analyses(analyses: Iterable[Analysis], pipeline: Pipeline, path: Path) -> int:
    """Write JSON Lines, and return the number of distinct texts."""
    records = [
        {
            "pipeline": pipeline.identity(one.language),
            "language": one.language,
            "text": one.text,
            "tokens": [token[1:] for token in one.tokens],
        }
        for one in dict.fromkeys(analyses)
    ]
    with replacing(path) as draft:
        draft.write_text("".join(json.dumps(r) + "\n" for r in [{"analysis": FORMAT}, *records]))
    return len(records)


def load_analyses(path: Path) -> None:
    """From now on, `analyse` takes these texts from the file where the pipeline is the same."""
    if not path.is_file():
        raise InputError(f"{path} does not exist. Write it with `entailgraph analyse`.")
    for number, line in enumerate(path.read_bytes().splitlines() or [b""], 1):
        try:
            record = json.loads(line)
            if number > 1:
                key = (record["pipeline"], record["language"], record["text"])
                _saved[key] = Analysis(record["text"], record["language"], _tree(record["tokens"]))
            elif record["analysis"] > FORMAT:
                raise InputError(f"{path} was written by a newer entailgraph. Upgrade to read it.")
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{path}, line {number} is not saved analysis. Run `entailgraph analyse` again."
            ) from error


def _tree(rows: list[list[object]]) -> tuple[Token, ...]:
    if any([type(value) for value in row] != _TOKEN_TYPES for row in rows):
        raise ValueError("a token has the wrong fields")
    tokens = tuple(Token._make([at, *row]) for at, row in enumerate(rows))
    rooted = {token.at for token in tokens if token.head == token.at}
    while more := {token.at for token in tokens if token.head in rooted} - rooted:
        rooted |= more
    if len(rooted) < len(tokens):
        raise ValueError("the heads do not form trees")
    return tokens


@cache
def _named(name: str) -> "Language":
    import spacy

    try:
        return spacy.load(name, exclude=["ner"])
    except OSError as error:
        raise ModelError(
            f"The pipeline {name!r} is neither an installed spaCy package nor a folder with one."
        ) from error
