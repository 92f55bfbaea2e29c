"""The map: neighbours attract and sampled pairs repel, as in UMAP (McInnes et al., 2018), in linear time."""

import numpy as np
from numpy.typing import NDArray

from patent_atlas.analytics.neighbours import Indices, neighbour_mean
from patent_atlas.analytics.vectors.lexical import principal_axes
from patent_atlas.corpus import Vectors

STEPS = 300
NEIGHBOURS = 10
REPELLERS = 12
REPULSION = 4.0

Points = NDArray[np.complex64]


def layout(vectors: Vectors, neighbours: Indices, seed: int) -> Vectors:
    """x and y for each row, centred and within -1 to 1."""
    size = len(vectors)
    if size < 2:
        return np.zeros((size, 2), np.float32)
    random = np.random.default_rng(seed)
    near = np.ascontiguousarray(neighbours[:, :NEIGHBOURS].T, np.intp)
    points = _start(vectors, neighbours, random)
    velocity = np.zeros_like(points)
    for done in np.arange(STEPS, dtype=np.float32) / STEPS:
        # Weak repulsion at first lets whole topics find their places before they spread out.
        force = _attraction(points, near) + REPULSION * min(0.1 + 2 * done, 1) * _repulsion(points, random)
        velocity = 0.8 * velocity + 0.1 * (1 - done) * force
        points += velocity
    plane = points.view(np.float32).reshape(size, 2)
    plane = plane - (plane.max(axis=0) + plane.min(axis=0)) / 2
    return np.asarray(plane / max(np.abs(plane).max(), 1e-6), np.float32)


def _start(vectors: Vectors, neighbours: Indices, random: np.random.Generator) -> Points:
    """The two principal components of the vectors, blurred along the graph so that topics start whole."""
    centred = vectors - vectors.mean(axis=0)
    components = centred @ principal_axes(centred)[0][:, :2]
    plane = np.pad(components, ((0, 0), (0, 2 - components.shape[1])))
    for _ in range(3):
        plane = (plane + neighbour_mean(plane, neighbours)) / 2
    plane = 4 * plane / max(plane.std(), 1e-6) + random.normal(0, 0.05, plane.shape)
    return np.asarray(plane[:, 0] + 1j * plane[:, 1], np.complex64)


def _attraction(points: Points, near: NDArray[np.intp]) -> Points:
    gaps = points[near] - points
    pulls = gaps * (1 / (1 + gaps.real**2 + gaps.imag**2))
    back = [np.bincount(near.ravel(), part.ravel(), len(points)) for part in (pulls.real, pulls.imag)]
    return np.asarray((pulls.sum(axis=0) - back[0] - 1j * back[1]) / 2, np.complex64)


def _repulsion(points: Points, random: np.random.Generator) -> Points:
    shuffled = np.tile(random.permutation(points), 2)
    starts = random.integers(len(points), size=REPELLERS)
    gaps = points - np.array([shuffled[start : start + len(points)] for start in starts])
    squares = gaps.real**2 + gaps.imag**2
    return np.asarray((gaps * (1 / ((0.1 + squares) * (1 + squares)))).sum(axis=0), np.complex64)
