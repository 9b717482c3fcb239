"""Texts in, fragments out: the steps of this package in order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from entailgraph.language import clauses
from entailgraph.language.fragment import Fragment, Span, make_fragment
from entailgraph.language.modifiers import find_modifiers
from entailgraph.language.sentences import Sentence, is_courtesy, sentences
from entailgraph.language.stretches import length_cuts
from entailgraph.language.tables import Table
from entailgraph.language.tree import Word, read_tree
from entailgraph.models import pipelines


def split_texts(texts: Sequence[str], table: Table) -> list[list[Fragment]]:
    """The fragments of each text, in the order in which they appear."""
    found: list[list[Fragment]] = [[] for _ in texts]
    whole = [(at, part) for at, text in enumerate(texts) for part in sentences(text, table)]
    pieces: list[tuple[int, Sentence]] = []
    for at, sentence, words in _parsed(whole, table):
        cuts = sorted({*clauses.comma_cuts(words, table), *clauses.run_on_cuts(words, table)})
        if cuts := sorted({*cuts, *length_cuts(words, cuts, table)}):
            ends = pairwise([-1, *cuts, len(sentence.text)])
            pieces += [(at, sentence[start + 1 : end]) for start, end in ends]
        else:
            found[at] += _fragments(sentence, words, table)
    for at, piece, words in _parsed(pieces, table):
        found[at] += _fragments(piece, words, table)
    return [sorted(fragments, key=_place) for fragments in found]


def _place(fragment: Fragment) -> tuple[int, int, tuple[Span, ...]]:
    return fragment.spans[0][0], fragment.spans[-1][1], fragment.spans


def _parsed(
    owned: list[tuple[int, Sentence]], table: Table
) -> Iterator[tuple[int, Sentence, list[Word]]]:
    if not owned:
        return
    parser = pipelines.load(table.code)
    parses = parser.pipe((sentence.text for _, sentence in owned), batch_size=256)
    for (at, sentence), parse in zip(owned, parses, strict=True):
        yield at, sentence, read_tree(sentence, parse, table)


def _fragments(sentence: Sentence, words: list[Word], table: Table) -> Iterator[Fragment]:
    is_question = bool(words) and "?" in words[-1].text
    for point in clauses.points(words, table):
        fragment = make_fragment(point, find_modifiers(point, table), table, is_question)
        if any(word.text.isalpha() for word in point) and not is_courtesy(fragment.text):
            yield replace(fragment, sentence=sentence.text)
