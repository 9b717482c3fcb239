"""Groups interactions by their general subject."""

import math

import numpy as np

from entailgraph.models.profiles import Floats, Indices

_MOST_TOPICS = 30


def usual_topic_count(interactions: int) -> int:
    return max(1, min(_MOST_TOPICS, round(math.sqrt(interactions / 2))))


def cluster(vectors: Floats, count: int) -> Indices:
    """A topic number for each unit vector, whatever their order."""
    from sklearn.cluster import KMeans

    distinct, copies, weights = np.unique(vectors, axis=0, return_inverse=True, return_counts=True)
    if len(distinct) <= count:
        return copies.ravel()
    model = KMeans(count, n_init=4, random_state=0).fit(distinct, sample_weight=weights)
    return np.asarray(model.labels_, dtype=np.intp)[copies.ravel()]


def unit(vectors: Floats) -> Floats:
    normalised: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return normalised
