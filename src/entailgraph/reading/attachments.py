"""Where a prepositional phrase may attach, weighted by how nearly the parser chose each head."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from typing import TYPE_CHECKING, Any

import numpy as np

from entailgraph.language.analysis import NOUNS, Analysis, Token

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

HeadScores = dict[int, dict[int, float]]
"""For each preposition, the log-probability that the parser gives each head."""

_MOST_HEADS = 4
# The parser is far surer than it is right.
_TEMPERATURE = 2.5
_LEAD = 0.5
_LEAST_SCORE = -14.0
_ATTACHING = ("R-prep", "R-agent", "R-dative")


@dataclass(frozen=True)
class Phrase:
    preposition: Token
    noun: Token
    parsed: Token
    """The head that the parser chose."""
    heads: dict[Token, float]


def phrases(analysis: Analysis, scores: HeadScores) -> list[Phrase]:
    """The prepositional phrases in order. A passive's "by" marks its subject, and is left out."""
    found: dict[int, Phrase] = {}
    for word in analysis.tokens:
        nouns = word.labelled("pobj")
        if not nouns or word.dep == "agent" or word.is_root:
            continue
        # "Out of" and "to A and to B" hang from their first preposition.
        first = word
        while first.parent.pos in ("ADP", "SCONJ") and not first.is_root:
            first = first.parent
        parsed = first.parent
        if parsed in (first, nouns[0]):
            continue
        is_free = word.dep in ("prep", "dative") and parsed.at < first.at
        own = scores.get(first.at, {})
        others = _frontier(analysis, first, found) if is_free else []
        ranked = sorted(others, key=lambda head: -own.get(head.at, _LEAST_SCORE))
        heads = list(dict.fromkeys([parsed, *ranked]))[:_MOST_HEADS]
        logs = {head: max(own.get(head.at, _LEAST_SCORE), _LEAST_SCORE) for head in heads}
        logs[parsed] = max(logs.values()) + _LEAD
        weights = {head: exp((log - logs[parsed]) / _TEMPERATURE) for head, log in logs.items()}
        found[word.at] = Phrase(word, nouns[0], parsed, weights)
    return list(found.values())


def _frontier(analysis: Analysis, preposition: Token, earlier: dict[int, Phrase]) -> list[Token]:
    """The verbs and nouns on the tree's right edge, however the earlier phrases attach."""
    before = [word for word in analysis.tokens[: preposition.at] if word.is_word][-1:]
    found: list[Token] = []
    for word in [above for last in before for above in (last, *last.ancestors())]:
        if word.at in earlier:
            found += earlier[word.at].heads
        is_verb = word.pos in ("VERB", "AUX") and word.dep not in ("aux", "auxpass", "prep")
        if is_verb or word.pos in NOUNS or word.dep == "acomp":
            found.append(word)
    return [word for word in found if word.at < preposition.at]


def parser_scores(pipeline: "Language", docs: Sequence["Doc"]) -> list[HeadScores]:
    """Replays the parser, and at each preposition asks it about every word on its stack."""
    parser: Any = pipeline.get_pipe("parser")
    model = parser.model.predict(list(docs))
    names = [parser.moves.get_class_name(move) for move in range(parser.moves.n_moves)]
    attaching = [move for move, name in enumerate(names) if name in _ATTACHING]
    found: list[HeadScores] = [{} for _ in docs]
    wanted = [{word.i for word in doc if word.dep_ in ("prep", "dative")} for doc in docs]
    states = list(enumerate(parser.moves.init_batch(list(docs))))
    forks = []
    while states := [(at, state) for at, state in states if wanted[at] and not state.is_final()]:
        for at, state in states:
            if state.B(0) in wanted[at] and not state.empty():
                wanted[at].remove(state.B(0))
                forks.append((found[at].setdefault(state.B(0), {}), state.copy(), 0.0))
        moving = [state for _, state in states]
        parser.transition_states(moving, model.predict(moving))
    while forks:
        rows = model.predict([state for _, state, _ in forks])
        attach, reduce = np.logaddexp.reduce(rows[:, attaching], 1), rows[:, names.index("D")]
        deeper = []
        for (scores, state, reached), here, on in zip(forks, attach, reduce, strict=True):
            either = np.logaddexp(here, on)
            scores[state.S(0)] = float(reached + here - either)
            if state.has_head(state.S(0)):
                parser.moves.apply_transition(state, "D")
                deeper.append((scores, state, reached + on - either))
        forks = [fork for fork in deeper if not fork[1].empty()]
    return found
