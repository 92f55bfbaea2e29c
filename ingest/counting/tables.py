"""Rows become the tables that the graph's schema names."""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl
from msgspec import json

TEXT = pl.String()
TEXTS = pl.List(pl.String)
INTEGER = pl.Int64()
FLOAT = pl.Float64()
BOOLEAN = pl.Boolean()
DATE = pl.Date()


def table(rows: Iterable[Sequence[Any]], **columns: pl.DataType) -> pl.DataFrame:
    """A table sorted by its key: the first column, or `start` and `end`."""
    values = list(zip(*rows, strict=True)) or [()] * len(columns)
    frame = pl.DataFrame(
        _series(name, column, dtype) for (name, dtype), column in zip(columns.items(), values, strict=True)
    )
    return frame.sort(frame.columns[: 2 if "end" in columns else 1])


def links(rows: Iterable[Sequence[Any]], **properties: pl.DataType) -> pl.DataFrame:
    return table(rows, start=TEXT, end=TEXT, **properties)


def _series(name: str, values: Sequence[Any], dtype: pl.DataType) -> pl.Series:
    if dtype == TEXTS:
        # Given Python lists, polars makes a Series of each; this is thirty times as fast.
        return pl.Series(name, [json.encode(value).decode() for value in values], TEXT).str.json_decode(TEXTS)
    return pl.Series(name, values, dtype)
