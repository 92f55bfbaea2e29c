"""What happens to each topic, read off its links."""

import polars as pl

from patent_atlas.analytics.roadmap.draft import Mask


def events(topics: pl.DataFrame, links: Mask, returns: Mask) -> pl.Series:
    """A list for each row of period and complete. Births and ends need a complete period on both sides."""
    before, after = pl.col("before"), pl.col("after")
    complete = pl.col("period").filter("complete")
    resumed, paused = (before == 0) & pl.col("resumes"), (after == 0) & pl.col("pauses")
    born = (before == 0) & ~resumed & pl.col("complete") & (pl.col("period") > complete.min())
    marks = {
        "born": born,
        "resumed": resumed,
        "continuing": (before > 0) | (after > 0) & ~born & ~resumed,
        "merged": before > 1,
        "split": after > 1,
        "paused": paused,
        "ended": (after == 0) & ~paused & pl.col("complete") & (pl.col("period") < complete.max()),
    }
    counted = topics.with_columns(
        before=links.sum(axis=0),
        after=links.sum(axis=1),
        resumes=returns.sum(axis=0) > 0,
        pauses=returns.sum(axis=1) > 0,
    )
    names = pl.concat_list(pl.when(applies).then(pl.lit(name)) for name, applies in marks.items())
    return counted.select(events=names.list.drop_nulls()).to_series()


def has(event: str) -> pl.Expr:
    return pl.col("events").list.contains(event)
