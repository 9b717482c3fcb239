"""When words of two sentences may mean the same: "ignite" and "combust" share a synset."""

from functools import cache

from entailgraph.knowledge.wordnet import HYPERNYM, english
from entailgraph.reading.packed import Lexeme

_SENSES = 8
_STEP_UP = 0.7
# These verbs share a sense with so many others that it tells nothing.
_LIGHT = frozenset("have do go come get make take give put".split())


def entry(word: Lexeme) -> str:
    """The word's WordNet entry: "spark plug" has its own, and "rubber roller" is a roller."""
    last_two = " ".join(word.name.split()[-2:])
    return last_two if word.pos in "nv" and english().senses(last_two, word.pos) else word.lemma


def key(word: Lexeme) -> str:
    """The name under which a word is indexed."""
    return f"{word.pos}:{entry(word)}"


@cache
def concepts(word_key: str) -> dict[str, float]:
    """The word's head, its synsets and (marked ^) those just above, each with its fit."""
    pos, _, lemma = word_key.partition(":")
    found = {f"{pos}:{lemma.rpartition(' ')[2]}": 1.0 if " " not in lemma else _STEP_UP}
    senses = [] if pos == "v" and lemma in _LIGHT else english().senses(lemma, pos, _SENSES)
    for rank, sense in enumerate(senses):
        found[str(sense.number)] = fit = 1 / (1 + 0.15 * rank)
        for above in english().related(sense, HYPERNYM):
            found.setdefault(f"^{above.number}", fit * _STEP_UP)
    return found


def counterparts(word_key: str) -> dict[str, float]:
    """The `concepts` by which another word shares a type with this one. Sisters do not."""
    found: dict[str, float] = {}
    for concept, fit in concepts(word_key).items():
        for other in [concept[1:]] if concept[0] == "^" else [concept, f"^{concept}"]:
            found[other] = max(fit, found.get(other, 0.0))
    return found
