"""Groups interactions by their general subject."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from entailgraph import neighbours
from entailgraph.graph.model import Topic
from entailgraph.language.fragment import Fragment
from entailgraph.models.meanings import meanings_of
from entailgraph.models.profiles import Floats, Indices
from entailgraph.models.similarity import encoder_for, sentence_vectors
from entailgraph.neighbours import unit
from entailgraph.themes.subjects import subject_names
from entailgraph.themes.voices import Voices
from entailgraph.workshop import Workshop

_MOST_TOPICS = 30
_WHOLE_UP_TO = 400
_DIMENSIONS = 40
# Under this many interactions, statistics of the file itself are mostly noise.
_ENOUGH = 300


def find_topics(
    texts: Mapping[str, str],
    points: Mapping[str, Sequence[Fragment]],
    given: Mapping[str, str],
    count: int | None,
    voices: Voices,
    workshop: Workshop,
) -> list[Topic]:
    """The `given` topics, or else `count` found ones, largest first."""
    # By text, so that neither the rows' order nor their ids sway the topics.
    ids = sorted(points, key=lambda key: (texts[key], key))
    spellings = {name.casefold(): name for name in sorted(given.values(), reverse=True)}
    names = [spellings.get(given.get(key, "").casefold(), "(no topic)") for key in ids]
    if not given:
        vectors = _vectors([texts[key] for key in ids], [points[key] for key in ids], workshop)
        names = [f"{one:06}" for one in _cluster(vectors, count or _usual_count(len(ids)))]
    members = defaultdict(list)
    for key, name in zip(ids, names, strict=True):
        members[name].append(key)
    labels = sorted(members, key=lambda name: (-len(members[name]), name))
    groups = [tuple(sorted(members[name])) for name in labels]
    if not given:
        topic_of = {key: at for at, group in enumerate(groups) for key in group}
        numbers = np.array([topic_of[mention.interaction] for mention in voices.mentions])
        labels = subject_names([numbers == at for at in range(len(groups))], voices)
    return [Topic(f"t{at}", *pair) for at, pair in enumerate(zip(labels, groups, strict=True), 1)]


def _vectors(
    texts: Sequence[str], said: Sequence[Sequence[Fragment]], workshop: Workshop
) -> Floats:
    gists = [_gist(text, some) for text, some in zip(texts, said, strict=True)]
    subjects = sentence_vectors(gists, encoder_for(None, [s[0].language for s in said]), workshop)
    points = meanings_of([one.text for some in said for one in some], workshop).vectors
    problems = unit(np.add.reduceat(points, np.cumsum([0, *map(len, said[:-1])])))
    terms = [[term for one in some for term in one.statements[0].terms] for some in said]
    return _joined(subjects, problems, terms)


def _usual_count(interactions: int) -> int:
    return max(1, min(_MOST_TOPICS, round(math.sqrt(interactions / 2))))


def _gist(text: str, fragments: Sequence[Fragment]) -> str:
    """What shows an interaction's subject: all of a short one, and the points of a long one."""
    if len(text) > _WHOLE_UP_TO:
        return ". ".join(fragment.text for fragment in fragments)
    return re.sub(r"(?<!\w)@\w+|https?://\S+", "", text).replace("&amp;", "&")


def _joined(subjects: Floats, problems: Floats, terms: Sequence[Sequence[str]]) -> Floats:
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


def _cluster(vectors: Floats, count: int) -> Indices:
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
