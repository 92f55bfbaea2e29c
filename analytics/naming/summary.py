"""Representative SAOs: "Developing Automatic-Labeled Topic Modeling Based on SAO Structure", Algorithm 1."""

import numpy as np
from numpy.typing import NDArray

from patent_atlas.analytics.naming.groups import Floats

FEWEST_CLUSTERS, MOST_CLUSTERS = 3, 7
ROUNDS = 10

Rows = NDArray[np.intp]


def representatives(vectors: Floats, weights: Floats) -> Rows:
    """A row for each k-means cluster, k by silhouette, the most central cluster first.

    It is the row with the greatest weight times closeness to its cluster's centre.
    """
    products = vectors @ vectors.T
    lengths = np.diag(products)
    squares = (lengths[:, None] + lengths - 2 * products).round(6).clip(min=0)
    starts = _starts(squares)
    if len(starts) <= FEWEST_CLUSTERS:
        return np.array(starts)
    tried = [_k_means(squares, starts[:k]) for k in range(FEWEST_CLUSTERS, len(starts) + 1)]
    distances = np.sqrt(squares)
    best = max(tried, key=lambda clusters: round(silhouette(distances, clusters), 6))
    to_centres = _to_centres(squares, best)
    nearest = (np.eye(best.max() + 1)[best] * weights[:, None] / (1 + to_centres)).argmax(axis=0)
    return np.asarray(nearest[np.argsort(to_centres.mean(axis=0), kind="stable")])


def silhouette(distances: Floats, clusters: Rows) -> float:
    """The mean silhouette, for clusters numbered from 0 without gaps."""
    member = np.eye(clusters.max() + 1)[clusters]
    sums, sizes = distances @ member, member.sum(axis=0)
    within = (sums * member).sum(axis=1) / (sizes[clusters] - 1).clip(min=1)
    between = np.where(member, np.inf, sums / sizes).min(axis=1)
    return float(
        ((between - within) / np.maximum(within, between).clip(min=1e-9) * (sizes[clusters] > 1)).mean()
    )


def _starts(squares: Floats) -> list[int]:
    """Greedy k-means++ without the dice: each start is the row that brings all rows nearest to a start."""
    starts: list[int] = []
    nearest = np.full(len(squares), np.inf)
    while len(starts) < MOST_CLUSTERS and nearest.any():
        starts.append(int(np.minimum(squares, nearest).sum(axis=1).argmin()))
        nearest = np.minimum(nearest, squares[starts[-1]])
    return starts


def _k_means(squares: Floats, starts: list[int]) -> Rows:
    """Lloyd's rounds on squared distances. scikit-learn takes longer to import than the whole job may."""
    clusters: Rows = squares[:, starts].argmin(axis=1)
    for _ in range(ROUNDS):
        moved = np.unique(_to_centres(squares, clusters).argmin(axis=1), return_inverse=True)[1]
        if (moved == clusters).all():
            break
        clusters = moved
    return clusters


def _to_centres(squares: Floats, clusters: Rows) -> Floats:
    """The squared distance of each row to each cluster's centre."""
    shares = np.eye(clusters.max() + 1)[clusters]
    shares /= shares.sum(axis=0)
    means = squares @ shares
    return np.asarray((means - (means * shares).sum(axis=0) / 2).round(6))
