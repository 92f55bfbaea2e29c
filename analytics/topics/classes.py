"""The classes in which each topic's patents lie."""

import polars as pl

LEAST_SHARE = 0.05
SUBCLASS = pl.col("code").str.extract(r"^(\w{4})")
MAIN_GROUP = pl.col("code").str.extract(r"^(\w{4}\d{1,3})/") + "/00"


def class_links(classes: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """start (the topic), end, weight, patents: its common subclasses and main groups in one scheme.

    CPC's indexing codes, from group 2000 up, count toward their subclass only.
    """
    coded = classes.join(members, on="number").with_columns(coded=pl.col("number").n_unique().over("group"))
    links = [
        coded.group_by(start="group", end=level)
        .agg(pl.first("coded"), patents=pl.col("number").n_unique().cast(pl.Int64))
        .drop_nulls()
        .with_columns(weight=(pl.col("patents") / pl.col("coded")).round(6))
        .filter(pl.col("weight") >= pl.max("weight").over("start").clip(upper_bound=LEAST_SHARE))
        for level in (SUBCLASS, MAIN_GROUP)
    ]
    return pl.concat(links).select("start", "end", "weight", "patents").sort("start", "end")
