"""Termhood and unithood, after "Mining Technical Topic Networks from Chinese Patents", §2.2."""

import polars as pl

from patent_atlas.analytics.terms.nesting import nested_uses
from patent_atlas.mined import Language


def term_words(terms: pl.Series, language: Language) -> pl.Series:
    """The list of each term's words."""
    if language == "zh":
        import rjieba

        return pl.Series([rjieba.cut(term) for term in terms], dtype=pl.List(pl.String))
    return terms.str.extract_all(r"[^\s-]+")


def scored_candidates(candidates: pl.DataFrame, language: Language, *, min_uses: int = 2) -> pl.DataFrame:
    """Each candidate that is used enough, best first.

    Its columns: term, uses, patents, repeated (the patents that use it twice), words, termhood, unithood
    and those of `nested_uses`.
    """
    frequent = candidates.with_columns(pl.col("count").cast(pl.Int64)).filter(
        pl.sum("count").over("term") >= min_uses
    )
    terms = frequent.group_by("term").agg(
        uses=pl.sum("count"), patents=pl.len().cast(pl.Int64), repeated=(pl.col("count") > 1).sum()
    )
    terms = terms.with_columns(words=term_words(terms["term"], language))
    return (
        terms.join(nested_uses(frequent, language), on="term", how="left")
        .with_columns(pl.col("mean_nested", "in_one", "in_any").fill_null(0))
        .join(_unithood(terms), on="term")
        .with_columns(termhood=_c_value().round(6))
        .sort("termhood", "term", descending=[True, False])
    )


def _c_value() -> pl.Expr:
    """log2(length) · (uses − mean uses in the longer terms). A single word weighs 0.1 rather than nothing."""
    weight = pl.col("words").list.len().log(2).clip(lower_bound=0.1)
    return weight * (pl.col("uses") - pl.col("mean_nested"))


def _unithood(terms: pl.DataFrame) -> pl.DataFrame:
    """Dice's coefficient for n words: n · uses of the term / Σ uses of each word.

    A word's uses are those of the commonest candidate that holds it: itself, when it is a noun.
    """
    return (
        terms.explode("words")
        .with_columns(word_uses=pl.max("uses").over("words"))
        .group_by("term")
        .agg(unithood=(pl.sum("uses") / pl.sum("word_uses")).round(6))
    )
