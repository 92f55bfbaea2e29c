"""Long tables as sparse matrices with one row for each patent."""

import numpy as np
import polars as pl
from scipy import sparse


def patent_matrix(
    patents: pl.DataFrame,
    table: pl.DataFrame,
    item: str,
    *,
    weight: str | None = None,
    items: pl.Series | None = None,
) -> tuple[sparse.csr_array, pl.Series]:
    """A patent-by-item matrix, and the items that its columns stand for.

    Rows follow `patents` (usually `corpus.mined`); columns follow `items`, by default the table's own, sorted.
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
