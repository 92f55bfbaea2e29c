"""Degree, betweenness, closeness and PageRank of any weighted network."""

import random
from typing import NamedTuple

import igraph
import numpy as np
import polars as pl
from numpy.typing import NDArray

MIN_SOURCES = 250
DISTANCES_AT_ONCE = 20


class Centralities(NamedTuple):
    table: pl.DataFrame
    """node, degree, betweenness, closeness, pagerank."""
    sources: int
    """How many nodes shortest paths were followed from. With fewer than all, the results are estimates."""


def centralities(
    edges: pl.DataFrame, *, directed: bool = False, max_work: int, seed: int = 0
) -> Centralities:
    """The centralities of the nodes of start, end, weight, where a weight is a similarity.

    A path's length is the sum of 1 / weight. Closeness ignores direction, and is scaled by the share of the
    network in reach (Wasserman and Faust), so that a lone pair does not come first. A component whose nodes
    times edges pass `max_work` is sampled.
    """
    nodes = pl.concat([edges["start"], edges["end"]]).unique().sort()
    graph = _graph(edges.sort("start", "end"), nodes, directed)
    size = graph.vcount()
    between, close = np.zeros(size), np.zeros(size)
    followed = 0
    for part in graph.decompose(mode="weak"):
        sources = _sources(part, max_work, seed)
        members = part.vs["row"]
        between[members] = _betweenness(part, sources)
        close[members] = _closeness(part, sources) * (part.vcount() - 1) / (size - 1)
        followed += len(sources)
    pairs = max((size - 1) * (size - 2), 1) / (1 if directed else 2)
    table = pl.DataFrame(
        {
            "node": nodes,
            "degree": np.array(graph.neighborhood_size(mindist=1), np.int64),
            "betweenness": (between / pairs).round(9),
            "closeness": close.round(6),
            "pagerank": np.round(graph.pagerank(weights="weight"), 9),
        }
    )
    return Centralities(table, followed)


def _graph(edges: pl.DataFrame, nodes: pl.Series, directed: bool) -> igraph.Graph:
    ends = zip(*(nodes.search_sorted(edges[side]).to_list() for side in ("start", "end")), strict=True)
    weights = edges["weight"].cast(pl.Float64)
    return igraph.Graph(
        n=nodes.len(),
        edges=list(ends),
        directed=directed,
        vertex_attrs={"row": range(nodes.len())},
        edge_attrs={"weight": weights.to_list(), "distance": (1 / weights).to_list()},
    )


def _sources(part: igraph.Graph, max_work: int, seed: int) -> list[int]:
    count = max(max_work // part.ecount(), MIN_SOURCES)
    everyone = list(range(part.vcount()))
    return everyone if count >= len(everyone) else random.Random(seed).sample(everyone, count)


def _distances(part: igraph.Graph) -> list[float] | None:
    """None where every step is 1 long, which lets igraph search breadth first."""
    distances: list[float] = part.es["distance"]
    return None if set(distances) == {1} else distances


def _betweenness(part: igraph.Graph, sources: list[int]) -> NDArray[np.float64]:
    found = part.betweenness(weights=_distances(part), sources=sources)
    return np.array(found, np.float64) * float(part.vcount() / len(sources))


def _closeness(part: igraph.Graph, sources: list[int]) -> NDArray[np.float64]:
    """One over the mean distance to the sources."""
    distances = _distances(part)
    if len(sources) == part.vcount():
        return np.array(part.closeness(weights=distances))
    total, others = np.zeros(part.vcount()), np.full(part.vcount(), len(sources))
    others[sources] -= 1
    for first in range(0, len(sources), DISTANCES_AT_ONCE):
        some = sources[first : first + DISTANCES_AT_ONCE]
        total += np.sum(part.distances(some, weights=distances, mode="all"), axis=0)
    return others / total
