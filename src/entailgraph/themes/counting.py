"""The one function that counts. The summary, `count`, a pin and a codebook all call it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import softmax

from entailgraph.engines.feedback import FeedbackEngine
from entailgraph.engines.protocol import Pair, shared_language
from entailgraph.graph.scorer import PairScorer
from entailgraph.language.detect import language_of
from entailgraph.language.fragment import SIDES, side_of
from entailgraph.models.meanings import KINDS, Meanings, meanings_of
from entailgraph.runtime.arrays import Floats
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.progress import stage
from entailgraph.runtime.texts import canonical
from entailgraph.themes import scoring
from entailgraph.themes.catalogue import listed_statements
from entailgraph.themes.corpus import Corpus, Mask
from entailgraph.themes.rereading import reread
from entailgraph.themes.theme import Theme

# Another engine reads the fragments above these log-odds, and at least this many.
_SHORTLISTED, _LEAST_READ = -2.0, 50
_FEW = 50
# Others may wish for the reverse, in the same words and on the same side.
_DIRECTION = re.compile(r"(?i)\b(more|few|fewer|less|mehr|wenige?r?|più|meno|poch[ie])\b")
_EITHER = re.compile(r"\b((?:[\w-]+, ){0,5}[\w-]+),? (?:or|oder|o|oppure) ((?:\w{1,4} )?[\w'-]+)")


@dataclass(frozen=True)
class Tally:
    """A theme's log-odds for each fragment. No other theme has a part in them."""

    theme: Theme
    odds: Floats
    affirmed: frozenset[str] = frozenset()
    """The fragments that an engine read and affirmed."""

    @property
    def members(self) -> Mask:
        return self.odds > 0


def typed(statement: str, executor: Executor) -> Theme:
    """A statement of the analyst's, with the side that its words take."""
    chances = softmax(meanings_of([statement], executor).kind_odds[0])
    kinds = [kind if kind == scoring.ANY_SIDE else side_of(kind) for kind in KINDS]
    return Theme(statement, max(kinds, key=lambda kind: chances[np.equal(kinds, kind)].sum()))


def count(theme: Theme, corpus: Corpus, scorer: PairScorer) -> Tally:
    return count_all([theme], corpus, scorer)[0]


def count_all(themes: Sequence[Theme], corpus: Corpus, scorer: PairScorer) -> list[Tally]:
    executor, tallies = scorer.executor, []
    meanings_of([theme.statement for theme in themes], executor)
    jobs = ((theme, meanings_of(_wordings(theme), executor)) for theme in themes)
    estimates = executor.map(partial(_estimates, corpus.without_texts()), jobs)
    with stage("Counting themes", len(themes)) as advance:
        for theme, (odds, plain) in zip(themes, estimates, strict=True):
            affirmed: frozenset[str] = frozenset()
            if not isinstance(scorer.engine, FeedbackEngine):
                odds, affirmed = _judged(theme, odds, corpus, scorer)
            elif _needs_reading(theme, odds, executor):
                read = reread(theme.statement, plain, corpus, scorer.engine.reader, executor)
                # An example or a description may count a fragment that the statement does not.
                odds = np.where(odds > plain, np.maximum(odds, read), read)
            tallies.append(Tally(theme, _by_lattices(theme, odds, corpus), affirmed))
            advance(1)
    return tallies


def estimate(theme: Theme, corpus: Corpus, executor: Executor) -> Floats:
    """The counting model's log-odds. A description or an example counts as the statement does."""
    return _estimates(corpus, (theme, meanings_of(_wordings(theme), executor)))[0]


def _estimates(corpus: Corpus, job: tuple[Theme, Meanings]) -> tuple[Floats, Floats]:
    """By all the theme's wordings, and by its statement alone."""
    theme, meanings = job
    odds = scoring.on_point(corpus, _wordings(theme), meanings)
    odds += scoring.on_side(corpus, [theme.kind])
    return odds.max(1), odds[:, : len(_alternatives(theme.statement))].max(1)


def _wordings(theme: Theme) -> list[str]:
    return [*_alternatives(theme.statement), *filter(None, (theme.description, *theme.examples))]


def _needs_reading(theme: Theme, odds: Floats, executor: Executor) -> bool:
    """The encoder was trained on the catalogue's headings, so a large one of those goes unread.
    Nothing entails a bare subject."""
    is_listed = canonical(theme.statement) in listed_statements()
    is_settled = is_listed and (odds > 0).sum() > _FEW and not _DIRECTION.search(theme.statement)
    return not is_settled and typed(theme.statement, executor).kind != scoring.ANY_SIDE


def _alternatives(statement: str) -> list[str]:
    """The statement, and for "The lift is slow or broken" each of the two things that entail it."""
    if not (match := _EITHER.search(statement)):
        return [statement]
    before, after = statement[: match.start()], statement[match.end() :]
    return [statement, *(before + one + after for one in (*match[1].split(", "), match[2]))]


def _judged(
    theme: Theme, estimates: Floats, corpus: Corpus, scorer: PairScorer
) -> tuple[Floats, frozenset[str]]:
    """An engine that the user chose has the last word on every likely fragment."""
    order = np.argsort(-estimates, kind="stable")
    read = order[: max(_LEAST_READ, int((estimates > _SHORTLISTED).sum()))]
    language = language_of(theme.statement, [corpus.language])
    fragments = [corpus.fragments[at] for at in read]
    pairs = [
        Pair(f.text, theme.statement, shared_language(f.language, language)) for f in fragments
    ]
    odds = np.full_like(estimates, scoring.NEVER)
    odds[read] = scorer.judge(pairs)
    return odds, frozenset(f.text for f, at in zip(fragments, read, strict=True) if odds[at] > 0)


def _by_lattices(theme: Theme, odds: Floats, corpus: Corpus) -> Floats:
    """A fragment entails each statement of its lattice. So it counts if one of them is the theme,
    or is shared by fragments that count on the whole."""
    lattices = corpus.statements
    shared = lattices.T @ odds.clip(-scoring.SURE, scoring.SURE) / lattices.sum(0)
    for side in SIDES:
        own = corpus.keys.get((canonical(theme.statement), side))
        if own is not None and theme.kind in (side, scoring.ANY_SIDE):
            shared[own] = scoring.SURE
    best = np.maximum.reduceat(shared[lattices.indices], lattices.indptr[:-1])
    closed: Floats = np.where(best > 0, np.maximum(odds, best), odds).astype(np.float32)
    return closed
