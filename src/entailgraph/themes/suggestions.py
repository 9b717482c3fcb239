"""A language model words themes from samples of like fragments. They are only proposals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from entailgraph.engines.llm.model import LanguageModel
from entailgraph.engines.llm.prompt import STAND_IN, Prompt, Reply
from entailgraph.language.points import find_points
from entailgraph.language.tables import TABLES
from entailgraph.models.meanings import meanings_of
from entailgraph.runtime.arrays import Indices
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.texts import canonical, digest
from entailgraph.themes import proposals
from entailgraph.themes.choosing import choose
from entailgraph.themes.corpus import Corpus, Mask
from entailgraph.themes.proposals import Proposal
from entailgraph.themes.theme import Theme

_MOST_THEMES, _MOST_CLUSTERS, _CLUSTER_SIZE = 30, 8, 25
_SHOWN, _LEAST_SHOWN, _LONGEST_SHOWN = 15, 3, 300
# A server that enforces the schema cuts a statement off there, even inside a word.
_MOST_WORDS, _CUT_AT = 12, 100
_INSTRUCTION = """You write the headings of a summary of customer feedback.
Read the remarks, which are {side}. Write one to three statements that several of them make.
Each is a plain sentence in {language} of three to eight words. It makes one point, says what is \
{judged}, and names no person.
The reply's form is {{"statements": ["...", "..."]}}."""
_SIDES = {"complaint": ("complaints and requests", "wrong"), "praise": ("praise", "good")}


class _Statements(Reply):
    statements: Annotated[list[Annotated[str, Field(max_length=_CUT_AT)]], Field(max_length=3)]


def with_suggestions(
    own: Sequence[Proposal],
    corpus: Corpus,
    taken: Mask,
    texts: Mapping[str, str],
    model: LanguageModel,
    executor: Executor,
) -> list[Proposal]:
    """The proposals, and the model's for the same fragments and for those that they leave out."""
    groups = [
        (side, shown)
        for side, members in _groups(own, corpus, taken)
        if len(shown := _shown(members, corpus, texts)) >= _LEAST_SHOWN
    ]
    language = TABLES[corpus.language].name
    questions = [
        Prompt(
            _INSTRUCTION.format(side=_SIDES[side][0], judged=_SIDES[side][1], language=language),
            {"remarks": list(shown)},
            _Statements,
            shown,
        )
        for side, shown in groups
    ]
    replies = model.ask("Wording themes", questions, executor.cache)
    themes = {
        (canonical(text), side): Theme(text[0].upper() + text[1:], side, worded_by=model.name)
        for (side, _), reply in zip(groups, replies, strict=True)
        for written in (reply["statements"] if reply else ())
        if 0 < (text := " ".join(written.split()).rstrip(". ")).count(" ") < _MOST_WORDS
        and len(written) < _CUT_AT
        and text.isprintable()
        and STAND_IN not in text.lower()
    }
    for one in own:
        themes.pop((canonical(one.theme.statement), one.theme.kind), None)
    return proposals.without_echoes([*own, *_borne_out(list(themes.values()), corpus, executor)])


def _groups(own: Sequence[Proposal], corpus: Corpus, taken: Mask) -> Iterator[tuple[str, Indices]]:
    """The members of the themes that would be chosen anyway, then clusters of what is left."""
    from sklearn.cluster import KMeans

    by_theme, is_left = {one.theme: one for one in own}, ~taken
    for at, theme in enumerate(choose(own, corpus, taken)):
        is_left[by_theme[theme].members] = False
        if at < _MOST_THEMES and theme.kind in _SIDES and not by_theme[theme].is_verdict:
            yield theme.kind, by_theme[theme].members
    for column, side in enumerate(_SIDES):
        if len(left := np.flatnonzero(is_left & (corpus.sides == column))):
            vectors = corpus.meanings.vectors[left]
            count = min(_MOST_CLUSTERS, len(np.unique(vectors, axis=0)) // _CLUSTER_SIZE + 1)
            labels = KMeans(count, random_state=0).fit_predict(vectors)
            yield from ((side, left[labels == label]) for label in range(count))


def _shown(members: Indices, corpus: Corpus, texts: Mapping[str, str]) -> dict[str, list[str]]:
    """A fixed random sample of fragments, each with the text that it is from."""
    whole = {corpus.fragments[at].text: texts[corpus.mentions[at].interaction] for at in members}
    short = (text for text in whole if len(text) <= _LONGEST_SHOWN)
    return {text: [whole[text]] for text in sorted(short, key=digest)[:_SHOWN]}


def _borne_out(themes: Sequence[Theme], corpus: Corpus, executor: Executor) -> Iterator[Proposal]:
    """Those that make one point on their side, and pass the tests of a ready-made heading."""
    statements = [theme.statement for theme in themes]
    parsed = find_points(statements, [corpus.language] * len(themes), executor)
    scored = proposals.scored(themes, meanings_of(statements, executor), corpus)
    for points, one in zip(parsed, scored, strict=True):
        voiced = corpus.count(one.members)
        if voiced > 1 and [point.side for point in points] == [one.theme.kind]:
            nouns = points[0].statements[0].nouns
            is_used = all(noun in corpus.vocabulary for noun in nouns)
            if is_used and proposals.share_using(nouns, one.members, corpus) >= proposals.NAMED_BY:
                yield replace(one, worth=(1 - 1 / voiced) * one.worth)
