"""Which statements support, and which contradict, one that an analyst typed."""

from collections.abc import Mapping, Sequence

import numpy as np

from entailgraph.engines.checking import judge_all
from entailgraph.engines.feedback import FeedbackEngine
from entailgraph.engines.neural import NeuralEngine
from entailgraph.engines.protocol import Pair, shared_language
from entailgraph.graph.affinity import Affinity
from entailgraph.graph.merger import Merger
from entailgraph.graph.model import Mention
from entailgraph.graph.statements import Wording, collect, typed_terms
from entailgraph.language.detect import language_of
from entailgraph.language.fragment import Fragment
from entailgraph.language.negation import skeleton
from entailgraph.models.similarity import encoder_for, sentence_vectors

_READS = 600
_SAME_SUBJECT = -2.6
_CLOSE = 0.55
_MOST_COMPARED = 3000
_MOST_DENIALS = 200
_SURE = 0.9


def mentions_for_and_against(
    statement: str, said: Mapping[str, Sequence[Fragment]], merger: Merger
) -> tuple[list[Mention], list[Mention]]:
    wordings, _ = collect(said)
    language = language_of(statement, [wording.language for wording in wordings])
    verdicts = verdicts_on(statement, language, wordings, merger)
    backing = {m for at, verdict in verdicts.items() if verdict > 0 for m in wordings[at].mentions}
    others = [w for at, w in enumerate(wordings) if at not in verdicts or verdicts[at] <= 0]
    denials = _denials(statement, language, [one for one in others if one.is_whole], merger)
    return sorted(backing), sorted({mention for one in denials for mention in one.mentions})


def _denials(
    statement: str, language: str, wordings: Sequence[Wording], merger: Merger
) -> list[Wording]:
    """Those on the statement's subject that take the other side, and contradict it."""
    *stances, stance = merger.profiles([*(one.text for one in wordings), statement]).stances()
    terms, is_negated = typed_terms(statement, wordings), skeleton(statement)[1]
    others = [
        one
        for one, own in zip(wordings, stances, strict=True)
        # A wish for better food is no denial that the food is bad.
        if own != stance or (not own and skeleton(one.text)[1] != is_negated)
    ]
    others = sorted(others, key=lambda one: -len(terms & one.terms))[:_MOST_COMPARED]
    # The tuned encoder puts opposites far apart, and the plain one keeps them on one subject.
    encoder = encoder_for(
        None, [one.language for one in wordings if language == "en"] or [language]
    )
    vectors = sentence_vectors([*(one.text for one in others), statement], encoder, merger.workshop)
    closeness = vectors[:-1] @ vectors[-1]
    nearest = np.argsort(-closeness, kind="stable")[:_MOST_DENIALS]
    opposed = [others[at] for at in nearest if closeness[at] > _CLOSE]
    pairs = [Pair(one.text, statement, shared_language(one.language, language)) for one in opposed]
    # The feedback engine was tuned for entailment alone.
    engine = NeuralEngine() if isinstance(merger.engine, FeedbackEngine) else merger.engine
    judged = zip(opposed, judge_all(engine, pairs), strict=True)
    return [one for one, j in judged if j.label == "contradiction" and j.confidence > _SURE]


def verdicts_on(
    statement: str, language: str, wordings: Sequence[Wording], merger: Merger
) -> dict[int, float]:
    """The log-odds for each whole fragment that may bear on the statement, by its place."""
    whole = [at for at, wording in enumerate(wordings) if wording.is_whole]
    texts = [*(wordings[at].text for at in whole), statement]
    languages = [*(wordings[at].language for at in whole), language]
    profiles = merger.profiles(texts)
    terms = [*(wordings[at].terms for at in whole), typed_terms(statement, wordings)]
    affinity = Affinity(profiles, terms, languages)
    guesses = affinity.against(np.arange(len(whole)), np.array([len(whole)]))[:, 0]
    estimates = profiles[:-1].against(profiles[-1:])[:, 0]
    bearing = np.flatnonzero((guesses > _SAME_SUBJECT) | (estimates > 0)).tolist()
    pairs = [(at, len(whole)) for at in bearing]
    verdicts = merger.judge(texts, languages, profiles, pairs, most_read=_READS, affinity=affinity)
    return {whole[at]: verdict for (at, _), verdict in verdicts.items()}
