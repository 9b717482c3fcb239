"""Which words of an English text stand for the same thing."""

import math
from collections.abc import Iterator

from entailgraph.knowledge.wordnet import english
from entailgraph.language.analysis import NOUNS, Analysis, Token
from entailgraph.language.tables.table import words

PERSONAL = words("he him his himself she her hers herself")
NEUTER = words("it its itself")
RELATIVES = words("who whom whose which that")
_PLURAL = words("they them their theirs themselves")
_PRONOUNS = PERSONAL | NEUTER | _PLURAL

_BY_ROLE = {"nsubj": 10, "nsubjpass": 10, "dobj": -8, "poss": -10}
_OTHER_ROLE = -20
# A noun that leads another by this much salience is e times as likely.
_SPREAD = 25


def antecedent(analysis: Analysis, pronoun: Token) -> Token | None:
    """The noun that a relative or third-person pronoun most likely stands for."""
    if pronoun.lower in RELATIVES and pronoun.tag.startswith("W"):
        return next((up.parent for up in pronoun.ancestors() if up.dep == "relcl"), None)
    nouns = candidates(analysis, pronoun) if pronoun.lower in _PRONOUNS else {}
    # Only with more text to go by is "he" taken for a noun that mostly names a thing.
    return next((n for n in nouns if not (pronoun.lower in PERSONAL and _is_thing(n))), None)


def candidates(analysis: Analysis, pronoun: Token) -> dict[Token, float]:
    """The nouns that a third-person pronoun may stand for, with weights, the likeliest first."""
    weights = {
        noun: math.exp(_salience(noun, pronoun) / _SPREAD)
        for noun in analysis.tokens[max(0, pronoun.at - 80) : pronoun.at]
        if is_referent(noun) and not _shares_verb(analysis, noun, pronoun)
        if agrees(noun, pronoun) or (pronoun.lower in _PLURAL and noun.labelled("conj"))
    }
    return dict(sorted(weights.items(), key=lambda one: -one[1]))


def equivalents(analysis: Analysis) -> Iterator[tuple[Token, Token, str]]:
    """Pairs of words that name one thing, each with the construction that says so."""
    first_mentions: dict[str, Token] = {}
    for token in analysis.tokens:
        if token.dep == "appos" and token.pos != "NUM":
            is_bracketed = any(t.text == "(" for t in analysis.tokens[token.head : token.at])
            yield token.parent, token, "parenthetical" if is_bracketed else "apposition"
        elif token.pos in ("PRON", "DET") and (noun := antecedent(analysis, token)):
            yield noun, token, "pronoun"
        if token.pos == "PROPN" and token.dep != "compound":
            first = first_mentions.setdefault(token.lemma, token)
            if first != token and _name(token) <= _name(first):
                yield first, token, "name"


def is_pronoun(word: Token) -> bool:
    return word.pos in ("PRON", "DET") and word.lower in _PRONOUNS


def is_referent(word: Token) -> bool:
    return word.pos in NOUNS and word.dep not in ("compound", "nmod", "npadvmod")


def agrees(noun: Token, pronoun: Token) -> bool:
    return noun.tag.endswith("S") == (pronoun.lower in _PLURAL)


def _shares_verb(analysis: Analysis, noun: Token, pronoun: Token) -> bool:
    """In "Tom saw him" and "Tom came, and he saw him", that is not Tom. Nor is it the crane in
    "the crane swings above it"."""
    if "sel" in pronoun.lower or (pronoun.role != "object" and pronoun.dep != "pobj"):
        return False
    if pronoun.dep == "pobj":
        return noun.head == pronoun.parent.head
    subjects = (one for one in pronoun.parent.labelled("nsubj") if one.at < pronoun.at)
    return noun.head == pronoun.head or any(antecedent(analysis, one) == noun for one in subjects)


def _is_thing(noun: Token) -> bool:
    return noun.pos == "NOUN" and "person" not in english().hypernyms(noun.lemma, "n", 1)


def _name(token: Token) -> set[str]:
    parts = {part.lemma.rstrip(".") for part in token.labelled("compound")}
    return parts - {"mr", "mrs", "ms", "dr"}


def _salience(noun: Token, pronoun: Token) -> float:
    is_named_person = noun.pos == "PROPN" and pronoun.lower in PERSONAL
    return _BY_ROLE.get(noun.dep, _OTHER_ROLE) + 8 * is_named_person - (pronoun.at - noun.at) / 2
