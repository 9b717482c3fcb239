"""Texts in, fragments out: the steps of this package in order."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from entailgraph.language import clauses
from entailgraph.language.analysis import Analysis, Token
from entailgraph.language.fragment import Fragment, Span, make_fragment
from entailgraph.language.modifiers import find_modifiers
from entailgraph.language.sentences import TidiedText, is_courtesy, sentences
from entailgraph.language.stretches import length_cuts
from entailgraph.language.tables import LanguageTable
from entailgraph.models import pipelines

_CHAINED = ("conjunct", "coordinator")


def split_texts(texts: Sequence[str], table: LanguageTable) -> list[list[Fragment]]:
    """The fragments of each text, in the order in which they appear."""
    found: list[list[Fragment]] = [[] for _ in texts]
    whole = [(at, part) for at, text in enumerate(texts) for part in sentences(text, table)]
    pieces: list[tuple[int, TidiedText]] = []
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
    owned: list[tuple[int, TidiedText]], table: LanguageTable
) -> Iterator[tuple[int, TidiedText, list[Token]]]:
    if not owned:
        return
    parser = pipelines.load(table.code)
    parses = parser.pipe((sentence.text for _, sentence in owned), batch_size=256)
    for (at, sentence), parse in zip(owned, parses, strict=True):
        yield at, sentence, _regular(Analysis.from_doc(parse, table.code, sentence.text))


def _regular(analysis: Analysis) -> list[Token]:
    """The words, with later conjuncts and their coordinators hung from the first conjunct."""
    with_subject = {word.parent for word in analysis.tokens if word.role == "subject"}
    for word in analysis.tokens:
        word.role = _finer_role(word)
        word.children = []
    for word in analysis.tokens:
        while word.role in _CHAINED and word.parent.role in _CHAINED:
            # In "A was kind but B was slow and rude", "rude" stays with B.
            follows_clause = word.parent in with_subject and word.at > word.parent.at
            if follows_clause and word not in with_subject:
                break
            word.parent = word.parent.parent
        if not word.is_root:
            word.parent.children.append(word)
    return list(analysis.tokens)


def _finer_role(word: Token) -> str:
    """TIGER's "nk", "mo" and "oc" each cover several roles, which the word class tells apart."""
    if word.dep == "nk":
        by_class = {"DET": "determiner", "ADJ": "adjective", "NUM": "number"}
        return by_class.get(word.pos, "inner" if word.parent.pos == "ADP" else "compound")
    if word.dep == "mo":
        by_class = {"ADP": "phrase", "VERB": "adjunct", "AUX": "adjunct", "NOUN": "measure"}
        return by_class.get(word.pos, word.role)
    return "infinitive" if word.dep == "oc" and "VerbForm=Fin" not in word.features else word.role


def _fragments(
    sentence: TidiedText, words: list[Token], table: LanguageTable
) -> Iterator[Fragment]:
    is_question = bool(words) and "?" in words[-1].text
    for point in clauses.points(words, table):
        fragment = make_fragment(point, find_modifiers(point, table), sentence, table, is_question)
        if any(word.text.isalpha() for word in point) and not is_courtesy(fragment.text):
            yield fragment
