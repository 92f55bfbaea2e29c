"""Terms inside longer terms."""

import polars as pl

from patent_atlas.mined import Language

FRAGMENT_SHARE = 0.7


def nested_pairs(terms: pl.Series, language: Language) -> pl.DataFrame:
    """term, longer: each of the terms with each other one that contains it."""
    edge = "" if language == "zh" else " "
    padded = terms.to_frame("longer").with_columns(text=pl.lit(edge) + pl.col("longer") + edge)
    patterns = pl.lit(padded["text"].to_list(), pl.List(pl.String))
    return (
        padded.select("longer", term=pl.col("text").str.extract_many(patterns, overlapping=True))
        .explode("term")
        .select(pl.col("term").str.strip_chars(" "), "longer")
        .filter(pl.col("term") != pl.col("longer"))
        .unique()
    )


def nested_uses(candidates: pl.DataFrame, language: Language) -> pl.DataFrame:
    """term, hosts (how many longer terms hold it), nested (its uses in them), most_nested (in any one).

    Counted patent by patent, since a term that is written as an acronym holds none of its words.
    """
    return (
        candidates.lazy()
        .select("number", longer="term", outer="count")
        .join(nested_pairs(candidates["term"].unique(), language).lazy(), on="longer")
        .join(candidates.lazy(), on=["number", "term"])
        .group_by("term", "longer")
        .agg(uses=pl.min_horizontal("count", "outer").sum())
        .group_by("term")
        .agg(hosts=pl.len(), nested=pl.sum("uses"), most_nested=pl.max("uses"))
        .collect()
    )


def is_fragment() -> pl.Expr:
    """One longer term covers 70% of its uses."""
    return pl.col("most_nested") >= FRAGMENT_SHARE * pl.col("uses")


def fragments(candidates: pl.DataFrame, language: Language) -> pl.DataFrame:
    """The `term` of each fragment among the candidates."""
    uses = candidates.group_by("term").agg(uses=pl.sum("count"))
    return uses.join(nested_uses(candidates, language), on="term").filter(is_fragment()).select("term")
