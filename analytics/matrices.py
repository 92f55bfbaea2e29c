"""Long tables as sparse matrices with one row for each patent."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.caching import once_per_corpus
from patent_atlas.corpus import Corpus

BLOCK = 2000


def blocks(size: int) -> list[slice]:
    """Runs of rows, and at least one, for work whose intermediate results are far larger than its answer."""
    return [slice(start, start + BLOCK) for start in range(0, max(size, 1), BLOCK)]


def patent_matrix(
    patents: pl.DataFrame,
    table: pl.DataFrame,
    item: str,
    *,
    weight: str | None = None,
    items: pl.Series | None = None,
) -> tuple[sparse.csr_array, pl.Series]:
    """A patent-by-item matrix, and the items that its columns stand for.

    Rows follow `patents` (usually `corpus.mined`); columns follow `items`, else the table's own, sorted.
    A cell sums `weight` over the table's rows for that `number` and item, or counts those rows. Rows of
    other patents or items are left out. The item's column may hold lists of items.
    """
    listed = table[item].dtype == pl.List
    if items is None:
        items = (table[item].explode() if listed else table[item]).drop_nulls().unique().sort()
    placed = (
        table.select("number", item=item, value=pl.col(weight) if weight else pl.lit(1))
        .join(patents.select("number").with_row_index("row"), on="number", maintain_order="left")
        .drop("number")
    )
    cells = (placed.explode("item") if listed else placed).join(
        items.to_frame("item").with_row_index("column"), on="item", maintain_order="left"
    )
    places = (cells["row"].to_numpy().astype(np.int32), cells["column"].to_numpy().astype(np.int32))
    values = cells["value"].cast(pl.Float64).to_numpy()
    return sparse.csr_array((values, places), shape=(patents.height, items.len())), items


@once_per_corpus
def word_presence(corpus: Corpus) -> tuple[sparse.csr_array, pl.Series]:
    """Mined patents by words, in ones, and the words."""
    counts, words = patent_matrix(corpus.mined, corpus.sentences, "words")
    return counts.sign(), words


def shared_columns(
    held: sparse.csr_array, starts: NDArray[np.integer], ends: NDArray[np.integer]
) -> NDArray[np.int64]:
    """For each pair of rows of a boolean matrix, how many columns both hold."""
    return np.concatenate(
        [held[starts[run]].multiply(held[ends[run]]).sum(axis=1) for run in blocks(len(starts))]
    )


def pair_counts(
    matrix: sparse.csr_array, *, min_count: int = 1, columns: NDArray[np.integer] | None = None
) -> Iterator[pl.DataFrame]:
    """start, end, count: how many rows hold both of two columns. Each pair comes both ways round.

    A table for each block of starts, since all pairs at once may not fit. With `columns`, only those start.
    """
    held = matrix.astype(bool).astype(np.int32)
    holders = held.T.tocsr()
    starts = np.arange(held.shape[1]) if columns is None else columns
    for block in (starts[run] for run in blocks(len(starts))):
        together = (holders[block] @ held).tocoo()
        kept = (together.data >= min_count) & (block[together.row] != together.col)
        found = {"start": block[together.row[kept]], "end": together.col[kept], "count": together.data[kept]}
        yield pl.DataFrame(found).cast(pl.Int64)
