"""The fragments that say the opposite of a statement."""

import numpy as np

from entailgraph.engines.checking import judge_all
from entailgraph.engines.neural import NeuralEngine
from entailgraph.engines.protocol import Pair, shared_language
from entailgraph.graph.model import Mention
from entailgraph.graph.scorer import PairScorer
from entailgraph.language.detect import language_of
from entailgraph.language.negation import skeleton
from entailgraph.models.meanings import meanings_of
from entailgraph.themes import scoring
from entailgraph.themes.corpus import Corpus
from entailgraph.themes.theme import Theme

_MOST_READ = 500
_ON_SUBJECT = -2.0
_SURE = 0.9


def denials(theme: Theme, corpus: Corpus, scorer: PairScorer) -> list[Mention]:
    """Those on its subject that take another side or negate it, and that an engine reads as a
    contradiction. A wish for better food is no denial that the food is bad."""
    meaning = meanings_of([theme.statement], scorer.executor)
    odds = scoring.on_point(corpus, [theme.statement], meaning)[:, 0]
    is_negated = skeleton(theme.statement)[1]
    near = [at for at in np.argsort(-odds, kind="stable") if odds[at] > _ON_SUBJECT]
    opposed = [
        at
        for at in near
        if corpus.fragments[at].side != theme.kind
        or (theme.kind == "remark" and skeleton(corpus.fragments[at].text)[1] != is_negated)
    ]
    texts = {corpus.fragments[at].text: corpus.fragments[at].language for at in opposed}
    language = language_of(theme.statement, [corpus.language])
    pairs = [Pair(t, theme.statement, shared_language(own, language)) for t, own in texts.items()]
    pairs = pairs[: _MOST_READ * (theme.kind != scoring.ANY_SIDE)]
    # The feedback engine was tuned for entailment alone.
    engine = NeuralEngine() if scorer.is_feedback else scorer.engine
    judged = zip(pairs, judge_all(engine, pairs), strict=True)
    denied = {p.text for p, j in judged if j.label == "contradiction" and j.confidence > _SURE}
    return [corpus.mentions[at] for at in opposed if corpus.fragments[at].text in denied]
