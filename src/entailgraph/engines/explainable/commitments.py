"""What an English text is committed to: its propositions, those they imply, and its concepts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from entailgraph.engines.explainable.appositions import loose_equivalents
from entailgraph.knowledge.rules import Knowledge, Pattern, Template, Term
from entailgraph.language.analysis import NOUNS, Analysis, Token
from entailgraph.language.propositions import (
    Proposition,
    Role,
    conjuncts,
    is_predicate,
    prepositional_roles,
    propositions,
)
from entailgraph.language.reference import equivalents

CORE_ROLES = ("subject", "object")

_LONGEST_CHAIN = 2
# Templates about these also apply to a captain, an engineer and so on.
_KINDS_OF_PERSON = ("leader", "worker", "expert", "professional", "officer", "creator")
_PREMODIFIERS = ("compound", "amod", "nmod", "nummod", "advmod", "npadvmod", "quantmod")


@dataclass(frozen=True)
class Commitment:
    proposition: Proposition
    templates: tuple[Template, ...] = ()
    """The rules that derived it from what the text says."""


class Commitments:
    def __init__(self, analysis: Analysis, knowledge: Knowledge) -> None:
        self.analysis = analysis
        self.stated = propositions(analysis)
        self._classes: dict[Token, dict[Token, str]] = {}
        for first, second, how in (*equivalents(analysis), *loose_equivalents(analysis)):
            self._equate(first, second, how)
        self.stances: dict[Token, Proposition] = {}
        """For each word that follows "be", the proposition that says it."""
        for one in self.stated:
            if one.predicate == "be" and one.origin not in ("modifier", "apposition"):
                self._read_copula(one)
        self.all = self._implied(knowledge)

    def same(self, word: Token) -> dict[Token, str]:
        """The word's class of equivalent concepts, each with the construction that joined it."""
        return self._classes.get(word, {}) | {word: ""}

    def modifiers(self, word: Token) -> list[Token]:
        """The word and those that stand before it in its phrase."""
        found = [word]
        for one in found:
            inner = one.labelled(*_PREMODIFIERS)
            found += [other for child in inner for other in conjuncts(child)]
        return found

    def phrase(self, word: Token) -> list[Token]:
        """The word with all that depends on it, short of clauses and conjuncts."""
        found = [word]
        for one in found:
            found += [
                child
                for child in one.children
                if child.dep not in ("relcl", "advcl", "ccomp", "parataxis")
                and (child.dep != "conj" or one != word)
            ]
        return found

    def _equate(self, first: Token, second: Token, how: str) -> None:
        ones, others = self.same(first), self.same(second)
        for one, other in product(ones, others):
            self._classes.setdefault(one, {}).setdefault(other, how)
            self._classes.setdefault(other, {}).setdefault(one, how)

    def _read_copula(self, copula: Proposition) -> None:
        subject = copula.filler("subject")
        said = [role for role in copula.roles if role.name != "subject"]
        attribute = copula.filler("attribute")
        if subject and not said and not subject.labelled("acl", "relcl"):
            self.stances[subject] = copula
        for word in [attribute] if attribute else [role.head for role in said]:
            self.stances[word] = copula
        if subject and attribute and not copula.negated and not copula.modality:
            self._equate(subject, attribute, "copula")

    def _implied(self, knowledge: Knowledge) -> list[Commitment]:
        level = [Commitment(one) for one in (*self.stated, *self._relational_nouns(knowledge))]
        found = {one.proposition: one for one in level}
        for _ in range(_LONGEST_CHAIN):
            level = [new for one in level for new in _applied(one, knowledge)]
            level = [one for one in level if found.setdefault(one.proposition, one) is one]
        return list(found.values())

    def _relational_nouns(self, knowledge: Knowledge) -> Iterator[Proposition]:
        """So that templates apply, "Acme's president" gives president(subject, of: Acme)."""
        for noun in self.analysis.tokens:
            if noun.pos not in NOUNS or is_predicate(noun):
                continue
            owners = noun.labelled("poss", "compound", "nmod")
            holder = noun
            if noun.dep == "compound":  # A title: "Acme president Jo Smith".
                holder = noun.parent
                owners += [w for w in holder.labelled("poss", "compound", "nmod") if w.at < noun.at]
            roles = [*prepositional_roles(self.analysis, noun), *(Role("of", w) for w in owners)]
            stance = self.stances.get(noun)
            term = Term(noun.lemma, "NOUN", "en")
            kinds = (knowledge.rule(term, Term(kind, "NOUN", "en")) for kind in _KINDS_OF_PERSON)
            names = {
                noun.lemma,
                *(rule.right for rule in kinds if rule and rule.probability > 0.65),
            }
            for name, role in product(sorted(names), roles):
                found = Proposition(name, noun, (Role("subject", holder), role), "noun")
                if stance:
                    found = replace(found, negated=stance.negated, modality=stance.modality)
                yield found
            # Templates reach any name as "somebody", and any other noun as "something".
            for role in roles:
                if role.name in ("of", "with") and (noun.pos == "NOUN" or role.head.at > noun.at):
                    anything = "somebody" if noun.pos == "PROPN" else "something"
                    yield Proposition(anything, noun, (Role("subject", noun), role), "noun")


@lru_cache(maxsize=4096)
def commitments(analysis: Analysis, knowledge: Knowledge) -> Commitments:
    return Commitments(analysis, knowledge)


def predicate_term(proposition: Proposition) -> Term:
    return Term(proposition.predicate, "NOUN" if proposition.origin == "noun" else "VERB", "en")


def _applied(commitment: Commitment, knowledge: Knowledge) -> Iterator[Commitment]:
    given = commitment.proposition
    for template in knowledge.templates(given.predicate, "en"):
        bound = _bound(template.left, given)
        if bound is None or template in commitment.templates:
            continue
        used = {name for name, _ in template.left.variables}
        roles = [Role(name, bound[variable]) for name, variable in template.right.variables]
        # Times and places carry over; the parties that the rule does not mention do not.
        roles += [
            r for r in given.roles if r.name in ("in", "on", "at", "time") and r.name not in used
        ]
        derived = replace(
            given,
            predicate=template.right.predicate,
            roles=tuple(roles),
            negated=template.right.negated,
            origin="template",
        )
        yield Commitment(derived, (*commitment.templates, template))


def _bound(pattern: Pattern, proposition: Proposition) -> dict[str, Token] | None:
    fillers = {variable: proposition.filler(name) for name, variable in pattern.variables}
    bound = {variable: word for variable, word in fillers.items() if word}
    is_match = len(bound) == len(fillers) and pattern.negated == proposition.negated
    return bound if is_match else None
