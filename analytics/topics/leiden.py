"""The default topics: a consensus of Leiden communities among each patent's nearest neighbours."""

import igraph
import numpy as np

from patent_atlas.analytics.communities import (
    Membership,
    by_size,
    consensus,
    indicator,
    leiden,
    neighbour_graph,
)
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.topics.assignment import Assignment
from patent_atlas.analytics.vectors.lexical import principal_axes
from patent_atlas.analytics.vectors.similar import nearest_others
from patent_atlas.corpus import Corpus, Result, Vectors
from patent_atlas.errors import CannotRun

FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 3, 30
FEWEST_TOPICS, MOST_TOPICS = 8, 40
PATENTS_PER_TOPIC = 25
RESOLUTION = 1.1
SEARCH_STEPS = 8


def fit(corpus: Corpus, vectors: Result, count: int | None) -> Assignment:
    """Patents with one abstract count once, and so share a topic."""
    distinct, copies = np.unique(vectors.arrays["originals"], return_inverse=True)
    if count and count > len(distinct):
        raise CannotRun(
            f"{count} topics are more than the atlas's {len(distinct)} different texts. Ask for fewer."
        )
    own = vectors.arrays["vectors"]
    topics = by_size(find_topics(own[distinct], count, corpus.seed)[copies])
    centres = unit_rows(indicator(topics) @ own)
    return Assignment(topics, (centres[topics] * own).sum(axis=1, dtype=np.float64).clip(0, 1))


def find_topics(vectors: Vectors, count: int | None, seed: int) -> Membership:
    """Each unit row's topic, from 0 for the largest: exactly `count`, or as many as the rows fall into."""
    size = len(vectors)
    fewest = count or int(np.clip(size // PATENTS_PER_TOPIC, 1, FEWEST_TOPICS))
    most = count or int(np.clip(size // FEWEST_NEIGHBOURS, 1, MOST_TOPICS))
    if most == 1:
        return np.zeros(size, np.int64)
    graph = _graph(vectors, most if count else fewest)
    topics = consensus(graph, resolution=_resolution(graph, fewest, most, seed), seed=seed)
    while topics.max() + 1 > most:
        topics = _merged(topics, vectors)
    while topics.max() + 1 < min(fewest, size):
        topics = _split(topics, vectors)
    return topics


def _graph(vectors: Vectors, topics: int) -> igraph.Graph:
    """More neighbours give steadier topics, but must stay fewer than a small topic's patents."""
    size = len(vectors)
    neighbours = int(np.clip(min(size**0.5 * 0.6, size / topics / 2), FEWEST_NEIGHBOURS, MOST_NEIGHBOURS))
    return neighbour_graph(*nearest_others(vectors, np.arange(size, dtype=np.int32), neighbours))


def _resolution(graph: igraph.Graph, fewest: int, most: int, seed: int) -> float:
    """The usual resolution, moved in ever smaller steps while it gives too few or too many communities."""
    resolution, step, last = RESOLUTION, 2.0, 0
    for _ in range(SEARCH_STEPS):
        found = leiden(graph, resolution=resolution, seed=seed).max() + 1
        direction = int(found < fewest) - int(found > most)
        if not direction:
            break
        step = step**0.5 if direction == -last else step
        resolution, last = resolution * step**direction, direction
    return resolution


def _merged(topics: Membership, vectors: Vectors) -> Membership:
    """One topic fewer, by Ward's rule."""
    sizes = np.bincount(topics)
    means = indicator(topics) @ vectors / sizes[:, None]
    lengths = (means**2).sum(axis=1)
    costs = (lengths[:, None] + lengths - 2 * means @ means.T) / (1 / sizes[:, None] + 1 / sizes)
    np.fill_diagonal(costs, np.inf)
    kept, gone = divmod(int(costs.round(6).argmin()), len(sizes))
    return by_size(np.where(topics == gone, kept, topics))


def _split(topics: Membership, vectors: Vectors) -> Membership:
    """One topic more: the largest, cut across its main axis."""
    rows = np.flatnonzero(topics == 0)
    centred = vectors[rows] - vectors[rows].mean(axis=0)
    along = (centred @ principal_axes(centred)[0][:, :1]).sum(axis=1)
    leaving = np.argsort(along, kind="stable")[: np.clip((along < 0).sum(), 1, len(rows) - 1)]
    parted = topics.copy()
    parted[rows[leaving]] = topics.max() + 1
    return by_size(parted)
