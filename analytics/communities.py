"""Communities of a nearest-neighbour graph."""

import random

import igraph
import numpy as np
from numpy.typing import NDArray

from patent_atlas.analytics.neighbours import Indices
from patent_atlas.corpus import Vectors

Membership = NDArray[np.int64]
RUNS = 20


def neighbour_graph(indices: Indices, scores: Vectors) -> igraph.Graph:
    """An edge wherever one row is among another's nearest. Its `weight` is their cosine, twice if mutual."""
    size, count = indices.shape
    starts, ends = np.repeat(np.arange(size), count), indices.ravel().astype(np.int64)
    keys, edge = np.unique(np.minimum(starts, ends) * size + np.maximum(starts, ends), return_inverse=True)
    graph = igraph.Graph(n=size, edges=np.column_stack(np.divmod(keys, max(size, 1))).tolist())
    graph.es["weight"] = np.bincount(edge, scores.ravel().clip(min=1e-3)).tolist()
    return graph


def leiden(graph: igraph.Graph, *, resolution: float = 1.0, seed: int = 0) -> Membership:
    """Each node's community by modularity, numbered from the largest."""
    igraph.set_random_number_generator(random.Random(seed))
    found = graph.community_leiden("modularity", weights="weight", resolution=resolution, n_iterations=2)
    return by_size(np.array(found.membership, np.int64))


def consensus(graph: igraph.Graph, *, resolution: float = 1.0, seed: int = 0, runs: int = RUNS) -> Membership:
    """Leiden again, with each edge weighted by how many runs kept its ends together."""
    starts, ends = np.array(graph.get_edgelist(), np.intp).reshape(-1, 2).T
    tried = [leiden(graph, resolution=resolution, seed=seed * runs + run) for run in range(runs)]
    agreed = graph.copy()
    agreed.es["weight"] = np.mean([each[starts] == each[ends] for each in tried], axis=0) * graph.es["weight"]
    return leiden(agreed, resolution=resolution, seed=seed)


def by_size(members: NDArray[np.integer]) -> Membership:
    """The same groups, numbered from 0 for the largest. Of two equal ones, that with the first row leads."""
    _, first, dense, sizes = np.unique(members, return_index=True, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((first, -sizes)))[dense]
