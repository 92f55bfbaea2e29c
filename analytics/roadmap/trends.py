"""Class trends: "Exploring the Evolution of Core Technologies in Agricultural Machinery", section 3."""

import numpy as np
import polars as pl

from patent_atlas.analytics.roadmap.shares import Shares, complete_years
from patent_atlas.analytics.topics.classes import MAIN_GROUP
from patent_atlas.corpus import Corpus

SCHEMES = ("CPC", "IPC")
LEVELS = {1: "section", 3: "class", 4: "subclass"}
SECTIONS = "ABCDEFGH"
BLANK_SHARE = 0.005
POPULAR_SHARE_OF_LARGEST = 0.5


def class_trends(corpus: Corpus, scheme: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each section, class and subclass in use with its trend, and the yearly shares worth a chart."""
    codes = corpus.classes.filter(pl.col("scheme") == scheme)
    held = pl.concat(codes.select("number", item=pl.col("code").str.head(length)) for length in LEVELS)
    shares = Shares.of(corpus.patents, held.filter(_length("item").is_in(list(LEVELS))))
    complete, share = shares.within(complete_years(corpus)), pl.col("share")
    blank = (pl.col("trend") == "steady") & (share < BLANK_SHARE)
    trends = pl.DataFrame(
        {
            "code": shares.items,
            "share": shares.share(shares.years > 0).round(6),
            "trend": pl.Series(complete.trends(), dtype=pl.String),
            "share_change": complete.changes().round(6),
            "share_years": pl.Series([shares.years.tolist()] * len(shares.items), dtype=pl.List(pl.Int64)),
            "shares": pl.Series((shares.counts / shares.totals).round(6).tolist(), dtype=pl.List(pl.Float64)),
        }
    ).with_columns(
        popular=(share > 0) & (share >= POPULAR_SHARE_OF_LARGEST * share.max().over(_length("code"))),
        trend=pl.when(blank).then(pl.lit("blank")).otherwise("trend"),
    )
    return trends, _yearly(corpus, scheme, shares, trends.filter(pl.col("trend") != "blank")["code"])


def main_scheme(corpus: Corpus) -> str:
    """The scheme that classifies more of the patents."""
    return max(SCHEMES, key=lambda name: corpus.classes.filter(pl.col("scheme") == name)["number"].n_unique())


def main_groups(corpus: Corpus) -> pl.DataFrame:
    """number, item, in the main scheme. CPC's indexing codes, from group 2000 up, are left out."""
    codes = corpus.classes.filter(pl.col("scheme") == main_scheme(corpus))
    return codes.select("number", item=MAIN_GROUP).drop_nulls().unique()


def _yearly(corpus: Corpus, scheme: str, shares: Shares, codes: pl.Series) -> pl.DataFrame:
    """A section that no patent is in has its row of zeros too: that is the paper's blank field."""
    rows, columns = np.nonzero(shares.counts)
    counts = pl.DataFrame(
        {
            "code": shares.items.gather(rows),
            "year": shares.years[columns],
            "patents": shares.counts[rows, columns],
        }
    )
    years = pl.DataFrame({"year": shares.years, "total": shares.totals}).join(corpus.years, on="year")
    return (
        pl.DataFrame({"code": sorted({*codes, *SECTIONS})})
        .join(years, how="cross")
        .join(counts, on=["code", "year"], how="left")
        .select(
            pl.lit(scheme).alias("scheme"),
            _length("code").replace_strict(LEVELS, return_dtype=pl.String).alias("level"),
            "code",
            "year",
            "complete",
            patents=pl.col("patents").fill_null(0).cast(pl.Int64),
            share=(pl.col("patents").fill_null(0) / pl.col("total")).round(6),
        )
        .sort("code", "year")
    )


def _length(column: str) -> pl.Expr:
    return pl.col(column).str.len_chars()
