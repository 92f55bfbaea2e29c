"""Groups of patents that say nearly the same: continuations and sister filings outside one simple family."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from patent_atlas.analytics.caching import once_per_corpus
from patent_atlas.analytics.matrices import patent_matrix, shared_columns
from patent_atlas.corpus import Corpus

MIN_JACCARD = 0.6
MIN_SHARED_WORDS = 8
BANDS, HASHES_PER_BAND = 16, 3


@once_per_corpus
def duplicate_groups(corpus: Corpus) -> pl.DataFrame:
    """number, group: each mined patent, in order, with the first number of its group (often its own).

    Two patents are joined when their titles and abstracts share 60% of their distinct words (Jaccard).
    """
    summaries = corpus.sentences.select("number", "field", "words").filter(in_summary())
    words = patent_matrix(corpus.mined, summaries, "words")[0].astype(bool)
    starts, ends = _likely_pairs(words)
    sizes = np.diff(words.indptr)
    shared = shared_columns(words, starts, ends)
    alike = shared >= np.maximum(MIN_JACCARD * (sizes[starts] + sizes[ends] - shared), MIN_SHARED_WORDS)
    links = sparse.coo_array((shared[alike], (starts[alike], ends[alike])), shape=(len(sizes), len(sizes)))
    component = pl.Series(connected_components(links, directed=False)[1])
    return corpus.mined.select("number", group=pl.col("number").first().over(component))


def in_summary() -> pl.Expr:
    """Of a sentence. Claims repeat everything and differ between continuations, so they only stand in."""
    field = pl.col("field").cast(pl.String)
    return (field != "claims") | ~(field == "abstract").any().over("number")


def once_per_group(candidates: pl.DataFrame, groups: pl.DataFrame) -> pl.DataFrame:
    """number, term, count, with each group standing as one patent that has its members' highest counts."""
    return (
        candidates.join(groups, on="number")
        .group_by(pl.col("group").alias("number"), "term")
        .agg(pl.max("count"))
        .sort("number", "term")
    )


def _likely_pairs(words: sparse.csr_array) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """MinHash. A row is paired only with the next in its bucket, so pairs stay linear in the rows."""
    size, vocabulary = words.shape
    rows = np.flatnonzero(np.diff(words.indptr))
    random = np.random.default_rng(0)
    pairs = []
    for _ in range(BANDS):
        hashes = random.integers(2**32, size=(HASHES_PER_BAND, vocabulary), dtype=np.uint32)
        buckets = sum(
            np.minimum.reduceat(each[words.indices], words.indptr[rows]).astype(np.int64) << (15 * place)
            for place, each in enumerate(hashes)
        )
        order = np.argsort(buckets, kind="stable")
        same = np.diff(np.take(buckets, order)) == 0
        pairs.append(rows[order[:-1][same]] * size + rows[order[1:][same]])
    starts, ends = np.divmod(np.unique(np.concatenate(pairs)), max(size, 1))
    return starts, ends
