"""The log-odds that each fragment makes a statement's point, by its meaning and its words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from entailgraph.language.fragment import SIDES
from entailgraph.language.stemming import stems
from entailgraph.models.meanings import Meanings
from entailgraph.runtime.arrays import Floats
from entailgraph.themes.corpus import Corpus

NEVER = -20.0
SURE = 6.0
ANY_SIDE = "subject"


@dataclass(frozen=True)
class Weights:
    """In log-odds. `benchmarks/themes.py --choose` compares other values on the coded sets."""

    shared_words: float = 3.5
    rivalry: float = 0.5
    first_look: float = 0.5
    telling_word: float = 5.0
    side: float = 1.7
    bias: float = -2.0
    reading: float = 0.6
    leeway: float = 0.7


WEIGHTS = Weights()

# A word's record is shrunk as if it had this many more uses.
_USES = 3.0
# With this many likely members, the file's own words have half their say.
_ENOUGH = 10.0


def on_point(corpus: Corpus, texts: Sequence[str], meanings: Meanings) -> Floats:
    """Fragments by statements, whatever the sides. No column depends on another.

    A first look goes by the encoder and the statement's words. It shows which words go with the
    statement in this file, and a fragment then gains by its most telling word.
    """
    first = corpus.meanings.against(meanings) + WEIGHTS.shared_words * shared_words(corpus, texts)
    first -= WEIGHTS.rivalry * corpus.rivalry[:, None]
    chances = expit(first)
    words, uses = corpus.words, corpus.words.sum(0)[:, None] + _USES
    own_say = _USES * _ENOUGH / (_ENOUGH + (chances * (first > 0)).sum(0))
    records, own, telling = words.T @ chances / uses, chances * own_say, np.zeros_like(first)
    # Longest first, so that the fragments with a word at each place are one slice.
    order = np.argsort(-np.diff(words.indptr), kind="stable")
    starts, ends, own = words.indptr[order], words.indptr[order + 1], own[order]
    for place in range(ends[0] - starts[0]):
        size = np.count_nonzero(starts + place < ends)
        word = words.indices[starts[:size] + place]
        np.maximum(telling[:size], records[word] + own[:size] / uses[word], out=telling[:size])
    telling[order] = telling.copy()
    odds = WEIGHTS.first_look * first + WEIGHTS.telling_word * telling + WEIGHTS.bias
    return odds.astype(np.float32)


def on_side(corpus: Corpus, kinds: Sequence[str]) -> Floats:
    """What the sides add to `on_point`. Praise never counts for a complaint, nor the reverse."""
    added = WEIGHTS.side * np.log(corpus.chances + 0.01)
    for column in range(2):
        added[corpus.sides == 1 - column, column] = NEVER
    added[corpus.sides != 2, 2] = NEVER
    added = np.hstack([added, np.zeros((len(corpus), 1), np.float32)])
    return added[:, [(*SIDES, ANY_SIDE).index(kind) for kind in kinds]]


def shared_words(corpus: Corpus, texts: Sequence[str]) -> Floats:
    """The share of each statement's words that each fragment has, weighed by their rarity."""
    from sklearn.feature_extraction.text import TfidfTransformer

    rarity = TfidfTransformer().fit(corpus.words).idf_ ** 2
    weights = np.zeros((len(rarity), len(texts)), np.float32)
    for column, text in enumerate(texts):
        own = stems(text, corpus.language)
        known = [corpus.vocabulary[word] for word in own if word in corpus.vocabulary]
        unknown = (len(own) - len(known)) * rarity.max()
        weights[known, column] = rarity[known] / (rarity[known].sum() + unknown)
    shares: Floats = corpus.words @ weights
    return shares
