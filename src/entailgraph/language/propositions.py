"""Role-tagged propositions from an English parse.

    propositions(Analysis.from_doc(doc))

They depend only on each token's `head` and `dep`, so other attachments can be tried by replacing
tokens.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import NamedTuple

from entailgraph.knowledge import wordnet
from entailgraph.language.analysis import NOUNS, VERBS, Analysis, Token
from entailgraph.language.reference import RELATIVES, antecedent, equivalents
from entailgraph.language.scope import is_negated, suspender

_ROLES = {
    **dict.fromkeys(("nsubj", "csubj"), "subject"),
    **dict.fromkeys(("dobj", "nsubjpass", "csubjpass"), "object"),
    **dict.fromkeys(("attr", "acomp", "oprd"), "attribute"),
    **dict.fromkeys(("xcomp", "ccomp"), "complement"),
    "dative": "to",
    "advmod": "manner",
    "npadvmod": "time",
    "advcl": "circumstance",
}
_ORIGINS = {
    **dict.fromkeys(("relcl", "acl", "amod"), "relative"),
    **dict.fromkeys(("advcl", "ccomp", "xcomp", "pcomp"), "subordinate"),
    "conj": "conjunction",
    "parataxis": "parenthetical",
}
_MOST_COMBINATIONS = 64


class Role(NamedTuple):
    name: str
    """subject, object, attribute, complement, manner, time, circumstance, or a preposition."""
    head: Token


@dataclass(frozen=True)
class Proposition:
    """Passives are made active, and a conjoined role gives a proposition for each conjunct."""

    predicate: str
    """A lemma, with its particle if it has one: "take over"."""
    anchor: Token
    """The word that expresses the predicate, or the head of the phrase that implies it."""
    roles: tuple[Role, ...]
    origin: str = "clause"
    """The construction, or the rule, that it comes from."""
    negated: bool = False
    modality: str = ""
    """The word that keeps it from being asserted, such as may, if or deny."""

    def filler(self, name: str) -> Token | None:
        return next((role.head for role in self.roles if role.name == name), None)

    def __str__(self) -> str:
        roles = ", ".join(f"{role.name}: {role.head.text}" for role in self.roles)
        modality = f"[{self.modality}] " * bool(self.modality)
        return f"{modality}{'not ' * self.negated}{self.predicate}({roles})"


def propositions(analysis: Analysis) -> list[Proposition]:
    """What the clauses state, then what the noun phrases take for granted."""
    return [*clause_propositions(analysis), *phrase_propositions(analysis)]


def clause_propositions(analysis: Analysis) -> Iterator[Proposition]:
    for verb in analysis.tokens:
        if not is_predicate(verb):
            continue
        is_passive = bool(verb.labelled("nsubjpass", "auxpass", "agent"))
        whole = Proposition(
            " ".join(word.lemma for word in (verb, *verb.labelled("prt"))),
            verb,
            (),
            "passive" if is_passive else _ORIGINS.get(verb.dep, "clause"),
            is_negated(analysis, verb),
            suspender(analysis, verb),
        )
        yield from _distributed(whole, _roles(analysis, verb))


def phrase_propositions(analysis: Analysis) -> Iterator[Proposition]:
    """From appositions, titles, possessives, modifiers and nominalisations."""
    for first, second, how in equivalents(analysis):
        if how in ("apposition", "parenthetical"):
            yield Proposition(
                "be", second, (Role("subject", first), Role("attribute", second)), how
            )
    for noun in analysis.tokens:
        if noun.pos not in NOUNS:
            continue
        subject = Role("subject", noun)
        for child in noun.labelled("poss"):
            owner = Role("subject", _resolved(analysis, child))
            yield Proposition("have", noun, (owner, Role("object", noun)), "possessive")
        for child in noun.labelled("amod", "compound", "nmod"):
            if child.pos == "ADJ" or (noun.pos == "PROPN" and child.pos in NOUNS):
                yield Proposition("be", child, (subject, Role("attribute", child)), "modifier")
        for role in prepositional_roles(analysis, noun):
            yield Proposition("be", noun, (subject, role), "modifier")
        yield from _nominalised(analysis, noun)


def is_predicate(token: Token) -> bool:
    return token.pos in VERBS and token.dep not in ("aux", "auxpass", "prep", "compound")


def conjuncts(token: Token) -> list[Token]:
    found = [token]
    for one in found:
        found += [other for other in one.labelled("conj") if not is_predicate(other)]
    return found


def prepositional_roles(analysis: Analysis, head: Token) -> list[Role]:
    roles = []
    waiting = head.labelled("prep", "agent", "dative")
    for word in waiting:
        if word.dep == "dative" and word.pos != "ADP":
            continue
        waiting += word.labelled("prep", "conj")
        name = "subject" if word.dep == "agent" else word.lower
        for inner in word.labelled("pobj", "pcomp"):
            if inner.pos == "ADP":
                waiting.append(inner)
            else:
                roles.append(Role(name, _resolved(analysis, inner)))
    return roles


def _roles(analysis: Analysis, verb: Token) -> list[Role]:
    roles = [
        Role(_ROLES[child.dep], _resolved(analysis, child))
        for child in verb.labelled(*_ROLES)
        if child.pos != "ADP" and not child.tag.startswith("WRB")
        if not (child.dep == "advmod" and child.is_negation)
    ]
    roles += prepositional_roles(analysis, verb)
    if verb.labelled("expl"):
        roles = [Role("subject", r.head) if r.name == "attribute" else r for r in roles]
    elif not verb.labelled("nsubj", "nsubjpass", "csubj"):
        is_passive = verb.tag == "VBN" and not _is_perfect(verb)
        if understood := _understood_subject(analysis, verb):
            roles.insert(0, Role("object" if is_passive else "subject", understood))
    elif verb.dep == "relcl" and verb.parent not in (role.head for role in roles):
        is_place = any(child.tag == "WRB" for child in verb.children)
        if is_place or "object" not in (role.name for role in roles):
            roles.append(Role("in" if is_place else "object", verb.parent))
    return roles


def _is_perfect(verb: Token) -> bool:
    helpers = verb.labelled("aux", "auxpass")
    if not helpers and verb.dep == "conj":
        return not verb.labelled("agent") and not verb.parent.labelled("auxpass")
    return bool(helpers) and all(helper.dep == "aux" for helper in helpers)


def _understood_subject(analysis: Analysis, verb: Token) -> Token | None:
    if verb.dep in ("acl", "relcl", "amod"):
        return verb.parent
    for above in verb.ancestors():
        controllers = above.labelled("nsubj", "nsubjpass")
        if verb.dep == "xcomp" and above.at == verb.head:
            controllers += above.labelled("dobj")
        if controllers:
            return _resolved(analysis, controllers[-1])
        if above.dep in ("acl", "relcl"):
            return above.parent
    return None


def _resolved(analysis: Analysis, token: Token) -> Token:
    if token.pos == "PRON" or token.lower in RELATIVES:
        return antecedent(analysis, token) or token
    return token


def _distributed(whole: Proposition, roles: list[Role]) -> Iterator[Proposition]:
    choices = [[Role(name, one) for one in conjuncts(head)] for name, head in roles]
    is_choice = any(
        word.lower == "or"
        for options in choices
        for option in options[:-1]
        for word in option.head.labelled("cc")
    )
    if is_choice and not whole.negated:
        whole = replace(whole, modality=whole.modality or "or")
    combined = list(islice(product(*choices), _MOST_COMBINATIONS + 1))
    if len(combined) > _MOST_COMBINATIONS:
        combined = [tuple(option for options in choices for option in options)]
    for chosen in combined:
        yield replace(whole, roles=chosen)


def _nominalised(analysis: Analysis, noun: Token) -> Iterator[Proposition]:
    """Both "Bell's invention of it" and "Bell, its inventor" give the predicate invent."""
    derived = wordnet.english().derivations(noun.lemma, "n", 2)
    verbs = [word for word, pos in derived if pos == "v" and word[:3] == noun.lemma[:3]]
    if not verbs:
        return
    names = {"of": "object", "by": "subject"}
    roles = [
        Role(names.get(name, name), head) for name, head in prepositional_roles(analysis, noun)
    ]
    is_doer = noun.lemma.endswith(("er", "or")) and noun.lemma not in verbs
    for child in noun.labelled("poss", "compound"):
        name = "subject" if child.dep == "poss" and not is_doer else "object"
        roles.append(Role(name, _resolved(analysis, child)))
    if roles:
        roles += [Role("subject", noun)] * is_doer
        for verb in verbs[:2]:
            whole = Proposition(verb, noun, (), "nominalisation", is_negated(analysis, noun))
            yield from _distributed(whole, roles)
