"""Which candidates are technical terms. Both rules depend on the candidates' counts alone."""

import polars as pl

from patent_atlas.analytics.terms.nesting import is_fragment
from patent_atlas.analytics.terms.scores import scored_candidates
from patent_atlas.mined import Language

PAPER_MIN_PATENTS = 5
MIN_LETTERS = 6
MIN_HAN_CHARACTERS = 3


def technical_terms(
    candidates: pl.DataFrame, language: Language, *, min_patents: int | None = None
) -> pl.DataFrame:
    """term, patents, termhood, unithood, best first, from number, term, count.

    A term is in enough patents, is specific, and is not a fragment of a longer one.
    """
    floor = min_patents or scaled_floor(candidates["number"].n_unique())
    scored = scored_candidates(candidates, language, min_uses=min(floor, 2))
    return _kept(scored.filter(pl.col("patents") >= floor, _is_specific(language), ~is_fragment()))


def above_both_means(
    candidates: pl.DataFrame, language: Language, *, min_patents: int | None = None
) -> pl.DataFrame:
    """The paper's rule (§3.2): several words, termhood and unithood above their means, and five patents."""
    phrases = scored_candidates(candidates, language).filter(pl.col("words").list.len() > 1)
    return _kept(
        phrases.filter(
            pl.col("termhood") > pl.mean("termhood"),
            pl.col("unithood") > pl.mean("unithood"),
            pl.col("patents") >= (min_patents or PAPER_MIN_PATENTS),
        )
    )


def scaled_floor(patents: int) -> int:
    """The fewest patents that make a term: 2 of 300, 5 of 4,000, 15 of 100,000."""
    return 1 if patents < 10 else max(2, round(patents ** (1 / 3) / 3))


def _is_specific(language: Language) -> pl.Expr:
    """Short words have many meanings. A long one ("inverter") is a term when patents dwell on it."""
    length = pl.col("term").str.len_chars()
    if language == "zh":
        return length >= MIN_HAN_CHARACTERS
    dwelt_on = 2 * pl.col("repeated") >= pl.col("patents")
    return pl.col("term").str.contains(" ") | ((length >= MIN_LETTERS) & dwelt_on)


def _kept(scored: pl.DataFrame) -> pl.DataFrame:
    return scored.select("term", "patents", "termhood", "unithood")
