"""Years joined into periods that hold enough patents to cluster."""

from dataclasses import dataclass

import polars as pl

from patent_atlas.corpus import Corpus
from patent_atlas.errors import CannotRun

ENOUGH_PATENTS, FEWEST_PATENTS = 60, 15
FEWEST_PERIODS = 4


@dataclass(frozen=True)
class Timeline:
    periods: pl.DataFrame
    """period (from 1), first_year, last_year, patents, complete (at least one of its years is)."""
    patents: pl.DataFrame
    """row (in `corpus.mined`), number, year, complete (its year is), period: those with text and a date."""


def timeline(corpus: Corpus, length: int | None) -> Timeline:
    """Periods of `length` years, or as short as the patents allow. None starts or ends on an empty year."""
    dated = corpus.mined.select("row", "number", "year").join(corpus.years, on="year", maintain_order="left")
    years = dated.group_by("year").agg(pl.first("complete"), patents=pl.len()).sort("year")
    if len(years) < 2:
        found = f"Every dated patent with text is from {years['year'][0]}" if len(years) else None
        raise CannotRun(
            f"{found or 'No patent has both text and a date'}, and a roadmap needs several years."
        )
    blocks = (pl.col("year") - pl.min("year")) // length if length else pl.Series(_joined(years["patents"]))
    years = years.with_columns(period=blocks).with_columns(pl.col("period").rank("dense").cast(pl.Int64))
    periods = years.group_by("period", maintain_order=True).agg(
        first_year=pl.min("year"),
        last_year=pl.max("year"),
        patents=pl.sum("patents").cast(pl.Int64),
        complete=pl.any("complete"),
    )
    if len(periods) < 2:
        raise CannotRun(_one_period(len(dated), span(*periods.row(0)[1:3]), length))
    return Timeline(periods, dated.join(years.select("year", "period"), on="year", maintain_order="left"))


def span(first_year: int, last_year: int) -> str:
    return str(first_year) if first_year == last_year else f"{first_year}–{last_year}"


def _joined(counts: pl.Series) -> list[int]:
    """Each year's block. A block closes once it holds enough, and a thin remainder joins the last."""
    enough = min(max(int(counts.sum()) // FEWEST_PERIODS, FEWEST_PATENTS), ENOUGH_PATENTS)
    blocks, block, held = [], 0, 0
    for count in counts:
        blocks.append(block)
        held += count
        if held >= enough:
            block, held = block + 1, 0
    return [min(each, block - 1) for each in blocks]


def _one_period(patents: int, years: str, length: int | None) -> str:
    if length:
        return f"The patents of {years} fit in one period of {length} years. Ask for a shorter --period."
    return (
        f"The {patents:,} patents of {years} fill only one period, and a roadmap needs two. Try --period 1."
    )
