"""Ways of saying that two phrases name one thing, which parsers label as something else."""

from collections.abc import Iterator

from entailgraph.language.analysis import NOUNS, Analysis, Token
from entailgraph.language.propositions import conjuncts
from entailgraph.language.scope import is_negated, suspender

_BREAKS = (",", "-", "--", "–", "—", "(", ":")
_OPENERS = ("a", "an", "the", "one")
_DEFINITE = ("the", "this", "that", "these")
_INSIDE = ("compound", "amod", "nmod", "nummod", "det", "poss", "case", "advmod")
_NAMING = frozenset("name call appoint elect become remain dub title know".split())


def loose_equivalents(analysis: Analysis) -> Iterator[tuple[Token, Token, str]]:
    yield from _mentioned_again(analysis)
    for word in analysis.tokens:
        head = word.parent
        if word.pos == "PROPN" and word.dep not in _INSIDE:
            for noun in (*_described_after(analysis, word), *_described_before(word)):
                yield word, noun, "apposition"
        if word.dep == "appos" and head.tag == "NNP" and word.pos == "NOUN":
            others = (other for other in conjuncts(word)[1:] if other.tag == "NN")
            yield from ((head, other, "apposition") for other in others)
        if word.dep == "pobj" and head.lower == "of" and head.parent.lower == "one":
            yield head.parent, word, "member"
        if word.dep in ("oprd", "attr") and head.lemma in _NAMING and _is_asserted(analysis, head):
            named = head.labelled("dobj", "nsubjpass") or head.labelled("nsubj")
            named = named or [head.parent] * (head.dep == "acl")
            yield from ((other, word, "naming") for other in named[:1])


def _mentioned_again(analysis: Analysis) -> Iterator[tuple[Token, Token, str]]:
    """As in "I bought a red kettle. The kettle leaks", but not "The old kettle leaks"."""
    latest: dict[tuple[str, str], Token] = {}
    for noun in (word for word in analysis.words if word.pos == "NOUN" and word.dep != "compound"):
        earlier, latest[noun.lemma, noun.tag] = latest.get((noun.lemma, noun.tag)), noun
        if earlier and any(word.lower in _DEFINITE for word in noun.labelled("det")):
            added = {word.lemma for word in noun.labelled("amod", "compound", "nummod", "prep")}
            if added <= {word.lemma for word in earlier.children}:
                yield earlier, noun, "mention"


def _is_asserted(analysis: Analysis, verb: Token) -> bool:
    return not is_negated(analysis, verb) and not suspender(analysis, verb)


def _described_after(analysis: Analysis, name: Token) -> list[Token]:
    """As in "Jo Smith, the baker,"."""
    rest = analysis.tokens[name.at + 1 : name.at + 4]
    if len(rest) < 3 or rest[0].text not in _BREAKS or rest[1].lower not in _OPENERS:
        return []
    noun = rest[1].parent if rest[1].dep == "det" else rest[1]
    is_new_clause = noun.dep.startswith("nsubj") and not name.dep.startswith("nsubj")
    is_listed = noun.dep == "conj" and noun.labelled("cc")
    return [] if is_new_clause or is_listed or noun.pos == "PROPN" else [noun]


def _described_before(name: Token) -> list[Token]:
    """As in "the best baker in town, Jo Smith,", which parsers hang from the town."""
    if name.dep not in ("appos", "conj") or name.labelled("conj", "cc"):
        return []
    above = name.parent
    if above.dep != "pobj" or above.labelled("cc"):
        return []
    noun = above.parent.parent
    return [noun] if noun.tag == "NN" and above.pos in NOUNS else []
