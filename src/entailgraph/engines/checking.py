"""Judges pairs as users give them: any number, in any of the languages."""

from collections.abc import Sequence

from entailgraph.engines.protocol import Engine, Judgment, Pair, shared_language
from entailgraph.language.detect import pair_languages
from entailgraph.runtime.progress import in_batches
from entailgraph.sources.items import PairRow


def to_pairs(rows: Sequence[PairRow], language: str | None) -> list[Pair]:
    """The rows as engines take them, in the language named or else their own."""
    codes = pair_languages([(row.text, row.hypothesis) for row in rows], language)
    return [
        Pair(row.text, row.hypothesis, shared_language(*both))
        for row, both in zip(rows, codes, strict=True)
    ]


def judge_all(engine: Engine, pairs: Sequence[Pair]) -> list[Judgment]:
    """A judgment for each pair, with progress."""
    distinct = sorted(set(pairs), key=lambda p: (len(p.text + p.hypothesis), p.text, p.hypothesis))
    found = dict(zip(distinct, in_batches("Judging pairs", distinct, engine.judge), strict=True))
    return [found[pair] for pair in pairs]
