"""A hypothesis as what a proof must supply: its predicates and words, and the ties between them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from entailgraph.engines.explainable.commitments import Commitments
from entailgraph.language.analysis import Analysis, Token
from entailgraph.language.propositions import Proposition, conjuncts

_QUANTIFIERS = frozenset("all every each most only".split())
# These say little beyond tying their subject to another phrase, as "be" does.
_LINKING = frozenset("be locate situate base call name know have".split())

Node = Proposition | Token


class Tie(NamedTuple):
    head: Node
    role: str
    """A proposition's role; or between words "same", "modifier" or a preposition."""
    dependent: Token


@dataclass(frozen=True)
class Goal:
    nodes: list[Node]
    """Each comes after a node that it is tied to, where there is one."""
    ties: list[Tie]


@lru_cache(maxsize=4096)
def goal_of(hypothesis: Commitments) -> Goal:
    analysis = hypothesis.analysis
    clauses = [one for one in hypothesis.stated if one.anchor.pos in ("VERB", "AUX")]
    links = [one for one in clauses if _is_link(one)]
    predicates = [one for one in clauses if one not in links]
    anchors = {one.anchor for one in clauses}
    words = [
        word
        for word in analysis.words
        if word not in anchors and word.dep != "prt" and not analysis.is_negation(word)
        if word in analysis.content or word.lower in _QUANTIFIERS
    ]
    # A pronoun that the hypothesis does not resolve must be found in the text as it is.
    fillers = (role.head for one in clauses for role in one.roles)
    words += dict.fromkeys(
        w
        for w in fillers
        if w.pos == "PRON" and w.tag[0] != "W" and w not in words and not analysis.is_negation(w)
    )
    ties = [Tie(one, *role) for one in predicates for role in one.roles]
    for one in links:
        first = one.filler("subject") if one.predicate in ("be", "have") else one.filler("object")
        names = {"attribute": "same", "object": "of"}
        ties += [Tie(first, names.get(n, n), w) for n, w in one.roles if first and w != first]
    tied = {tie.dependent for tie in ties} | {
        tie.head for tie in ties if isinstance(tie.head, Token) and tie.head.dep.startswith("nsubj")
    }
    for word in words:
        if word not in tied or word.dep == "appos":
            ties += _attachment(analysis, word, words, predicates)
    nodes: list[Node] = [*predicates, *words]
    by_anchor = {one.anchor: one for one in predicates}
    kept = [
        t
        for t in dict.fromkeys(ties)
        if t.head in nodes and (t.dependent in words or t.dependent in by_anchor)
    ]
    return Goal(_connected_order(nodes, kept), kept)


def is_at(node: Node, word: Token) -> bool:
    return word == (node.anchor if isinstance(node, Proposition) else node)


def _is_link(proposition: Proposition) -> bool:
    if proposition.predicate == "be":
        return True
    if proposition.predicate == "have":
        return False
    is_passive = proposition.filler("object") and not proposition.filler("subject")
    is_plain = not proposition.negated and len(proposition.roles) > 1
    return proposition.predicate in _LINKING and bool(is_passive) and is_plain


def _attachment(
    analysis: Analysis, word: Token, words: list[Token], predicates: list[Proposition]
) -> list[Tie]:
    first = word
    while first.dep == "conj":
        first = analysis.head(first)
    role = "same" if first.dep == "appos" else "of" if first.dep == "poss" else "modifier"
    for above in analysis.ancestors(first):
        if above in words and word not in conjuncts(analysis, above):
            return [Tie(above, role, word)]
        if owners := [one for one in predicates if one.anchor == above]:
            return [Tie(owners[0], "manner", word)]
        if above.pos == "ADP":
            role = above.lower
    return []


def _connected_order(nodes: list[Node], ties: list[Tie]) -> list[Node]:
    order: list[Node] = []
    for start in nodes:
        waiting = [start]
        for node in waiting:
            if node not in order:
                order.append(node)
                waiting += [tie.head for tie in ties if is_at(node, tie.dependent)]
                dependents = [tie.dependent for tie in ties if tie.head == node]
                waiting += [other for word in dependents for other in nodes if is_at(other, word)]
    return order
