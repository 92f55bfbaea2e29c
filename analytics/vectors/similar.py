"""Each patent's nearest patents, with every abstract counted once."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.neighbours import Indices, nearest_in_cells
from patent_atlas.corpus import Vectors

SIMILAR = 10
WORD_SHARE = 0.35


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


def word_matrix(arrays: Mapping[str, NDArray[Any]]) -> sparse.csr_array | None:
    """The patents' TF-IDF rows, where the method keeps them."""
    if "word_weights" not in arrays:
        return None
    cells = (arrays["word_weights"].astype(np.float32), arrays["word_columns"], arrays["word_starts"])
    return sparse.csr_array(cells, (len(arrays["vectors"]), len(arrays["idf"])))


def likeness(vector_cosines: Vectors, word_cosines: Vectors) -> Vectors:
    """Vectors find the subject. Exact words put first the patent that shares a rare term."""
    return (1 - WORD_SHARE) * vector_cosines + WORD_SHARE * word_cosines


def similar_table(
    numbers: pl.Series, arrays: Mapping[str, NDArray[Any]], candidates: Indices
) -> pl.DataFrame:
    """start, end, score: the best ten of each patent's candidates, which may repeat."""
    vectors, words = arrays["vectors"], word_matrix(arrays)
    scores = np.zeros(candidates.shape, np.float32)
    for place, others in enumerate(candidates.T):
        scores[:, place] = np.einsum("ij,ij->i", vectors, vectors[others])
        if words is not None:
            scores[:, place] = likeness(scores[:, place], (words * words[others]).sum(axis=1))
    starts = np.repeat(np.arange(len(candidates)), candidates.shape[1])
    pairs = pl.DataFrame({"start": starts, "end": candidates.ravel(), "score": scores.ravel().astype(float)})
    return (
        pairs.with_columns(pl.col("score").clip(-1, 1).round(4))
        .unique(["start", "end"])
        .sort("start", "score", "end", descending=[False, True, False])
        .filter(pl.int_range(pl.len()).over("start") < SIMILAR)
        .with_columns(pl.lit(numbers).gather(pl.col(side)).alias(side) for side in ("start", "end"))
        .sort("start", "end")
    )
