"""A hypothesis as what a proof must supply: its predicates and words, and the ties between them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from entailgraph.engines.explainable.commitments import Commitments
from entailgraph.language.analysis import Analysis, Token
from entailgraph.language.propositions import Proposition, Role, conjuncts, prepositional_roles

_QUANTIFIERS = frozenset("all every each most only".split())
# These say little beyond tying one phrase to another, as "be" does.
_LINKING_PASSIVES = frozenset("locate situate base call name know".split())
_LINKING = ("happen", "occur", "become")

GoalPart = Proposition | Token


class Tie(NamedTuple):
    head: GoalPart
    role: str
    """A proposition's role; or between words "same", "modifier" or a preposition."""
    dependent: Token


@dataclass(frozen=True)
class Goal:
    nodes: list[GoalPart]
    """Each comes after a node that it is tied to, where there is one."""
    ties: list[Tie]


@lru_cache(maxsize=4096)
def goal_of(hypothesis: Commitments) -> Goal:
    analysis = hypothesis.analysis
    clauses = [one for one in hypothesis.stated if one.anchor.pos in ("VERB", "AUX")]
    clauses = [_plain(analysis, one) for one in clauses if one.anchor.is_word]
    links = [one for one in clauses if _is_link(one)]
    predicates = [one for one in clauses if one not in links]
    anchors = {one.anchor for one in clauses}
    words = [
        word
        for word in analysis.words
        if word not in anchors and word.dep != "prt" and not word.is_negation
        if word in analysis.content or word.lower in _QUANTIFIERS
    ]
    words = [word for word in words if not _is_filler(word)]
    # A pronoun that the hypothesis does not resolve must be found in the text as it is.
    fillers = (role.head for one in clauses for role in one.roles)
    words += dict.fromkeys(
        w
        for w in fillers
        if w.pos == "PRON" and w.tag[0] != "W" and w not in words and not w.is_negation
        if not w.lower.startswith(("some", "any"))
    )
    ties = [Tie(one, *role) for one in predicates for role in one.roles]
    for one in links:
        first = one.filler("subject") or one.filler("object")
        names = {"attribute": "same", "as": "same"}
        ties += [Tie(first, names.get(n, n), w) for n, w in one.roles if first and w != first]
    tied = {tie.dependent for tie in ties} | {
        tie.head for tie in ties if isinstance(tie.head, Token) and tie.head.dep.startswith("nsubj")
    }
    for word in words:
        if word not in tied or word.dep == "appos":
            ties += _attachment(word, words, predicates)
    nodes: list[GoalPart] = [*predicates, *words]
    by_anchor = {one.anchor: one for one in predicates}
    kept = [
        t
        for t in dict.fromkeys(ties)
        if t.head in nodes and (t.dependent in words or t.dependent in by_anchor)
    ]
    return Goal(_connected_order(nodes, kept), kept)


def is_at(node: GoalPart, word: Token) -> bool:
    return word == (node.anchor if isinstance(node, Proposition) else node)


def _is_filler(word: Token) -> bool:
    """The words that add nothing in "is one of the owners" and "take place"."""
    if word.lower == "one" and word.dep == "attr":
        return any(child.lower == "of" for child in word.labelled("prep"))
    return word.lower == "place" and word.dep == "dobj" and word.parent.lemma == "take"


def _plain(analysis: Analysis, clause: Proposition) -> Proposition:
    roles = []
    for name, word in clause.roles:
        if not _is_filler(word):
            roles.append(Role(name, word))
        elif word.lower == "one":
            roles += [Role(name, role.head) for role in prepositional_roles(analysis, word)[:1]]
        else:
            clause = replace(clause, predicate="happen")
            roles += prepositional_roles(analysis, word)
    return replace(clause, roles=tuple(roles))


def _is_link(proposition: Proposition) -> bool:
    if proposition.predicate == "be":
        return True
    names = {name for name, _ in proposition.roles}
    is_passive = proposition.predicate in _LINKING_PASSIVES and "subject" not in names
    is_job = proposition.predicate in ("work", "serve") and "as" in names
    is_plain = not proposition.negated and len(names) > 1
    return is_plain and (is_passive or is_job or proposition.predicate in _LINKING)


def _attachment(word: Token, words: list[Token], predicates: list[Proposition]) -> list[Tie]:
    first = word
    while first.dep == "conj":
        first = first.parent
    role = "same" if first.dep == "appos" else "of" if first.dep == "poss" else "modifier"
    for above in first.ancestors():
        if above in words and word not in conjuncts(above):
            return [Tie(above, role, word)]
        if owners := [one for one in predicates if one.anchor == above]:
            return [Tie(owners[0], "manner", word)]
        if above.pos == "ADP":
            role = above.lower
    return []


def _connected_order(nodes: list[GoalPart], ties: list[Tie]) -> list[GoalPart]:
    order: list[GoalPart] = []
    for start in nodes:
        waiting = [start]
        for node in waiting:
            if node not in order:
                order.append(node)
                waiting += [tie.head for tie in ties if is_at(node, tie.dependent)]
                dependents = [tie.dependent for tie in ties if tie.head == node]
                waiting += [other for word in dependents for other in nodes if is_at(other, word)]
    return order
