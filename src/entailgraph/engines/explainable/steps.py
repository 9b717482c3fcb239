"""The steps by which a text can be turned into each part of a hypothesis."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from entailgraph.engines.explainable.commitments import (
    CORE_ROLES,
    Commitments,
    commitments,
    predicate_term,
)
from entailgraph.engines.explainable.comparison import SOLID, Comparison
from entailgraph.engines.explainable.costs import word_class
from entailgraph.engines.explainable.goals import Node, Tie, goal_of
from entailgraph.engines.explainable.specialists import findings
from entailgraph.knowledge.rules import Rule
from entailgraph.language.analysis import Token
from entailgraph.language.propositions import Proposition

COSTS = {
    # Steps that keep the truth.
    "rewrite": 0.05,
    "lexical": 1.5,
    "template": 1.0,
    "raise": 0.15,
    "reattach": 0.15,
    "preposition": 0.2,
    "relate": 0.3,
    # Steps that turn it round.
    "negate": 3.0,
    "antonym": 3.0,
    # Steps that assume what the text does not give.
    "guess": 1.0,
    "assert": 1.5,
    "widen": 2.0,
    "swap": 2.0,
    "move": 1.0,
    "insert_name": 3.0,
    "insert_number": 3.0,
    "insert_noun": 1.8,
    "insert_verb": 1.6,
    "insert_modifier": 1.6,
}

_ALIKE = [
    set(group.split())
    for group in (
        "in at on inside within during throughout across time",
        "to into onto",
        "of for from",
    )
]
_EXCLUSIVE = [
    {"before", "after"},
    {"to", "from"},
    {"for", "against"},
    {"with", "without"},
    {"above", "below"},
    {"over", "under"},
    {"inside", "outside"},
    {"in", "outside"},
]
_AMOUNTS = frozenset("group number lot couple pair kind type sort variety series bunch".split())
_PLAIN_ORIGINS = ("clause", "template", "noun")
_MOST_SOURCES = 12


class Step(NamedTuple):
    kind: str
    note: str
    amount: float = 1.0


@dataclass(frozen=True, eq=False)
class Match:
    """Where a node of the hypothesis comes from. Without a word, it is inserted."""

    word: Token | None
    steps: tuple[Step, ...]
    proposition: Proposition | None = None


class Steps:
    """Every way to supply the nodes and ties of one pair's hypothesis. Costs play no part here."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.text = commitments(comparison.text, comparison.knowledge)
        self.hypothesis = commitments(comparison.hypothesis, comparison.knowledge)
        self.goal = goal_of(self.hypothesis)
        implied = (f for f in findings(comparison) if f.phenomenon == "number" and not f.distance)
        self._free = comparison.absorbed | {word for one in implied for word in one.explains}
        self.matches = {node: self._matches(node) for node in self.goal.nodes}
        self._ties: dict[tuple[Tie, Match, Match], tuple[Step, ...]] = {}

    def tie(self, tie: Tie, head: Match, dependent: Match) -> tuple[Step, ...]:
        if (tie, head, dependent) not in self._ties:
            found: tuple[Step, ...] = ()
            if head.word and dependent.word:
                if head.proposition:
                    found = self._role(tie, head.proposition, dependent.word)
                else:
                    found = self._relation(tie, head.word, dependent.word)
            self._ties[tie, head, dependent] = found
        return self._ties[tie, head, dependent]

    def _matches(self, node: Node) -> list[Match]:
        word = node.anchor if isinstance(node, Proposition) else node
        if word in self._free and not self.comparison.links[word]:
            return [Match(None, ())]
        found = list(self._predicates(node)) if isinstance(node, Proposition) else []
        taken = {match.word for match in found}
        wanted = node if isinstance(node, Proposition) else self.hypothesis.stances.get(word)
        rules = self.comparison.opposites.get(word, {}) | self.comparison.links.get(word, {})
        for source, rule in rules.items():
            if source not in taken:
                given = self.text.stances.get(source) or _clause_at(self.text, source)
                found.append(Match(source, _lexical(rule, given, wanted)))
        found.sort(key=lambda match: sum(COSTS[step.kind] * step.amount for step in match.steps))
        if word in self._free:
            return [Match(None, ())]
        kind = word_class(word, self.comparison.hypothesis).replace("function", "modifier")
        return [*found[:_MOST_SOURCES], Match(None, (Step(f"insert_{kind}", word.text),))]

    def _predicates(self, wanted: Proposition) -> Iterator[Match]:
        for commitment in self.text.all:
            given = commitment.proposition
            rule = self.comparison.knowledge.rule(predicate_term(given), predicate_term(wanted))
            if rule is None or given.origin == "noun" or given.predicate == "be":
                continue
            steps = [Step("template", t.text, 1.1 - t.probability) for t in commitment.templates]
            if given.origin not in _PLAIN_ORIGINS:
                steps.insert(0, Step("rewrite", f"{given.origin}: {given}"))
            steps += _lexical(rule, given, wanted)
            if given.negated and self._says_more(given, wanted):
                steps.append(Step("widen", f"the text denies only {given}"))
            yield Match(given.anchor, tuple(steps), given)

    def _says_more(self, given: Proposition, wanted: Proposition) -> bool:
        """A denial of something specific is no denial of anything more general."""
        links = self.comparison.links.values()
        kept = {
            w
            for rules in links
            for w, rule in rules.items()
            if rule.relation != "hypernym" or wanted.negated is False
        }
        words = (
            word
            for role in given.roles
            if role.name != "circumstance"
            for word in self.text.modifiers(role.head)
        )
        return any(
            w in self.comparison.text.content and w.pos != "PROPN" and w not in kept for w in words
        )

    def _role(self, tie: Tie, given: Proposition, word: Token) -> tuple[Step, ...]:
        """Supplies a role of a predicate."""
        is_core = tie.role in CORE_ROLES
        options = []
        for name, filler in given.roles:
            inner = self._within(filler, word, is_core)
            if inner is None:
                continue
            if name == tie.role:
                options.append(inner)
            elif {name, tie.role} in _EXCLUSIVE or (is_core and name in CORE_ROLES):
                is_ergative = (
                    tie.role == "subject"
                    and len({*CORE_ROLES} & {n for n, _ in given.roles}) == 1
                    and isinstance(tie.head, Proposition)
                    and not tie.head.filler("object")
                )
                kind = "preposition" if is_ergative else "swap"
                options.append((*inner, Step(kind, f"{word.text}: {name} becomes {tie.role}")))
            elif is_core:
                options.append(
                    (*inner, Step("move", f"{word.text}: {name} becomes {tie.role}", 0.5))
                )
            elif name in CORE_ROLES and word != filler:
                options.append((Step("reattach", f"{word.text} to {given.predicate}"),))
            else:
                is_alike = any({name, tie.role} <= group for group in _ALIKE)
                kind = "rewrite" if is_alike else "preposition"
                options.append((*inner, Step(kind, f"{word.text}: {name} becomes {tie.role}")))
        if options:
            return min(options, key=lambda steps: sum(COSTS[step.kind] for step in steps))
        below = self.comparison.text.subtree(given.anchor)
        if not is_core and not given.filler(tie.role) and word in below:
            return (Step("reattach", f"{word.text} to {given.predicate}"),)
        return self._moved(given.anchor, word)

    def _within(self, filler: Token, word: Token, is_core: bool) -> tuple[Step, ...] | None:
        """How the word stands for the phrase that fills a role, if it does."""
        members = self.text.same(filler)
        if word in members:
            return _equated(filler, word, members[word])
        for member, how in members.items():
            is_name = word.dep == "compound" and word.head == member.at and member.pos == "PROPN"
            if is_name or (
                word in self.text.phrase(member)
                and (member.lemma in _AMOUNTS or member.pos in ("NUM", "PRON"))
            ):
                return (
                    *_equated(filler, member, how),
                    Step("rewrite", f"{word.text} stands for {member.text}"),
                )
        for member, how in members.items():
            if any(other in self.text.phrase(member) for other in self.text.same(word)):
                kind = "move" if is_core else "raise"
                return (
                    *_equated(filler, member, how),
                    Step(kind, f"{word.text} out of {member.text}", 0.5),
                )
        return None

    def _relation(self, tie: Tie, head: Token, word: Token) -> tuple[Step, ...]:
        """Supplies a tie between two words: a modifier, a preposition or an identity."""
        text = self.text
        heads, words = text.same(head), text.same(word)
        if word in heads:
            return _equated(head, word, heads[word])
        for one, other, members in ((head, word, heads), (word, head, words)):
            for member, how in members.items():
                # Words of one name or title modify its last word, and so each other.
                whole = (
                    self.comparison.text.head(member)
                    if member.dep in ("compound", "nmod", "amod")
                    else member
                )
                if other in text.modifiers(member) or other in text.modifiers(whole):
                    return _equated(one, member, how)
        for member, how in heads.items():
            if any(other in text.phrase(member) for other in words):
                is_direct = tie.role != "same" and self._is_phrase_of(member, word)
                kind = "rewrite" if is_direct else "move" if tie.role == "same" else "raise"
                return (
                    *_equated(head, member, how),
                    Step(kind, f"{word.text} as part of {member.text}"),
                )
        for given in text.stated:
            places = [
                (n, text.modifiers(w)) for n, filler in given.roles for w in text.same(filler)
            ]
            first = {name for name, members in places if head in members}
            second = {name for name, members in places if word in members}
            if first and second - first:
                if given.predicate == "be" and (
                    tie.role in second or "attribute" in first | second
                ):
                    return ()
                if {tie.role, *second} in _EXCLUSIVE:
                    return (Step("swap", f"{word.text}: {min(second)} becomes {tie.role}"),)
                if tie.role != "same" or second & {"as", "attribute"}:
                    return (Step("relate", f"{head.text} and {word.text}, through {given}"),)
        if tie.role != "same" and any(head in text.phrase(member) for member in words):
            return (Step("relate", f"{head.text} as part of {word.text}"),)
        return self._moved(head, word)

    def _is_phrase_of(self, head: Token, word: Token) -> bool:
        return (self.comparison.text.steps_between(head, word) or 0) <= 2

    def _moved(self, head: Token, word: Token) -> tuple[Step, ...]:
        lengths = [
            self.comparison.text.steps_between(one, other)
            for one in self.text.same(head)
            for other in self.text.same(word)
        ]
        steps = min((length for length in lengths if length is not None), default=8)
        return (Step("move", f"{word.text} to {head.text}", round(0.6 + min(steps, 8) / 10, 1)),)


def _clause_at(text: Commitments, word: Token) -> Proposition | None:
    return next((one for one in text.stated if one.anchor == word and word.pos == "VERB"), None)


def _equated(first: Token, second: Token, how: str) -> tuple[Step, ...]:
    return (Step("rewrite", f"{how}: {first.text} is {second.text}"),) if how else ()


def _lexical(rule: Rule, given: Proposition | None, wanted: Proposition | None) -> tuple[Step, ...]:
    """Replaces a word, and puts right its polarity and modality."""
    steps = []
    is_given, is_wanted = not (given and given.negated), not (wanted and wanted.negated)
    if rule.opposes and is_given and not is_wanted:
        steps.append(Step("lexical", f"{rule}, negated", 1 - rule.probability))
    elif rule.opposes:
        steps.append(Step("antonym" if is_given else "widen", str(rule)))
    else:
        if rule.relation != "same":
            kind = "lexical" if rule.probability >= SOLID else "guess"
            steps.append(Step(kind, str(rule), max(0.02, 1 - rule.probability)))
        if is_given != is_wanted:
            steps.append(Step("negate", f"{rule.left} becomes {'not ' * is_given}{rule.right}"))
        if not is_given and rule.relation == "hypernym":
            steps.append(Step("widen", f"the text denies only {rule.left}"))
    if given and given.modality and not (wanted and wanted.modality):
        steps.append(
            Step("assert", f"{rule.left}, which the text holds back with {given.modality!r}")
        )
    return tuple(steps)
