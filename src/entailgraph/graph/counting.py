"""Which statements support, and which contradict, one that an analyst typed."""

from collections.abc import Mapping, Sequence

import numpy as np

from entailgraph.engines.feedback import SURE_NO
from entailgraph.graph.merger import Merger, Verdict
from entailgraph.graph.model import Mention
from entailgraph.graph.statements import Wording, collect
from entailgraph.language.detect import language_of
from entailgraph.language.fragment import Fragment
from entailgraph.models.profiles import Profiles

_READS = 600
# A denial scores low as an entailment, and is found by its subject instead.
_SAME_SUBJECT = 0.45
_MOST_DENIALS = 300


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
    pairs = [(at, len(whole)) for at in _bearing_on(profiles[:-1], profiles[-1:])]
    verdicts = merger.judge(texts, languages, profiles, pairs, most_read=_READS)
    return {whole[at]: verdict for (at, _), verdict in verdicts.items()}


def _bearing_on(profiles: Profiles, statement: Profiles) -> list[int]:
    may_entail = np.flatnonzero(profiles.against(statement)[:, 0] > SURE_NO)
    similarity = profiles.vectors @ statement.vectors[0]
    similarity[may_entail] = -1
    nearest = np.argsort(-similarity, kind="stable")[:_MOST_DENIALS]
    return [*may_entail.tolist(), *nearest[similarity[nearest] > _SAME_SUBJECT].tolist()]
