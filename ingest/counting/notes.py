"""What the counting did, in plain sentences."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import polars as pl

from patent_atlas.ingest.counting.patents import Patent, has_text
from patent_atlas.mined import Language

_LANGUAGES = {"en": "English", "zh": "Chinese"}


def counting_notes(patents: Sequence[Patent], years: pl.DataFrame, language: Language) -> list[str]:
    repeated = sum(len(member.rows) > 1 for patent in patents for member in patent.members)
    unmined = sum(not has_text(patent.records[0], language) for patent in patents)
    undated = sum(patent.date is None for patent in patents)
    counts = {
        "Publications that several rows describe, each counted once": repeated,
        f"Patents counted but not mined, having no text in {_LANGUAGES[language]}": unmined,
        "Patents with no date, which are in no count by year": undated,
    }
    notes = [f"{what}: {number:,}." for what, number in counts.items() if number]
    return notes + _family_notes(patents) + _year_notes(years)


def _family_notes(patents: Sequence[Patent]) -> list[str]:
    evidence = Counter(kind for patent in patents for kind in patent.joined_by)
    if not evidence:
        return []
    kinds = ", ".join(f"{number:,} by {kind}" for kind, number in sorted(evidence.items()))
    families = sum(len(patent.members) > 1 for patent in patents)
    return [f"Families of several publications: {families:,} (joined {kinds})."]


def _year_notes(years: pl.DataFrame) -> list[str]:
    runs = groupby(years.select("year", "complete").rows(), key=lambda row: row[1])
    spans = [[year for year, _ in run] for complete, run in runs if not complete]
    listed = " and ".join(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span in spans)
    return [f"Incomplete years, which are kept out of trends: {listed}."] if spans else []
