"""Groups interactions by their general subject."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from entailgraph import neighbours
from entailgraph.language.fragment import Fragment
from entailgraph.models.profiles import Floats, Indices
from entailgraph.wording import stem

_MOST_TOPICS = 30
_KEY_WORDS = 3
_WHOLE_UP_TO = 400
_DIMENSIONS = 40
# Under this many interactions, statistics of the file itself are mostly noise.
_ENOUGH = 300
_PULL, _NEUTRAL = 6.0, 0.8


@dataclass(frozen=True)
class Subjects:
    """A unit vector for the subject of each interaction, or of those that make each statement."""

    vectors: Floats
    typical: float
    """A topic's usual cohesion. Cosines mean something only beside it."""

    @classmethod
    def of(cls, vectors: Floats, topics: Indices) -> "Subjects":
        typical = median(cohesion(vectors[topics == topic]) for topic in set(topics.tolist()))
        return cls(vectors, max(typical, 1e-6))

    def focus(self, vectors: Floats) -> float:
        """How far these are on one subject: 1 for as far as a topic is."""
        return cohesion(vectors) / self.typical

    def pull(self, cosines: Floats) -> Floats:
        """The log-odds that a statement gains or loses by its cosine with a subject's centre."""
        return _PULL * (cosines - _NEUTRAL * math.sqrt(self.typical))


def usual_topic_count(interactions: int) -> int:
    return max(1, min(_MOST_TOPICS, round(math.sqrt(interactions / 2))))


def gist(text: str, fragments: Sequence[Fragment]) -> str:
    """What shows an interaction's subject: all of a short one, and the points of a long one."""
    if len(text) > _WHOLE_UP_TO:
        return ". ".join(fragment.text for fragment in fragments)
    return re.sub(r"(?<!\w)@\w+|https?://\S+", "", text).replace("&amp;", "&")


def subject_vectors(subjects: Floats, problems: Floats, terms: Sequence[Sequence[str]]) -> Floats:
    """Unit vectors from three views of each interaction: what it is about, what it finds wrong,
    and its words. What all the file's interactions share is taken out."""
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer

    if len(subjects) < _ENOUGH or len({term for some in terms for term in some}) < 100:
        views = np.hstack([subjects, 0.6 * problems])
        return unit(views - views.mean(0) * len(views) / (len(views) + 30))
    weighted = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(terms)
    words = unit(TruncatedSVD(60, random_state=0).fit_transform(weighted).astype(np.float32))
    weighed = ((1.0, subjects), (0.6, problems), (0.5, words))
    views = np.hstack([weight * unit(view - view.mean(0)) for weight, view in weighed])
    return unit(TruncatedSVD(_DIMENSIONS, random_state=0).fit_transform(views))


def cluster(vectors: Floats, count: int) -> Indices:
    """A topic number for each unit vector."""
    from sklearn.cluster import KMeans

    if len(vectors) >= 5 * _ENOUGH:
        # Averaging over neighbours draws each subject together.
        vectors = unit(vectors[neighbours.nearest(vectors, 15)].sum(1))
    distinct, copies, weights = np.unique(vectors, axis=0, return_inverse=True, return_counts=True)
    if len(distinct) <= count:
        return copies.ravel()
    model = KMeans(count, n_init=8, random_state=0).fit(distinct, sample_weight=weights)
    return np.asarray(model.labels_, dtype=np.intp)[copies.ravel()]


def content_words(fragments: Sequence[Fragment]) -> set[str]:
    return {
        word
        for fragment in fragments
        for word in re.findall(r"[^\W\d_]{3,}", fragment.text.lower())
        if stem(word) in fragment.statements[0].terms
    }


def key_words(inside: Counter[str], everywhere: Counter[str]) -> str:
    """A name from the words that are both common in a topic and particular to it."""
    chosen: dict[str, str] = {}
    for word in sorted(
        inside, key=lambda word: (-(inside[word] ** 2) / (everywhere[word] + 20), word)
    ):
        chosen.setdefault(stem(word)[:4], word)
        if len(chosen) == _KEY_WORDS:
            break
    return ", ".join(chosen.values()).capitalize()


def cohesion(vectors: Floats) -> float:
    """The mean cosine between different members: 1 for one subject, near 0 for all sorts."""
    if len(vectors) < 2:
        return 1.0
    total = vectors.sum(0)
    return max(0.0, float(total @ total - len(vectors)) / (len(vectors) * (len(vectors) - 1)))


def unit(vectors: Floats) -> Floats:
    normalised: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return normalised
