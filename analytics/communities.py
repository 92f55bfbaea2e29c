"""Communities of a nearest-neighbour graph."""

import random

import igraph
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.neighbours import Indices
from patent_atlas.corpus import Vectors

Membership = NDArray[np.int64]
RUNS = 20
SPREAD = 1.4
CRUMB = 0.003
MOST_BLOCKS = 1500


def neighbour_graph(indices: Indices, scores: Vectors) -> igraph.Graph:
    """An edge wherever one row is among another's nearest. Its `weight` is their cosine, twice if mutual."""
    size, count = indices.shape
    starts, ends = np.repeat(np.arange(size), count), indices.ravel().astype(np.int64)
    keys, edge = np.unique(np.minimum(starts, ends) * size + np.maximum(starts, ends), return_inverse=True)
    graph = igraph.Graph(n=size, edges=np.column_stack(np.divmod(keys, max(size, 1))))
    graph.es["weight"] = np.bincount(edge, scores.ravel().clip(min=1e-3)).tolist()
    return graph


def leiden(graph: igraph.Graph, *, resolution: float = 1.0, seed: int = 0) -> Membership:
    """Each node's community by modularity, numbered from the largest."""
    igraph.set_random_number_generator(random.Random(seed))
    found = graph.community_leiden("modularity", weights="weight", resolution=resolution, n_iterations=2)
    return by_size(np.array(found.membership, np.int64))


def consensus(graph: igraph.Graph, *, resolution: float = 1.0, seed: int = 0, runs: int = RUNS) -> Membership:
    """The partition that agrees best with many Leiden runs: pairs go together if most runs put them so.

    The runs range around the resolution, so a merge that hangs on its exact value is outvoted. Nodes that
    a few runs never part form blocks; the largest blocks are merged by the vote, and the nodes then follow.
    """
    resolutions = resolution * np.geomspace(1 / SPREAD, SPREAD, runs)
    tried = [leiden(graph, resolution=each, seed=seed * runs + run) for run, each in enumerate(resolutions)]
    placed = sparse.hstack([indicator(each).T for each in tried], format="csr")
    blocks = by_size(np.unique(tried[:: max(runs // 4, 1)], axis=1, return_inverse=True)[1])
    profiles = indicator(blocks) @ placed
    pairs = sparse.triu(profiles[:MOST_BLOCKS] @ profiles[:MOST_BLOCKS].T, 1).tocoo()
    agreed = igraph.Graph(n=profiles.shape[0], edges=np.column_stack(pairs.coords))
    merged = agreed.community_leiden(
        "CPM", weights=pairs.data / runs, node_weights=np.bincount(blocks), resolution=0.5, n_iterations=4
    )
    members = by_size(np.array(merged.membership)[blocks])
    for _ in range(3):
        members = _with_most_company(members, placed)
    return members


def indicator(members: NDArray[np.integer]) -> sparse.csr_array:
    """Groups by rows, in ones."""
    return sparse.csr_array((np.ones(len(members)), (members, np.arange(len(members)))))


def by_size(members: NDArray[np.integer]) -> Membership:
    """The same groups, numbered from 0 for the largest. Of two equal ones, that with the first row leads."""
    _, first, dense, sizes = np.unique(members, return_index=True, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((first, -sizes)))[dense]


def _with_most_company(members: Membership, placed: sparse.csr_array) -> Membership:
    """Each node joins the community whose members the runs most often put it with. Crumbs take no one."""
    sizes = np.bincount(members)
    kept = max(int((sizes >= CRUMB * len(members)).sum()), 1)
    shares = (indicator(members)[:kept] @ placed).toarray().T / sizes[:kept]
    company = placed @ shares
    return by_size(np.where(company.any(axis=1), company.argmax(axis=1), members))
