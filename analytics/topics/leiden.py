"""The default topics: a consensus of Leiden communities among each patent's nearest neighbours."""

from patent_atlas.analytics.communities import Membership, consensus, neighbour_graph
from patent_atlas.analytics.neighbours import nearest
from patent_atlas.corpus import Vectors


def find_topics(vectors: Vectors, count: int | None, seed: int) -> Membership:
    return consensus(neighbour_graph(*nearest(vectors, 15)), seed=seed)


def fit(corpus, vectors, count):
    from patent_atlas.analytics.neighbours import unit_rows
    from patent_atlas.analytics.topics.assignment import Assignment, indicator

    own = vectors.arrays["vectors"]
    topics = find_topics(own, count, corpus.seed)
    return Assignment(topics, (unit_rows(indicator(topics) @ own)[topics] * own).sum(axis=1).clip(0, 1))
