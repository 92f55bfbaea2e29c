"""Drafting language: what patents say whatever their subject. The list replaces an expert's review."""

from functools import cache
from importlib.resources import files

import polars as pl

from patent_atlas.ingest.vocabulary.spelling import closed_up, words
from patent_atlas.mined import Language


def is_drafting(spaced: pl.Expr, language: Language) -> pl.Expr:
    """Whether a phrase, as `words` spells it, is on the language's list."""
    return _marked(spaced, language).str.contains_any(_patterns(language))


def _marked(spaced: pl.Expr, language: Language) -> pl.Expr:
    marked = pl.concat_str(pl.lit("^ "), spaced, pl.lit(" $"))
    return closed_up(marked) if language == "zh" else marked


@cache
def _patterns(language: Language) -> list[str]:
    """Each entry between its marks, less the mark on a side where it has a `*`."""
    lines = files(__package__).joinpath(f"drafting_{language}.txt").read_text("utf-8").splitlines()
    entries = [entry for line in lines if not line.startswith("#") for entry in line.split(",")]
    return (
        pl.DataFrame({"entry": [entry for entry in entries if entry.strip()]})
        .select(_marked(words(pl.col("entry")), language).str.replace_all(r"^\^ *\* ?| ?\* *\$$", ""))
        .to_series()
        .to_list()
    )
