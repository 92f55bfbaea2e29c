"""Patents' class codes as labels, and how well neighbours agree with them."""

from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.matrices import patent_matrix
from patent_atlas.analytics.neighbours import Indices
from patent_atlas.corpus import Corpus


def code_matrix(corpus: Corpus, level: Literal["subclass", "main group"]) -> sparse.csr_array:
    """Mined patents by codes, in ones. The two schemes share their upper levels, so they are pooled."""
    cut = pl.col("code").str.extract(r"^(\w{4})" if level == "subclass" else r"^([^/]{4,})")
    codes = corpus.classes.select("number", code=cut).drop_nulls().unique()
    return patent_matrix(corpus.mined, codes, "code")[0]


def coded_originals(codes: sparse.csr_array, originals: Indices) -> NDArray[np.intp]:
    """The rows that can be judged: they have a code, and are the first with their abstract."""
    return np.flatnonzero((np.diff(codes.indptr) > 0) & (originals == np.arange(len(originals))))


def precision(codes: sparse.csr_array, rows: NDArray[np.intp], neighbours: NDArray[np.integer]) -> float:
    """The share of these rows' neighbours that have a code in common with them."""
    shared = codes[np.repeat(rows, neighbours.shape[1])] * codes[neighbours.ravel()]
    return float((shared.sum(axis=1) > 0).mean())
