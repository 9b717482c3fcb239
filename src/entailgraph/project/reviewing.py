"""Serves rows to review, and turns the answers into better members and corrected counts."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit

from entailgraph.errors import InputError
from entailgraph.graph.corrections import Recount
from entailgraph.graph.model import Estimate, Graph, Mention, Node
from entailgraph.graph.overlay import corrected, wordings_of
from entailgraph.graph.scorer import PairScorer
from entailgraph.project.rebuilding import corpus_of
from entailgraph.project.records import Contents
from entailgraph.runtime.arrays import Floats, Indices
from entailgraph.runtime.texts import canonical, digest
from entailgraph.themes import counting
from entailgraph.themes.corpus import Corpus, Mask
from entailgraph.themes.estimating import estimate
from entailgraph.themes.learning import learn
from entailgraph.themes.theme import Theme

RANDOM_SHARE = 0.7
# Counting a row above this chance keeps missed and wrong members in balance.
CUT = 0.4
# A stretch of the random order is a sample while this much of it is answered.
_ANSWERED = 0.85


def themes_to_review(graph: Graph) -> list[Node]:
    themes = [graph.nodes[key] for key in graph.top]
    return [node for node in themes if node.code] or themes


def to_review(
    contents: Contents, scorer: PairScorer, wanted: int, answered: Collection[str]
) -> list[str]:
    """The next rows of a fixed random order, mixed with those where the model is least sure."""
    if wanted < 1:
        raise InputError(f"The number of rows is {wanted}. It must be 1 or more.")
    corpus = corpus_of(contents, scorer)
    graph = contents.shown
    if corpus is None or graph is None:
        return []
    ids = _ids(corpus)
    waiting = [key for key in _shuffled(ids) if key not in answered]
    chosen = waiting[: int(np.ceil(RANDOM_SHARE * wanted))]
    if not (themes := themes_to_review(graph)):
        return waiting[:wanted]
    odds = np.stack([_odds(node, graph, contents, corpus, scorer) for node in themes], axis=1)
    doubt = np.abs(np.maximum.reduceat(odds, np.flatnonzero(np.diff(corpus.owners, prepend=-1))))
    # The themes take turns, so that the small ones get their doubtful rows too.
    turns = (ids[at] for at in np.argsort(doubt, axis=0, kind="stable").ravel())
    taken = dict.fromkeys(chosen)
    for key in turns:
        if len(taken) >= wanted:
            break
        if key not in answered:
            taken[key] = None
    return sorted(taken, key=lambda key: digest("served", key))


def with_answers_applied(contents: Contents, scorer: PairScorer) -> Contents:
    """Every reviewed theme counted again, on top of the corrections so far."""
    assert contents.graph
    pending = contents.corrections[contents.settings.get("applied", 0) :]
    graph = corrected(contents.graph, pending)
    named = {key for a in contents.answers.values() for key in (a.asked if a.model else a.made)}
    asked = {key for answer in contents.answers.values() for key in answer.asked}
    # Someone who answers in a codebook's codes has said nothing about the other themes.
    themes = [n for n in graph.nodes.values() if n.id in named or (n.code and n.id in asked)]
    corpus = corpus_of(contents, scorer) if themes else None
    recounts = _recounts(themes, graph, contents, corpus, scorer) if corpus else ()
    settings = contents.settings | {"recounted_after": len(contents.corrections)}
    return replace(contents, recounts=recounts, settings=settings | {"unapplied": 0})


def _recounts(
    themes: Sequence[Node], graph: Graph, contents: Contents, corpus: Corpus, scorer: PairScorer
) -> tuple[Recount, ...]:
    ids = _ids(corpus)
    row_of = {key: at for at, key in enumerate(ids)}
    truth = np.stack([_answers(node, graph, contents, row_of) for node in themes], axis=1)
    reviewed = np.array([at for at, key in enumerate(ids) if key in contents.answers], np.intp)
    if not len(reviewed):
        return ()
    odds = np.stack([_odds(node, graph, contents, corpus, scorer) for node in themes], axis=1)
    learned = learn(corpus, odds, reviewed, truth[reviewed])
    chances = expit(learned.row_odds)
    unseen = chances.copy()
    unseen[reviewed] = expit(learned.unseen_odds)
    is_member = np.where(np.isnan(truth), chances > CUT, truth == 1)
    order = np.array([row_of[key] for key in _shuffled(ids)])
    starts = np.append(np.flatnonzero(np.diff(corpus.owners, prepend=-1)), len(corpus))
    members: dict[str, dict[str, Mention]] = {}
    is_by_model = np.isin(ids, [key for key, one in contents.answers.items() if one.model])
    estimates: dict[str, tuple[Estimate | None, bool]] = {}
    for at, node in enumerate(themes):
        deciding = (
            corpus.mentions[starts[row] + learned.odds[starts[row] : starts[row + 1], at].argmax()]
            for row in np.flatnonzero(is_member[:, at])
        )
        members[node.id] = _by_hand(node, graph, contents, {m.interaction: m for m in deciding})
        is_known = np.isfinite(truth[:, at])
        # Where people's answers make a sample, the range rests on those alone.
        found = _estimate(truth[:, at] == 1, is_known & ~is_by_model, unseen[:, at], order)
        by_model = not found and bool((is_known & is_by_model).any())
        if by_model:
            found = _estimate(truth[:, at] == 1, is_known, unseen[:, at], order)
        estimates[node.id] = found, by_model
    for node in themes:
        for below in (one.id for one in graph.below(node.id) if one.id in members):
            members[node.id] = members[below] | members[node.id]
    general_first = sorted(members, key=lambda key: -len(graph.below(key)))
    return tuple(
        Recount(k, tuple(sorted(members[k].values())), *estimates[k]) for k in general_first
    )


def _estimate(makes: Mask, is_known: Mask, unseen: Floats, order: Indices) -> Estimate | None:
    sample, confirmed = _sample(order, is_known), int(makes[is_known].sum())
    return estimate(makes[sample], unseen[sample], unseen[~is_known], confirmed, CUT)


def _answers(node: Node, graph: Graph, contents: Contents, row_of: dict[str, int]) -> Floats:
    """1, 0 or NaN for each row. A row that makes a specific point makes the general one."""
    own = {one.id for one in graph.below(node.id)}
    own.update(
        *(
            one.nodes
            for one in contents.corrections
            if one.action == "merge" and one.nodes[:1] == (node.id,)
        )
    )
    truth = np.full(len(row_of), np.nan, dtype=np.float32)
    for key, answer in contents.answers.items():
        if key in row_of and (node.id in answer.asked or own.intersection(answer.made)):
            truth[row_of[key]] = not own.isdisjoint(answer.made)
    return truth


def _by_hand(
    node: Node, graph: Graph, contents: Contents, members: dict[str, Mention]
) -> dict[str, Mention]:
    """What the analyst put in or took out stays as it is."""
    held = set(node.interactions)
    for correction in contents.corrections:
        if correction.action in ("include", "exclude") and correction.nodes == (node.id,):
            for mention in correction.members:
                if mention.interaction in held:
                    members[mention.interaction] = mention
                else:
                    members.pop(mention.interaction, None)
    return members


def _odds(
    node: Node, graph: Graph, contents: Contents, corpus: Corpus, scorer: PairScorer
) -> Floats:
    """The counting model's log-odds, on the side of zero that the graph has each fragment on."""
    own = wordings_of(node)
    sources = [one for one in contents.themes.values() if canonical(one.label) in own]
    sources = sources or [Theme(node.statements[0], node.kind)]
    odds = np.max([counting.estimate(one, corpus, scorer.executor) for one in sources], axis=0)
    held = {mention for one in graph.below(node.id) for mention in one.mentions}
    is_held = np.array([mention in held for mention in corpus.mentions])
    sided: Floats = np.where(is_held, odds.clip(0.1), odds.clip(max=-0.1))
    return sided


def _sample(order: Indices, is_known: Mask) -> Indices:
    """The answered rows of the longest start of the random order that is nearly all answered.
    Rows that a later build adds fall into that stretch, so a stale sample stops counting."""
    answered = is_known[order]
    lengths = np.flatnonzero(answered.cumsum() >= _ANSWERED * np.arange(1, len(order) + 1)) + 1
    start = order[: lengths.max(initial=0)]
    return start.compress(is_known[start])


def _ids(corpus: Corpus) -> list[str]:
    return list(dict.fromkeys(mention.interaction for mention in corpus.mentions))


def _shuffled(ids: Sequence[str]) -> list[str]:
    return sorted(ids, key=lambda key: digest("sample", key))
