"""Communities of a nearest-neighbour graph."""

import random

import igraph
import numpy as np
from numpy.typing import NDArray

from patent_atlas.analytics.neighbours import Indices
from patent_atlas.corpus import Vectors


def neighbour_graph(indices: Indices, scores: Vectors) -> igraph.Graph:
    """An edge wherever one row is among another's nearest. Its `weight` is their cosine, twice if mutual."""
    size, count = indices.shape
    starts, ends = np.repeat(np.arange(size), count), indices.ravel().astype(np.int64)
    keys, edge = np.unique(np.minimum(starts, ends) * size + np.maximum(starts, ends), return_inverse=True)
    graph = igraph.Graph(n=size, edges=np.column_stack(np.divmod(keys, max(size, 1))).tolist())
    graph.es["weight"] = np.bincount(edge, scores.ravel().clip(min=1e-3)).tolist()
    return graph


def leiden(graph: igraph.Graph, *, resolution: float = 1.0, seed: int = 0) -> NDArray[np.int64]:
    """Each node's community by modularity, numbered from the largest."""
    igraph.set_random_number_generator(random.Random(seed))
    found = graph.community_leiden("modularity", weights="weight", resolution=resolution, n_iterations=2)
    members = np.array(found.membership, np.int64)
    return np.argsort(np.argsort(-np.bincount(members), kind="stable"))[members]
