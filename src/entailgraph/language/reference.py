"""Which words of an English text stand for the same thing."""

from collections.abc import Iterator

from entailgraph.knowledge.wordnet import english
from entailgraph.language.analysis import NOUNS, Analysis, Token
from entailgraph.language.tables.table import words

PERSONAL = words("he him his himself she her hers herself")
NEUTER = words("it its itself")
RELATIVES = words("who whom whose which that")
_PLURAL = words("they them their theirs themselves")
_PRONOUNS = PERSONAL | NEUTER | _PLURAL

_MOST_CANDIDATES = 4
_BY_ROLE = {"nsubj": 1.0, "nsubjpass": 1.0, "dobj": 0.8, "attr": 0.6, "poss": 0.5}
_OTHER_ROLE = 0.4
_FAVOURITE = 1.5
_FADING = 0.97


def antecedent(analysis: Analysis, pronoun: Token) -> Token | None:
    """The noun that a relative or third-person pronoun most likely stands for."""
    if pronoun.lower in RELATIVES and pronoun.tag.startswith("W"):
        return next((up.parent for up in pronoun.ancestors() if up.dep == "relcl"), None)
    if pronoun.lower not in _PRONOUNS:
        return None
    nouns = [
        noun
        for noun in _possible(analysis, pronoun)
        if pronoun.at - noun.at <= 80 and not _shares_verb(analysis, noun, pronoun)
        if not (pronoun.lower in PERSONAL and _is_thing(noun))
    ]
    return max(nouns, key=lambda noun: _salience(noun, pronoun), default=None)


def candidates(analysis: Analysis, pronoun: Token) -> dict[Token, float]:
    """The `antecedent` and its nearest rivals, with weights."""
    favourite = antecedent(analysis, pronoun)
    weights = {
        noun: _BY_ROLE.get(noun.dep, _OTHER_ROLE)
        * (_FAVOURITE if noun == favourite else 1.0)
        * _FADING ** (pronoun.at - noun.at)
        for noun in _possible(analysis, pronoun)
        # In "the crane swings above it", it is not the crane.
        if pronoun.dep != "pobj" or "sel" in pronoun.lower or noun.head != pronoun.parent.head
    }
    best = sorted(weights, key=lambda noun: -weights[noun])[:_MOST_CANDIDATES]
    return {noun: weights[noun] for noun in best}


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


def _possible(analysis: Analysis, pronoun: Token) -> list[Token]:
    """The earlier nouns of the right number. In "Tom saw him", he is not Tom."""
    return [
        noun
        for noun in analysis.tokens[: pronoun.at]
        if is_referent(noun) and not (_is_object(pronoun) and noun.head == pronoun.head)
        if agrees(noun, pronoun) or (pronoun.lower in _PLURAL and noun.labelled("conj"))
    ]


def _is_object(pronoun: Token) -> bool:
    return pronoun.role == "object" and "sel" not in pronoun.lower


def _shares_verb(analysis: Analysis, noun: Token, pronoun: Token) -> bool:
    """In "Tom came, and he saw him", Tom is taken by "he"."""
    subjects = pronoun.parent.labelled("nsubj") if _is_object(pronoun) else []
    return any(one.at < pronoun.at and antecedent(analysis, one) == noun for one in subjects)


def _is_thing(noun: Token) -> bool:
    return noun.pos == "NOUN" and "person" not in english().hypernyms(noun.lemma, "n", 1)


def _name(token: Token) -> set[str]:
    parts = {part.lemma.rstrip(".") for part in token.labelled("compound")}
    return parts - {"mr", "mrs", "ms", "dr"}


def _salience(noun: Token, pronoun: Token) -> float:
    by_role = {"nsubj": 30, "nsubjpass": 30, "dobj": 12, "poss": 10}.get(noun.dep, 0)
    is_named_person = noun.pos == "PROPN" and pronoun.lower in PERSONAL
    return by_role + 8 * is_named_person - (pronoun.at - noun.at) / 2
