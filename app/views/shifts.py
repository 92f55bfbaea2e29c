"""Which changes between two sets of patents are larger than chance would give."""

from collections.abc import Iterable
from math import erfc, sqrt

import polars as pl

RECENT_YEARS = 3
FALSE_DISCOVERIES = 0.05


def compared_years(years: pl.DataFrame) -> tuple[list[int], list[int]]:
    """Years before the first patent or after the last are never used: a filter may be what emptied them."""
    held = pl.col("year").filter(pl.col("patents") > 0)
    return halves(years.filter("complete", pl.col("year").is_between(held.min(), held.max()))["year"])


def halves(complete_years: Iterable[int]) -> tuple[list[int], list[int]]:
    """As many earlier as recent years, as the cookbook has them. Empty with fewer than two."""
    complete = sorted(complete_years)
    length = min(RECENT_YEARS, len(complete) // 2)
    return (complete[-2 * length : -length], complete[-length:]) if length else ([], [])


def share_shifts(counts: pl.DataFrame) -> pl.DataFrame:
    """To the counts `before` and `after`, adds share_before, share_after and shift: rising, falling or null.

    Two-proportion tests with Yates's correction, held to Benjamini and Hochberg's false discovery rate.
    """
    before, after = pl.col("before"), pl.col("after")
    pooled = (before + after) / (before.sum() + after.sum())
    spread = 1 / before.sum() + 1 / after.sum()
    change = pl.col("share_after") - pl.col("share_before")
    table = counts.with_columns(
        share_before=(before / before.sum()).fill_nan(None), share_after=(after / after.sum()).fill_nan(None)
    )
    z = (
        ((change.abs() - spread / 2).clip(0) / (pooled * (1 - pooled) * spread).sqrt())
        .fill_nan(0)
        .fill_null(0)
    )
    chances = [erfc(score / sqrt(2)) for score in table.select(z).to_series()]
    ranked = enumerate(sorted(chances), 1)
    bar = max((p for rank, p in ranked if p <= FALSE_DISCOVERIES * rank / len(chances)), default=-1)
    beyond_chance = pl.Series([p <= bar for p in chances], dtype=pl.Boolean)
    direction = pl.when(change > 0).then(pl.lit("rising")).otherwise(pl.lit("falling"))
    return table.with_columns(shift=pl.when(beyond_chance).then(direction), change=change)
