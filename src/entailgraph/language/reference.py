"""Which words of an English text stand for the same thing."""

from collections.abc import Iterator

from entailgraph.language.analysis import NOUNS, Analysis, Token

_PERSONAL = frozenset("he him his himself she her hers herself".split())
_PLURAL = frozenset("they them their theirs themselves".split())
_NEUTER = frozenset("it its itself".split())
RELATIVES = frozenset("who whom whose which that".split())


def antecedent(analysis: Analysis, pronoun: Token) -> Token | None:
    """The noun that a relative or third-person pronoun most likely stands for."""
    if pronoun.lower in RELATIVES and pronoun.tag.startswith("W"):
        clause = next((up for up in analysis.ancestors(pronoun) if up.dep == "relcl"), None)
        return analysis.head(clause) if clause else None
    if pronoun.lower not in _PERSONAL | _PLURAL | _NEUTER:
        return None
    nouns = [
        noun
        for noun in analysis.tokens[max(0, pronoun.at - 80) : pronoun.at]
        if noun.pos in NOUNS and noun.dep not in ("compound", "nmod", "npadvmod")
        if _agrees(analysis, noun, pronoun) and not _shares_verb(analysis, noun, pronoun)
    ]
    return max(nouns, key=lambda noun: _salience(noun, pronoun), default=None)


def equivalents(analysis: Analysis) -> Iterator[tuple[Token, Token, str]]:
    """Pairs of words that name one thing, each with the construction that says so."""
    first_mentions: dict[str, Token] = {}
    for token in analysis.tokens:
        head = analysis.head(token)
        if token.dep == "appos" and token.pos != "NUM":
            is_bracketed = any(t.text == "(" for t in analysis.tokens[head.at : token.at])
            yield head, token, "parenthetical" if is_bracketed else "apposition"
        elif token.pos in ("PRON", "DET") and (noun := antecedent(analysis, token)):
            yield noun, token, "pronoun"
        if token.pos == "PROPN" and token.dep != "compound":
            first = first_mentions.setdefault(token.lemma, token)
            if first != token and _name(analysis, token) <= _name(analysis, first):
                yield first, token, "name"


def _name(analysis: Analysis, token: Token) -> set[str]:
    parts = {part.lemma.rstrip(".") for part in analysis.children(token, "compound")}
    return parts - {"mr", "mrs", "ms", "dr"}


def _agrees(analysis: Analysis, noun: Token, pronoun: Token) -> bool:
    is_plural = noun.tag.endswith("S") or bool(analysis.children(noun, "conj"))
    if pronoun.lower in _PLURAL:
        return is_plural
    return not noun.tag.endswith("S") and (pronoun.lower in _NEUTER or not _is_thing(noun))


def _is_thing(noun: Token) -> bool:
    from entailgraph.knowledge.wordnet import english

    return noun.pos == "NOUN" and "person" not in english().hypernyms(noun.lemma, "n", 1)


def _shares_verb(analysis: Analysis, noun: Token, pronoun: Token) -> bool:
    """In "Tom saw him", he is not Tom."""
    is_object = pronoun.dep in ("dobj", "dative") and "sel" not in pronoun.lower
    if not is_object:
        return False
    subjects = analysis.children(analysis.head(pronoun), "nsubj")
    earlier = (one for one in subjects if one.at < pronoun.at)
    return noun.head == pronoun.head or any(antecedent(analysis, one) == noun for one in earlier)


def _salience(noun: Token, pronoun: Token) -> float:
    by_role = {"nsubj": 30, "nsubjpass": 30, "dobj": 12, "poss": 10}.get(noun.dep, 0)
    is_named_person = noun.pos == "PROPN" and pronoun.lower in _PERSONAL
    return by_role + 8 * is_named_person - (pronoun.at - noun.at) / 2
