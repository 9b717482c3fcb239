"""Lexical rules from a wordnet, from spelling, and from embeddings."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from entailgraph.knowledge import wordnet
from entailgraph.knowledge.rules import Rule, Source, Term
from entailgraph.knowledge.wordnet import WordNet
from entailgraph.models import pipelines
from entailgraph.models.catalog import ENCODER

_SENSES = 5
_PER_RARER_SENSE = 0.88
_PER_STEP_UP = 0.95
_NEGATIVE_PREFIXES = {
    "en": ("un", "non", "non-", "dis", "in", "im", "il", "ir"),
    "de": ("un", "nicht", "in", "il", "ir"),
    "it": ("in", "im", "il", "ir", "dis", "s"),
}


class WordNetRules(Source):
    """Synonyms, hypernyms, antonyms and derivations. Rarer senses give less likely rules."""

    def __init__(self, net: WordNet | None = None, language: str = "en", version: str = "") -> None:
        self._net, self._language, self._version = net, language, version

    @property
    def identity(self) -> str:
        return f"wordnet {self._language} {self._version or wordnet.HEADER}"

    def rule(self, left: Term, right: Term) -> Rule | None:
        if not left.language == right.language == self._language:
            return None
        net = self._net or wordnet.english()
        found = _reach(net, left.lemma, left.pos).get(right.lemma)
        # "Italian" points to "Italy", and nothing points back.
        if not found and right.pos == "ADJ" and left.pos in ("NOUN", "PROPN"):
            back = _reach(net, right.lemma, right.pos).get(left.lemma)
            found = back if back and back[0] == "derivation" else None
        return Rule(left.lemma, right.lemma, *found, "wordnet") if found else None

    def has_phrase(self, phrase: str, language: str) -> bool:
        net = self._net or wordnet.english()
        return language == self._language and bool(net.senses(phrase))


@lru_cache(maxsize=20_000)
def _reach(net: WordNet, lemma: str, pos: str) -> dict[str, tuple[str, float]]:
    found: dict[str, tuple[str, float]] = {}
    senses = net.senses(lemma, pos, _SENSES) or net.senses(lemma, None, 2)
    for rank, sense in enumerate(senses):
        for word, relation, probability in _neighbourhood(net, lemma, sense):
            probability = round(probability * _PER_RARER_SENSE**rank, 3)
            if probability > found.get(word, ("", 0.0))[1]:
                found[word] = relation, probability
    return found


def _neighbourhood(
    net: WordNet, lemma: str, sense: wordnet.Sense
) -> Iterator[tuple[str, str, float]]:
    yield from ((word, "synonym", 0.95) for word in sense.lemmas)
    yield from ((word, "antonym", 0.96) for word, _ in net.linked(lemma, sense, wordnet.ANTONYM))
    for word, derived in net.linked(lemma, sense, wordnet.DERIVATION):
        yield word, "derivation", 0.9
        yield from ((other, "derivation", 0.7) for other in derived.lemmas)
    for above, steps in net.ancestors(sense).items():
        yield from ((word, "hypernym", 0.9 * _PER_STEP_UP**steps) for word in above.lemmas)
    for whole in net.ancestors(sense, wordnet.PART_OF):
        yield from ((word, "part", 0.6) for word in whole.lemmas)
    for implied in net.related(sense, wordnet.ENTAILS):
        yield from ((word, "entailment", 0.8) for word in implied.lemmas)
    similar = net.related(sense, wordnet.SIMILAR)
    for near in similar:
        yield from ((word, "similar", 0.7) for word in near.lemmas)
    # "Filthy" has no antonym of its own, but shares that of "dirty", its cluster's head.
    for near in (sense, *similar) if len(similar) == 1 else (sense,):
        for opposite in net.related(near, wordnet.ANTONYM):
            yield from ((word, "antonym", 0.75) for word in opposite.lemmas)


class SpellingRules(Source):
    """Variant spellings and inflections, German compounds, and negative prefixes."""

    def rule(self, left: Term, right: Term) -> Rule | None:
        first, second = left.lemma, right.lemma
        if len(first) < 4 or len(second) < 4 or not (first + second).replace("-", "").isalpha():
            return None
        shorter, longer = sorted((first, second), key=len)
        is_prefixed = longer.removesuffix(shorter) in _NEGATIVE_PREFIXES[left.language]
        if is_prefixed and longer.endswith(shorter):
            is_quality = {left.pos, right.pos} <= {"ADJ", "ADV"} and len(shorter) > 4
            return Rule(first, second, "antonym", 0.7, "spelling") if is_quality else None
        if left.language == "de" and len(first) > len(second) + 2 and second in first:
            return Rule(
                first, second, "compound", 0.85 if first.endswith(second) else 0.6, "spelling"
            )
        if first[:2] == second[:2] and len(shorter) > 4:
            likeness = Indel.normalized_similarity(first, second)
            if likeness >= 0.8:
                return Rule(first, second, "spelling", round(0.85 * likeness, 3), "spelling")
        return None


class NeighbourRules(Source):
    """Words with similar vectors: the parser's, or across languages the sentence encoder's."""

    def rule(self, left: Term, right: Term) -> Rule | None:
        classes = {left.pos, right.pos}
        if left.language != right.language:
            likeness = float(_encoded(left.lemma) @ _encoded(right.lemma))
            probability = min(0.9, (likeness - 0.6) * 3)
        elif classes & {"PROPN", "NUM"}:  # Names and numbers resemble all others of their kind.
            return None
        else:
            likeness = float(
                _vector(left.lemma, left.language) @ _vector(right.lemma, left.language)
            )
            probability = min(0.35, (likeness - 0.4) * 1.5)
        if probability < 0.2:
            return None
        return Rule(left.lemma, right.lemma, "neighbour", round(probability, 2), "embedding")


@lru_cache(maxsize=50_000)
def _vector(lemma: str, language: str) -> NDArray[np.float32]:
    vocabulary = pipelines.load(language).vocab
    known = next((form for form in (lemma, lemma.title()) if vocabulary.has_vector(form)), lemma)
    vector = np.asarray(vocabulary.get_vector(known), dtype=np.float32)
    return vector / np.float32(np.linalg.norm(vector) or 1)


@lru_cache(maxsize=50_000)
def _encoded(lemma: str) -> NDArray[np.float32]:
    """Not through an executor, which would open a progress bar for every word."""
    import torch

    from entailgraph.models.encoder import load_encoder

    with torch.no_grad():
        return load_encoder(ENCODER.name, None).forward([lemma])[0][0].numpy()
