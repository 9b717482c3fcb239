"""Files or texts in, English sentences out."""

import logging
from collections.abc import Sequence
from pathlib import Path

from entailgraph.errors import InputError
from entailgraph.language.detect import languages_of
from entailgraph.language.sentences import sentences
from entailgraph.language.tables import TABLES
from entailgraph.reading.collection import Passage
from entailgraph.sources.interaction import Reading
from entailgraph.sources.reader import Data, read_sources

logger = logging.getLogger(__name__)

_NOTHING_READ = "Nothing was read, and the knowledge base stays as it was."


def english_texts(data: Data, reading: Reading, what: str = "The input") -> list[list[Passage]]:
    """The sentences of each English interaction. Rows without an id are numbered from 1."""
    sources = read_sources(data, reading)
    rows = [(source.name, row) for source in sources for row in source.interactions]
    texts = [
        [
            Passage(row.id or str(number), Path(name).name, sentence.text)
            for sentence in sentences(row.text, TABLES["en"])
        ]
        for number, (name, row) in enumerate(rows, 1)
        if not row.skipped
    ]
    texts = [text for text in texts if text]
    if not texts:
        raise InputError(f"{what} is empty: it holds no sentence. {_NOTHING_READ}")
    codes = _languages([" ".join(one.text for one in text) for text in texts], reading)
    english = [text for text, code in zip(texts, codes, strict=True) if code == "en"]
    if not english:
        raise InputError(
            f"{what} does not seem to be in English, the only language that `read` handles."
            f" {_NOTHING_READ} If it is English, pass --lang en."
        )
    if foreign := len(texts) - len(english):
        logger.warning("Left out %d of %d texts, which are not in English.", foreign, len(rows))
    if empty := len(rows) - len(texts):
        logger.warning("Left out %d of %d texts, which hold no sentence.", empty, len(rows))
    return english


def _languages(texts: Sequence[str], reading: Reading) -> list[str]:
    try:
        return languages_of(texts, reading.language)
    except InputError:  # It would offer the languages that the other commands support.
        return [""] * len(texts)
