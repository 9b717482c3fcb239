"""Finds a file's themes: those that last, then new ones from what those leave out."""

from collections.abc import Mapping, Sequence, Set
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from entailgraph.graph.scorer import PairScorer
from entailgraph.runtime.progress import stage
from entailgraph.runtime.texts import canonical, digest
from entailgraph.themes.catalogue import listed_statements
from entailgraph.themes.choosing import LEAST_SHARE, choose, distinct
from entailgraph.themes.corpus import Corpus, Mask
from entailgraph.themes.counting import Tally, count_all
from entailgraph.themes.proposals import propose
from entailgraph.themes.theme import Theme

if TYPE_CHECKING:
    from entailgraph.engines.llm.model import LanguageModel

# Themes are proposed from about this many fragments, and counted on all.
_SAMPLE = 12_000
_FEW_ADDED = 0.05


def lasting_themes(earlier: Sequence[Theme], corpus: Corpus, scorer: PairScorer) -> list[Tally]:
    """`earlier` has the themes of earlier builds, and the codebook's."""
    lasting = [
        theme
        for theme in earlier
        # A label must not outlive the deleted interaction that it came from.
        if theme.code
        or theme.worded_by
        or canonical(theme.statement) in listed_statements()
        or len(corpus.saying(theme.statement, theme.kind))
    ]
    return count_all(lasting, corpus, scorer)


def brings_news(
    added: Set[str], lasting: Sequence[Tally], corpus: Corpus, scorer: PairScorer
) -> bool:
    """Whether the added interactions are many, or agree on something that no theme counts often
    enough to make half of the smallest theme."""
    total = corpus.owners[-1] + 1
    if not 0 < len(added) <= _FEW_ADDED * total:
        return bool(added)
    is_added = corpus.made_in(added)
    sample, is_left = corpus.only(is_added), ~_taken(lasting, corpus)[is_added]
    wordings = [
        one for one in corpus.lattices.wordings if any(m.interaction in added for m in one.mentions)
    ]
    return any(
        sample.count(one.members[is_left[one.members]]) >= LEAST_SHARE / 2 * total
        for one in propose(sample, wordings, scorer.executor)
    )


def new_themes(
    lasting: Sequence[Tally],
    texts: Mapping[str, str],
    corpus: Corpus,
    scorer: PairScorer,
    llm: "LanguageModel | None" = None,
) -> list[Tally]:
    with stage("Proposing themes"):
        ids = sorted(texts, key=lambda key: (digest(key, texts[key]), key))
        is_sampled = corpus.made_in(set(ids[: len(ids) * _SAMPLE // len(corpus) + 1]))
        sample, taken = corpus.only(is_sampled), _taken(lasting, corpus)[is_sampled]
        proposals = propose(sample, corpus.lattices.wordings, scorer.executor)
        if llm:
            from entailgraph.themes.suggestions import with_suggestions

            proposals = with_suggestions(proposals, sample, taken, texts, llm, scorer.executor)
        new = choose(proposals, sample, taken)
    return distinct(count_all(new, corpus, scorer), lasting, corpus)


def _taken(tallies: Sequence[Tally], corpus: Corpus) -> Mask:
    return reduce(np.logical_or, (one.members for one in tallies), np.zeros(len(corpus), bool))
