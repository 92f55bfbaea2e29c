"""Terms inside longer terms."""

import polars as pl

from patent_atlas.mined import Language

SHARE_IN_ONE = 0.7
SHARE_IN_ANY = 0.9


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
    """term, mean_nested, in_one, in_any: its uses in the mean longer term, in the commonest, and in any.

    Counted patent by patent, since a term that is written as an acronym holds none of its words.
    """
    inside = (
        candidates.select("number", longer="term", outer="count")
        .join(nested_pairs(candidates["term"].unique(), language), on="longer")
        .join(candidates, on=["number", "term"])
        .select("number", "term", "longer", uses=pl.min_horizontal("count", "outer"))
    )
    by_longer = inside.group_by("term", "longer").agg(pl.sum("uses"))
    by_patent = inside.group_by("term", "number").agg(pl.max("uses"))
    return (
        by_longer.group_by("term")
        .agg(mean_nested=pl.mean("uses"), in_one=pl.max("uses"))
        .join(by_patent.group_by("term").agg(in_any=pl.sum("uses")), on="term")
    )


def is_fragment() -> pl.Expr:
    """One longer term covers most of its uses, or it hardly ever stands alone."""
    uses = pl.col("uses")
    return (pl.col("in_one") / uses >= SHARE_IN_ONE) | (pl.col("in_any") / uses >= SHARE_IN_ANY)


def fragments(candidates: pl.DataFrame, language: Language) -> pl.DataFrame:
    """The `term` of each fragment among the candidates."""
    uses = candidates.group_by("term").agg(uses=pl.sum("count"))
    return uses.join(nested_uses(candidates, language), on="term").filter(is_fragment()).select("term")
