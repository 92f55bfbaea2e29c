"""Each patent's nearest patents, with every abstract counted once."""

import numpy as np
import polars as pl

from patent_atlas.analytics.neighbours import Indices, nearest_in_cells
from patent_atlas.corpus import Vectors

SIMILAR = 10


def first_with_abstract(patents: pl.DataFrame) -> Indices:
    """For each patent, the first row with its abstract, whatever the case, spacing and punctuation."""
    letters = pl.col("abstract").fill_null("").str.to_lowercase().str.replace_all(r"\W", "")
    row = pl.col("row")
    first = patents.select(pl.when(letters == "").then(row).otherwise(row.min().over(letters)))
    return first.to_series().to_numpy().astype(np.int32)


def nearest_others(vectors: Vectors, originals: Indices, count: int) -> tuple[Indices, Vectors]:
    """Each row's nearest rows and their cosines: no two with one abstract, and none with its own."""
    distinct = np.unique(originals)
    found, scores = nearest_in_cells(vectors[distinct], count + 1, vectors)
    rows = distinct[found]
    others = np.argsort(rows == originals[:, None], axis=1, kind="stable")[:, :-1]
    return np.take_along_axis(rows, others, 1), np.take_along_axis(scores, others, 1)


def similar_table(numbers: pl.Series, vectors: Vectors, originals: Indices) -> pl.DataFrame:
    """start, end, score."""
    rows, scores = nearest_others(vectors, originals, SIMILAR)
    starts = np.repeat(np.arange(len(rows)), rows.shape[1])
    table = {"start": numbers.gather(starts), "end": numbers.gather(rows.ravel())}
    return pl.DataFrame({**table, "score": scores.ravel().astype(float).round(6)}).sort("start", "end")
