"""How far each patent lay from what had been filed before it."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from patent_atlas.analytics.neighbours import Indices, nearest_in_cells
from patent_atlas.corpus import Vectors

NEAREST = 5
LEAF = 500


def novelty(patents: pl.DataFrame, vectors: Vectors) -> pl.DataFrame:
    """number, novelty, novelty_percentile, nearest_earlier: the mined patents that have five before them."""
    dated = patents.drop_nulls("date").sort("date", "number")
    rows, cosines = nearest_earlier(vectors[dated["row"].to_numpy()], dated["date"].to_physical().to_numpy())
    found = dated.select(
        "number",
        "year",
        novelty=pl.Series(1 - cosines.mean(axis=1, dtype=np.float64)).round(4).clip(lower_bound=0),
        nearest_earlier=pl.col("number").gather(rows[:, 0]),
    )
    percentile = (100 * (pl.col("novelty").rank() - 0.5) / pl.len()).over("year").round(1)
    known = found.filter(pl.col("novelty").is_finite()).with_columns(novelty_percentile=percentile)
    return known.select("number", "novelty", "novelty_percentile", "nearest_earlier").sort("number")


def nearest_earlier(vectors: Vectors, days: NDArray[np.int32]) -> tuple[Indices, Vectors]:
    """Each row's nearest rows of an earlier day, and their cosines (-inf where there are too few).

    The rows are in order of day. The later half searches the earlier, and each half then searches itself.
    """
    none = np.zeros((len(days), NEAREST), np.int32), np.full((len(days), NEAREST), -np.inf, np.float32)
    changes = np.flatnonzero(np.diff(days)) + 1
    if not len(changes):
        return none
    if len(days) <= LEAF:
        cosines = np.where(days[:, None] > days, vectors @ vectors.T, -np.inf).astype(np.float32)
        return _best(none, (np.indices(cosines.shape, np.int32)[1], cosines))
    middle = int(changes[np.abs(changes - len(days) // 2).argmin()])
    early = nearest_earlier(vectors[:middle], days[:middle])
    rows, cosines = nearest_earlier(vectors[middle:], days[middle:])
    late = _best(nearest_in_cells(vectors[:middle], NEAREST, vectors[middle:]), (rows + middle, cosines))
    return np.vstack([early[0], late[0]]), np.vstack([early[1], late[1]])


def _best(*found: tuple[Indices, Vectors]) -> tuple[Indices, Vectors]:
    rows, cosines = (np.hstack(each) for each in zip(*found, strict=True))
    order = np.argsort(-cosines, axis=1, kind="stable")[:, :NEAREST]
    return np.take_along_axis(rows, order, 1), np.take_along_axis(cosines, order, 1)
