"""Which years the export covers in full."""

from collections.abc import Sequence

import polars as pl

from patent_atlas.ingest.counting.patents import Patent
from patent_atlas.ingest.counting.tables import BOOLEAN, INTEGER, table


def year_table(patents: Sequence[Patent]) -> pl.DataFrame:
    years = [patent.date.year for patent in patents if patent.date]
    span = range(min(years), max(years) + 1) if years else range(0)
    return table(((year, span[0] < year < span[-1]) for year in span), year=INTEGER, complete=BOOLEAN)
