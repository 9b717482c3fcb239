"""Groups interactions by their general subject."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain

import numpy as np

from entailgraph import neighbours
from entailgraph.graph.model import Topic
from entailgraph.models.profiles import Floats, Indices
from entailgraph.models.similarity import encoder_for, sentence_vectors
from entailgraph.themes.subjects import subject_names
from entailgraph.themes.voices import Voices
from entailgraph.workshop import Workshop, dealt

_MOST_TOPICS = 30
_WHOLE_UP_TO = 400
_DIMENSIONS = 40
# Under this many interactions, statistics of the file itself are mostly noise.
_ENOUGH = 300

_Views = tuple[Floats, Floats, list[list[str]]]
"""For each interaction: what it is about, what it finds wrong, and its words."""


def find_topics(
    texts: Mapping[str, str],
    given: Mapping[str, str],
    count: int | None,
    earlier: Sequence[Topic],
    voices: Voices,
    workshop: Workshop,
) -> list[Topic]:
    """The `given` topics, or else `count` found ones, largest first. The `earlier` ones stay if
    they can, and each added interaction joins the nearest."""
    held = {key for topic in earlier for key in topic.interactions}
    if held and not given and held <= texts.keys() and count in (None, len(earlier)):
        return _with_added(earlier, sorted(texts.keys() - held), texts, voices, workshop)
    # By text, so that neither the rows' order nor their ids sway the topics.
    ids = sorted(texts, key=lambda key: (texts[key], key))
    spellings = {name.casefold(): name for name in sorted(given.values(), reverse=True)}
    names = [spellings.get(given.get(key, "").casefold(), "(no topic)") for key in ids]
    if not given:
        parts = dealt(ids)
        ids, views = list(chain(*parts)), _views(parts, texts, voices, workshop)
        join = _joiner(sample := next(views))
        vectors = np.concatenate([join(some) for some in chain([sample], views)])
        usual = max(1, min(_MOST_TOPICS, round(math.sqrt(len(ids) / 2))))
        names = [f"{one:06}" for one in _k_means(vectors, count or usual)]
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


def _with_added(
    topics: Sequence[Topic],
    added: list[str],
    texts: Mapping[str, str],
    voices: Voices,
    workshop: Workshop,
) -> list[Topic]:
    from sklearn.preprocessing import normalize

    members = [list(topic.interactions) for topic in topics]
    if added:
        samples = [dealt(some, _ENOUGH)[0] for some in members]
        *known, vectors = map(_plain, _views([*samples, added], texts, voices, workshop))
        usual = np.concatenate(known).mean(0)
        centres = normalize(np.stack([some.mean(0) for some in known]) - usual)
        for key, at in zip(added, ((vectors - usual) @ centres.T).argmax(1), strict=True):
            members[at].append(key)
    grown = (
        replace(t, interactions=tuple(sorted(m))) for t, m in zip(topics, members, strict=True)
    )
    return sorted(grown, key=lambda topic: -len(topic.interactions))


def _views(
    parts: Sequence[Sequence[str]], texts: Mapping[str, str], voices: Voices, workshop: Workshop
) -> Iterator[_Views]:
    from sklearn.preprocessing import normalize

    fragments, points = voices.fragments, defaultdict(list)
    for at, mention in enumerate(voices.mentions):
        if fragments[at].is_point:
            points[mention.interaction].append(at)
    encoder = encoder_for(None, [fragments[rows[0]].language for rows in points.values()])
    for ids in parts:
        said = [points[key] for key in ids]
        gists = [_gist(texts[key], [fragments[at].text for at in points[key]]) for key in ids]
        subjects = sentence_vectors(gists, encoder, workshop)
        vectors = voices.meanings[np.concatenate(said)].vectors
        problems = normalize(np.add.reduceat(vectors, np.cumsum([0, *map(len, said[:-1])])))
        yield subjects, problems, [[t for at in rows for t in fragments[at].terms] for rows in said]


def _gist(text: str, points: Sequence[str]) -> str:
    """What shows an interaction's subject: all of a short one, and the points of a long one."""
    if len(text) > _WHOLE_UP_TO:
        return ". ".join(points)
    return re.sub(r"(?<!\w)@\w+|https?://\S+", "", text).replace("&amp;", "&")


def _plain(views: _Views) -> Floats:
    return np.hstack([views[0], 0.6 * views[1]])


def _joiner(sample: _Views) -> Callable[[_Views], Floats]:
    """Makes unit vectors of the views, less what all the sample's interactions share."""
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import normalize

    terms = sample[2]
    if len(terms) < _ENOUGH or len(set(chain(*terms))) < 100:
        usual = _plain(sample).mean(0) * len(terms) / (len(terms) + 30)
        return lambda views: normalize(_plain(views) - usual)
    weighing = TfidfVectorizer(analyzer=list, sublinear_tf=True)
    words = make_pipeline(weighing, TruncatedSVD(60, random_state=0)).fit(terms)

    def three(views: _Views) -> tuple[Floats, ...]:
        return *views[:2], normalize(words.transform(views[2]).astype(np.float32))

    def side_by_side(views: _Views) -> Floats:
        weighed = zip((1.0, 0.6, 0.5), three(views), means, strict=True)
        return np.hstack([weight * normalize(view - mean) for weight, view, mean in weighed])

    means = [view.mean(0) for view in three(sample)]
    axes = TruncatedSVD(_DIMENSIONS, random_state=0).fit(side_by_side(sample))
    return lambda views: normalize(axes.transform(side_by_side(views)))


def _k_means(vectors: Floats, count: int) -> Indices:
    """A topic number for each unit vector."""
    from sklearn.cluster import KMeans
    from sklearn.preprocessing import normalize

    if len(vectors) >= 5 * _ENOUGH:
        # Averaging over neighbours draws each subject together.
        vectors = normalize(
            reduce(np.add, (vectors[at] for at in neighbours.nearest(vectors, 15).T))
        )
    distinct, copies, weights = np.unique(vectors, axis=0, return_inverse=True, return_counts=True)
    if len(distinct) <= count:
        return copies.ravel()
    model = KMeans(count, n_init=8, random_state=0).fit(distinct, sample_weight=weights)
    return np.asarray(model.labels_, dtype=np.intp)[copies.ravel()]
