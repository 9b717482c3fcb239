"""The nouns that a third-person pronoun may stand for."""

from entailgraph.language.analysis import NOUNS, Analysis, Token
from entailgraph.language.reference import antecedent
from entailgraph.reading.word_types import TYPES

_PERSONAL = frozenset("he him his himself she her hers herself".split())
_PLURAL = frozenset("they them their theirs themselves".split())
_NEUTER = frozenset("it its itself".split())

_MOST_CANDIDATES = 4
_BY_ROLE = {"nsubj": 1.0, "nsubjpass": 1.0, "dobj": 0.8, "attr": 0.6, "poss": 0.5}
_OTHER_ROLE = 0.4
_FAVOURITE = 1.5
_FADING = 0.97


def candidates(analysis: Analysis, pronoun: Token) -> dict[Token, float]:
    """The most salient nouns before the pronoun that agree with it in number, with weights."""
    favourite = antecedent(analysis, pronoun)
    weights = {
        noun: _BY_ROLE.get(noun.dep, _OTHER_ROLE)
        * (_FAVOURITE if noun == favourite else 1.0)
        * _FADING ** (pronoun.at - noun.at)
        for noun in analysis.tokens[: pronoun.at]
        if is_referent(noun) and not _is_co_argument(analysis, noun, pronoun)
        if agrees(noun, pronoun) or (pronoun.lower in _PLURAL and analysis.children(noun, "conj"))
    }
    best = sorted(weights, key=lambda noun: -weights[noun])[:_MOST_CANDIDATES]
    return {noun: weights[noun] for noun in best}


def is_pronoun(word: Token) -> bool:
    return word.pos in ("PRON", "DET") and word.lower in _PERSONAL | _PLURAL | _NEUTER


def is_referent(word: Token) -> bool:
    return word.pos in NOUNS and word.dep not in ("compound", "nmod", "npadvmod")


def agrees(noun: Token, pronoun: Token) -> bool:
    return noun.tag.endswith("S") == (pronoun.lower in _PLURAL)


def fitting_types(pronoun: Token) -> frozenset[str]:
    if pronoun.lower in _PERSONAL:
        return frozenset(("person", "animal"))
    return TYPES - {"time"} - ({"person"} if pronoun.lower in _NEUTER else set())


def _is_co_argument(analysis: Analysis, noun: Token, pronoun: Token) -> bool:
    """In "the crane lifts it" and "the crane swings above it", it is not the crane."""
    if pronoun.dep not in ("dobj", "dative", "pobj") or "sel" in pronoun.lower:
        return False
    verb = analysis.head(pronoun).head if pronoun.dep == "pobj" else pronoun.head
    return noun.head == verb
