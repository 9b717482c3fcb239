"""Which statements support, and which contradict, one that an analyst typed."""

from collections.abc import Mapping, Sequence

import numpy as np

from entailgraph.graph.affinity import Affinity
from entailgraph.graph.merger import Merger, Verdict
from entailgraph.graph.model import Mention
from entailgraph.graph.statements import Wording, collect, typed_terms
from entailgraph.language.detect import language_of
from entailgraph.language.fragment import Fragment

_READS = 600
_SAME_SUBJECT = -2.6


def mentions_for_and_against(
    statement: str, said: Mapping[str, Sequence[Fragment]], merger: Merger
) -> tuple[list[Mention], list[Mention]]:
    wordings, _ = collect(said)
    language = language_of(statement, [wording.language for wording in wordings])
    verdicts = verdicts_on(statement, language, wordings, merger)
    backing = {
        m for at, verdict in verdicts.items() if verdict.odds > 0 for m in wordings[at].mentions
    }
    denying = {
        m for at, verdict in verdicts.items() if verdict.contradicts for m in wordings[at].mentions
    }
    return sorted(backing), sorted(denying)


def verdicts_on(
    statement: str, language: str, wordings: Sequence[Wording], merger: Merger
) -> dict[int, Verdict]:
    """A verdict for each whole fragment that may bear on the statement, by its wording's place."""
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
    verdicts = merger.judge(
        texts, languages, profiles, pairs, most_read=_READS, guess=affinity.paired
    )
    return {whole[at]: verdict for (at, _), verdict in verdicts.items()}
