"""Nearest neighbours by cosine."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from loky import cpu_count
from numpy.typing import NDArray

from patent_atlas.corpus import Vectors

Indices = NDArray[np.int32]
BLOCK_CELLS = 4_000_000
STRIPES = 16
CELL_SIZE = 400
PROBED_CELLS = 32
VOTES = 8
EXACT_ROWS = 15_000
MOST_THREADS = 8


def unit_rows(matrix: NDArray[Any]) -> Vectors:
    """Rows scaled to length one. A row of zeros stays as it is."""
    rows = np.asarray(matrix, np.float32)
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return np.asarray(rows / np.where(lengths > 1e-6, lengths, np.inf), np.float32)


def nearest(vectors: Vectors, count: int, queries: Vectors | None = None) -> tuple[Indices, Vectors]:
    """The `count` unit rows nearest to each query and their cosines: best first, ties to the lower row.

    Without queries, each row's nearest other rows. Exact, and a block at a time, so memory stays small.
    """
    known = _on_grid(vectors)
    return _nearest(known, count, None if queries is None else _on_grid(queries))


def _nearest(known: Vectors, count: int, queries: Vectors | None) -> tuple[Indices, Vectors]:
    asked = known if queries is None else queries
    count = max(min(count, len(known) - (queries is None)), 0)
    indices, scores = np.zeros((len(asked), count), np.int32), np.zeros((len(asked), count), np.float32)
    step = max(BLOCK_CELLS // max(len(known), 1), 256)
    for start in range(0, len(asked) if count else 0, step):
        block = asked[start : start + step] @ known.T
        if queries is None:
            np.fill_diagonal(block[:, start:], -np.inf)
        indices[start : start + step], scores[start : start + step] = highest_cells(block, count)
    return indices, scores.clip(-1, 1)


def nearest_in_cells(vectors: Vectors, count: int, queries: Vectors) -> tuple[Indices, Vectors]:
    """As `nearest`, but in linear time: the queries of a k-means cell search only the cells near them."""
    if len(vectors) <= EXACT_ROWS:
        return nearest(vectors, count, queries)
    known = _on_grid(vectors)
    centres, homes = _cells(vectors, known)
    wanted = nearest(centres, VOTES, queries)[0]
    indices, scores = np.zeros((len(queries), count), np.int32), np.zeros((len(queries), count), np.float32)

    def search(cell: int) -> None:
        asking = np.flatnonzero(wanted[:, 0] == cell)
        votes = np.bincount(wanted[asking].ravel(), minlength=len(centres))
        members = np.flatnonzero(
            np.isin(homes, np.argsort(-votes, kind="stable")[: max(PROBED_CELLS, count)])
        )
        found, scores[asking] = _nearest(known[members], count, _on_grid(queries[asking]))
        indices[asking] = members[found]

    with ThreadPoolExecutor(min(cpu_count(), MOST_THREADS)) as threads:
        list(threads.map(search, np.unique(wanted[:, 0])))
    return indices, scores


def neighbour_mean(values: NDArray[Any], indices: Indices) -> Vectors:
    """For each row of indices, the mean of those rows of values."""
    total = np.zeros((len(indices), values.shape[1]), np.float32)
    for column in indices.T:
        total += values[column]
    return total / np.float32(max(indices.shape[1], 1))


def smoothed(own: Vectors, vectors: Vectors, indices: Indices, weight: float = 1.0) -> Vectors:
    """Each of `own` drawn toward the mean of its neighbours among `vectors`."""
    return unit_rows(own + weight * neighbour_mean(vectors, indices))


def _cells(vectors: Vectors, on_grid: Vectors) -> tuple[Vectors, NDArray[np.intp]]:
    """The centres of spherical k-means cells, none of them empty, and each row's cell."""
    centres = vectors[::CELL_SIZE]
    for _ in range(5):
        used, homes = np.unique(_nearest(_on_grid(centres), 1, on_grid)[0][:, 0], return_inverse=True)
        centres = unit_rows(np.array([vectors[homes == cell].sum(axis=0) for cell in range(len(used))]))
    return centres, homes


def _on_grid(vectors: Vectors) -> Vectors:
    # Products of unit rows in multiples of 2^-11 sum exactly in float32, so neither the order of
    # summation nor the number of threads can change a cosine.
    return np.asarray(np.rint(np.asarray(vectors, np.float32) * 2048) / 2048, np.float32)


def highest_cells(block: Vectors, count: int) -> tuple[NDArray[np.intp], Vectors]:
    """Each row's highest cells. The maxima of a few stripes give a floor that spares a full partition."""
    height, width = block.shape
    stripes = STRIPES if width >= STRIPES * count * 4 else 1
    maxima = block[:, : width - width % stripes].reshape(height, stripes, -1).max(axis=1)
    floor = np.partition(maxima, -count, axis=1)[:, -count]
    rows, columns = np.divmod(np.flatnonzero(block >= floor[:, None]), width)
    found = block[rows, columns]
    order = np.lexsort((-found, rows))
    kept = order[np.searchsorted(rows, np.arange(height))[:, None] + np.arange(count)]
    return columns[kept], found[kept]
