"""Long tables as sparse matrices with one row for each patent."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

BLOCK = 2000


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
    other patents or items are left out.
    """
    if items is None:
        items = table[item].drop_nulls().unique().sort()
    cells = (
        table.select("number", item=item, value=pl.col(weight) if weight else pl.lit(1))
        .join(patents.select("number").with_row_index("row"), on="number", maintain_order="left")
        .join(items.to_frame("item").with_row_index("column"), on="item", maintain_order="left")
    )
    places = (cells["row"].to_numpy().astype(np.int32), cells["column"].to_numpy().astype(np.int32))
    values = cells["value"].cast(pl.Float64).to_numpy()
    return sparse.csr_array((values, places), shape=(patents.height, items.len())), items


def pair_counts(
    matrix: sparse.csr_array, *, min_count: int = 1, columns: NDArray[np.integer] | None = None
) -> pl.DataFrame:
    """start, end, count: how many rows hold both of two columns. Each pair comes both ways round.

    With `columns`, only the pairs that start at those.
    """
    held = matrix.astype(bool).astype(np.int32)
    holders = held.T.tocsr()
    starts = np.arange(held.shape[1]) if columns is None else columns
    pairs = []
    # In blocks, because the pairs below `min_count` are most of them.
    for block in np.array_split(starts, len(starts) // BLOCK + 1):
        together = (holders[block] @ held).tocoo()
        kept = (together.data >= min_count) & (block[together.row] != together.col)
        found = {"start": block[together.row[kept]], "end": together.col[kept], "count": together.data[kept]}
        pairs.append(pl.DataFrame(found).cast(pl.Int64))
    return pl.concat(pairs)
