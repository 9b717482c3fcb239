"""Groups interactions by their general subject."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from entailgraph.graph.model import Topic
from entailgraph.models import neighbours
from entailgraph.models.similarity import encoder_for, sentence_vectors
from entailgraph.runtime.arrays import Floats, Indices
from entailgraph.runtime.executor import Executor, dealt
from entailgraph.themes.corpus import Corpus
from entailgraph.themes.subjects import subject_names

_MOST_TOPICS = 30
_WHOLE_UP_TO = 400
_DIMENSIONS = 40
# Under this many interactions, statistics of the file itself are mostly noise.
_ENOUGH = 300
_PLACED_AT_ONCE = 1000

_Views = tuple[Floats, Floats, list[list[str]]]
_Viewer = Callable[[Sequence[Sequence[str]]], Iterator[_Views]]


def find_topics(
    texts: Mapping[str, str],
    given: Mapping[str, str],
    count: int | None,
    earlier: Sequence[Topic],
    corpus: Corpus,
    executor: Executor,
) -> list[Topic]:
    """The `given` topics, or else `count` found ones, largest first. The `earlier` ones stay if
    they can. A large file's are found in a sample."""
    # By text, so that neither the rows' order nor their ids sway the topics.
    ids = sorted(texts, key=lambda key: (texts[key], key))
    views, members = partial(_views, texts, corpus, executor), defaultdict(list)
    held = {key for topic in earlier for key in topic.interactions}
    if given:
        spellings = {name.casefold(): name for name in sorted(given.values(), reverse=True)}
        for key in sorted(ids):
            members[spellings.get(given.get(key, "").casefold(), "(no topic)")].append(key)
    elif held and held <= texts.keys() and count in (None, len(earlier)):
        members.update({topic.label: list(topic.interactions) for topic in earlier})
        _add_to_nearest(list(members.values()), ids, views)
    else:
        sample = dealt(ids)[0]
        count = count or max(1, min(_MOST_TOPICS, round(math.sqrt(len(ids) / 2))))
        numbers = _k_means(_joined(*next(views([sample]))), count)
        groups = [list(compress(sample, numbers == one)) for one in np.unique(numbers)]
        _add_to_nearest(groups, ids, views)
        groups.sort(key=len, reverse=True)
        names = subject_names([corpus.made_in(set(group)) for group in groups], corpus)
        members.update(zip(names, groups, strict=True))
    order = sorted(sorted(members) if given else members, key=lambda name: -len(members[name]))
    return [Topic(f"t{at}", name, tuple(sorted(members[name]))) for at, name in enumerate(order, 1)]


def _add_to_nearest(groups: Sequence[list[str]], ids: Sequence[str], views: _Viewer) -> None:
    """Put each interaction that is in no group into that of most of its nearest neighbours."""
    group_of = {key: at for at, group in enumerate(groups) for key in group}
    if parts := dealt([key for key in ids if key not in group_of], _PLACED_AT_ONCE):
        sample = dealt(sorted(group_of))[0]
        vectors = (np.hstack([one, 0.6 * other]) for one, other, _ in views([sample, *parts]))
        known, votes = next(vectors), np.eye(len(groups))[[group_of[key] for key in sample]]
        known = normalize(known - (usual := known.mean(0)))
        for part, some in zip(parts, vectors, strict=True):
            nearest = neighbours.highest((some - usual) @ known.T, 15)
            for key, at in zip(part, votes[nearest].sum(1).argmax(1), strict=True):
                groups[at].append(key)


def _views(
    texts: Mapping[str, str], corpus: Corpus, executor: Executor, parts: Sequence[Sequence[str]]
) -> Iterator[_Views]:
    """For each part of the ids, the three views that `_joined` takes."""
    fragments, points = corpus.fragments, defaultdict(list)
    for at, mention in enumerate(corpus.mentions):
        if fragments[at].is_point:
            points[mention.interaction].append(at)
    encoder = encoder_for(None, [fragments[rows[0]].language for rows in points.values()])
    for ids in parts:
        said = [points[key] for key in ids]
        gists = [_gist(texts[key], [fragments[at].text for at in points[key]]) for key in ids]
        subjects = sentence_vectors(gists, encoder, executor)
        vectors = corpus.meanings[np.concatenate(said)].vectors
        problems = normalize(np.add.reduceat(vectors, np.cumsum([0, *map(len, said[:-1])])))
        yield subjects, problems, [[t for at in rows for t in fragments[at].terms] for rows in said]


def _gist(text: str, points: Sequence[str]) -> str:
    """What shows an interaction's subject: all of a short one, and the points of a long one."""
    if len(text) > _WHOLE_UP_TO:
        return ". ".join(points)
    return re.sub(r"(?<!\w)@\w+|https?://\S+", "", text).replace("&amp;", "&")


def _joined(subjects: Floats, problems: Floats, terms: Sequence[Sequence[str]]) -> Floats:
    """Unit vectors from three views of each interaction: what it is about, what it finds wrong,
    and its words. What all the file's interactions share is taken out."""
    if len(subjects) < _ENOUGH or len({term for some in terms for term in some}) < 100:
        views = np.hstack([subjects, 0.6 * problems])
        return np.asarray(normalize(views - views.mean(0) * len(views) / (len(views) + 30)))
    weighted = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(terms)
    words = normalize(TruncatedSVD(60, random_state=0).fit_transform(weighted).astype(np.float32))
    weighed = ((1.0, subjects), (0.6, problems), (0.5, words))
    views = np.hstack([weight * normalize(view - view.mean(0)) for weight, view in weighed])
    return np.asarray(normalize(TruncatedSVD(_DIMENSIONS, random_state=0).fit_transform(views)))


def _k_means(vectors: Floats, count: int) -> Indices:
    """A topic number for each unit vector."""
    if len(vectors) >= 5 * _ENOUGH:
        # Averaging over neighbours draws each subject together.
        vectors = normalize(vectors[neighbours.nearest(vectors, 15)].sum(1))
    distinct, copies, weights = np.unique(vectors, axis=0, return_inverse=True, return_counts=True)
    if len(distinct) <= count:
        return copies.ravel()
    model = KMeans(count, n_init=8, random_state=0).fit(distinct, sample_weight=weights)
    return np.asarray(model.labels_, dtype=np.intp)[copies.ravel()]
