"""The statements that might head a summary: the catalogue's, and customers' own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from entailgraph.graph.statements import Wording
from entailgraph.language.fragment import side_of
from entailgraph.models.meanings import KINDS, Meanings, meanings_of
from entailgraph.runtime.arrays import Floats, Indices
from entailgraph.runtime.executor import Executor
from entailgraph.themes import scoring
from entailgraph.themes.catalogue import catalogue
from entailgraph.themes.corpus import Corpus
from entailgraph.themes.theme import Theme

_MOST_WORDINGS = 1200
_MOST_WORDS = 10
_AT_ONCE = 32
_WHOLE_SENTENCE = 0.75
# Under this many interactions, any customer's words may stand for themselves.
FEW = 50
# A customer's wording, beside the catalogue's, where it must speak for many.
OWN_WORTH = 0.6
# These shares of a label's members must use each noun of a heading, each noun of a customer's
# wording, and each of that wording's other words.
NAMED_BY, OWN_NAMED_BY, TERMS_BY = 0.15, 0.3, 0.1
FIT = 0.3


@dataclass(frozen=True, eq=False)
class Proposal:
    theme: Theme
    meaning: Meanings
    members: Indices
    odds: Floats
    """For each member, the log-odds that it makes the point."""
    worth: float
    """From 0 to 1: how well the statement reads, and how far its members use its words."""
    is_verdict: bool = False


def propose(corpus: Corpus, wordings: Sequence[Wording], executor: Executor) -> list[Proposal]:
    own = _from_few if corpus.owners[-1] < FEW else _from_many
    return without_echoes([*_from_catalogue(corpus), *own(corpus, wordings, executor)])


def without_echoes(proposals: Sequence[Proposal]) -> list[Proposal]:
    """Only the catalogue may word an overall verdict."""
    verdicts = [one for one in proposals if one.is_verdict]
    return [
        one
        for one in proposals
        if one.is_verdict or all(one.meaning.against(other.meaning) < 0 for other in verdicts)
    ]


def _from_catalogue(corpus: Corpus) -> Iterator[Proposal]:
    known = catalogue(corpus.language).of_kind("complaint", "praise")
    rows = [
        at
        for at, heading in enumerate(known.headings)
        if heading.is_verdict or all(noun in corpus.vocabulary for noun in heading.nouns)
    ]
    headings = [known.headings[at] for at in rows]
    themes = [Theme(heading.text, heading.kind) for heading in headings]
    for heading, one in zip(headings, scored(themes, known.meanings[rows], corpus), strict=True):
        voiced = corpus.count(one.members)
        named = 1.0 if heading.is_verdict else share_using(heading.nouns, one.members, corpus)
        if voiced > 1 and named >= NAMED_BY:
            # It takes more than one voice to show that a ready-made heading is the right one.
            worth = (1 - 1 / voiced) * (1 if heading.is_verdict else one.worth)
            yield replace(one, worth=worth, is_verdict=heading.is_verdict)


def _from_many(
    corpus: Corpus, wordings: Sequence[Wording], executor: Executor
) -> Iterator[Proposal]:
    """Customers' wordings that read as headings, and whose words their members use."""
    fitting, meanings, reads = _rated([one for one in wordings if _may_head(one, corpus)], executor)
    own_sides = [side_of(KINDS[at]) for at in meanings.kind_odds.argmax(1)]
    rows = [
        at
        for at, one in enumerate(fitting)
        if own_sides[at] == one.side and reads[at] + len(one.mentions) / 20 > 0.55
    ]
    themes = [Theme(fitting[at].text, fitting[at].side) for at in rows]
    for at, one in zip(rows, scored(themes, meanings[rows], corpus), strict=True):
        is_named = share_using(fitting[at].nouns, one.members, corpus) >= OWN_NAMED_BY
        # A word that few members use narrows the statement more than the encoder can tell.
        is_as_broad = share_using(fitting[at].terms, one.members, corpus) >= TERMS_BY
        if len(one.members) and is_named and is_as_broad:
            # What one person wrote is a poor heading for what hundreds said.
            shared = min(1.0, 30 * len(fitting[at].mentions) / len(one.members)) ** 0.5
            yield replace(one, worth=OWN_WORTH * one.worth * shared * (0.4 + 0.6 * reads[at]))


def _from_few(
    corpus: Corpus, wordings: Sequence[Wording], executor: Executor
) -> Iterator[Proposal]:
    """In a small file one voice speaks in its own words, and several share the base of one's."""
    fitting, meanings, reads = _rated([w for w in wordings if w.is_base or w.is_whole], executor)
    themes = [Theme(one.text, one.side) for one in fitting]
    for wording, read, one in zip(fitting, reads, scored(themes, meanings, corpus), strict=True):
        if wording.is_base if corpus.count(one.members) > 1 else wording.is_whole:
            worth = 1 if wording.form > _WHOLE_SENTENCE else OWN_WORTH
            yield replace(one, worth=worth * one.worth * (0.4 + 0.6 * read))


def _rated(wordings: list[Wording], executor: Executor) -> tuple[list[Wording], Meanings, Floats]:
    """The most appealing wordings, and how well each reads as a heading."""
    fitting = sorted(wordings, key=lambda one: -one.appeal)[:_MOST_WORDINGS]
    meanings = meanings_of([one.text for one in fitting], executor)
    reads = expit(meanings.heading_odds) * np.array([one.form for one in fitting]) ** 0.5
    return fitting, meanings, reads


def _may_head(wording: Wording, corpus: Corpus) -> bool:
    is_short = 0 < wording.key.count(" ") < _MOST_WORDS
    stands_alone = bool(wording.nouns) or len(wording.mentions) >= 10
    # One sentence with words dropped or moved is too often a slip of the parser.
    is_verbatim = wording.is_whole and any(len(one.spans) == 1 for one in wording.mentions)
    is_own = is_verbatim or ((wording.is_whole or wording.is_base) and len(wording.mentions) >= 3)
    return is_own and is_short and stands_alone and wording.language == corpus.language


def share_using(words: Iterable[str], members: Indices, corpus: Corpus) -> float:
    columns = [corpus.vocabulary[word] for word in words if word in corpus.vocabulary]
    uses = corpus.words[members][:, columns].sum(0)
    return float(uses.min(initial=len(members)) / max(1, len(members)))


def scored(themes: Sequence[Theme], meanings: Meanings, corpus: Corpus) -> Iterator[Proposal]:
    for start in range(0, len(themes), _AT_ONCE):
        some = themes[start : start + _AT_ONCE]
        texts = [theme.statement for theme in some]
        odds = scoring.on_point(corpus, texts, meanings[start : start + _AT_ONCE])
        odds += scoring.on_side(corpus, [theme.kind for theme in some])
        shared = scoring.shared_words(corpus, texts)
        for at, theme in enumerate(some):
            odds[corpus.saying(theme.statement, theme.kind), at] = scoring.SURE
            members = np.flatnonzero(odds[:, at] > 0)
            fit = float(shared[members, at].sum() / max(1, len(members))) ** FIT
            meaning = meanings[start + at : start + at + 1]
            yield Proposal(theme, meaning, members, odds[members, at], fit)
