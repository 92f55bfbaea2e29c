"""Candidates' scores: "Developing Automatic-Labeled Topic Modeling Based on SAO Structure", Algorithm 2."""

import igraph
import numpy as np
from numpy.typing import NDArray

from patent_atlas.analytics.naming.groups import Floats

THRESHOLD = 0.5


def sao_network(shared: NDArray[np.bool_], cosines: Floats) -> igraph.Graph:
    """The SAOs, joined where they share a patent, then the candidates, joined to the SAOs that are like them.

    `shared` is SAOs by SAOs, and `cosines` SAOs by candidates.
    """
    together = np.argwhere(np.triu(shared, 1))
    alike = np.argwhere(cosines >= THRESHOLD)
    edges = np.vstack([together, alike + np.array([0, len(shared)])])
    weights = [1.0] * len(together) + cosines[cosines >= THRESHOLD].tolist()
    return igraph.Graph(n=sum(cosines.shape), edges=edges.tolist(), edge_attrs={"weight": weights})


def centralities(graph: igraph.Graph, nodes: range) -> Floats:
    """Degree, betweenness and closeness of each node, each from 0 to 1 as networkx scales them."""
    others = max(graph.vcount() - 1, 1)
    steps = np.array(graph.distances(nodes), float)
    steps[np.isinf(steps)] = 0
    closeness = (steps > 0).sum(axis=1) ** 2 / steps.sum(axis=1).clip(min=1) / others
    betweenness = np.array(graph.betweenness(nodes)) / max(others * (others - 1) / 2, 1)
    return np.column_stack([np.array(graph.degree(nodes)) / others, betweenness, closeness]).round(6)
