"""Which years the export covers in full.

An export holds what was published between two days, but patents are dated by priority or filing. So its first
years lack the patents that were published early, and its last years those that are not published yet.
"""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date

import numpy as np
import polars as pl

from patent_atlas.ingest.counting.patents import Patent
from patent_atlas.ingest.counting.tables import BOOLEAN, FLOAT, INTEGER, table

COMPLETE = 0.85
"""Of the best year's coverage: trends need years that are covered alike."""
SECRET_DAYS = 548
"""Applications are published after 18 months."""

_LOWEST_PEAK = 0.75
_STRAY_SHARE = 0.1
_YEAR_IN_NUMBER = re.compile(r"(?:US|WO|JP|KR)((?:19|20)\d\d)\d{6,7}A\d?")


def year_table(patents: Sequence[Patent]) -> pl.DataFrame:
    dated = [(patent.date, patent.records) for patent in patents if patent.date]
    years = range(min(day.year for day, _ in dated), max(day.year for day, _ in dated) + 1) if dated else ()
    published = [(day, [r.publication_date for r in records if r.publication_date]) for day, records in dated]
    published = [(day, days) for day, days in published if days]
    if not dated:
        shares = []
    elif 2 * len(published) >= len(dated):
        first, last = _window([day for _, days in published for day in days])
        lags = [((min(days) - day).days, (max(days) - day).days) for day, days in published]
        shares = _coverage(years, first, last, lags)
    else:
        first, last = _window([day for day, _ in dated])
        first = max(first, _first_year_in_numbers([r.number for _, records in dated for r in records]))
        shares = _coverage(years, first, last, [(SECRET_DAYS, 0)])
    enough = COMPLETE * max([_LOWEST_PEAK, *shares])
    rows = ((year, share >= enough, share) for year, share in zip(years, shares, strict=True))
    return table(rows, year=INTEGER, complete=BOOLEAN, coverage=FLOAT)


def _coverage(years: Sequence[int], first: date, last: date, lags: list[tuple[int, int]]) -> list[float]:
    """The share of each year's patents that would have a publication in the window.

    A lag is the days from a patent's date to its first and to its last publication.
    """
    to_first, to_last = np.array(lags).T
    shares = []
    for year in years:
        start, end = date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal()
        seen = (
            np.minimum(end, last.toordinal() - to_first) - np.maximum(start, first.toordinal() - to_last) + 1
        )
        shares.append(round(int(seen.clip(0).sum()) / (len(lags) * (end - start + 1)), 3))
    return shares


def _window(days: list[date]) -> tuple[date, date]:
    """The first and last day, leaving out strays: a few documents beyond an abrupt start or end."""
    counts = Counter(day.year for day in days)
    first, last = _edge(counts, sorted(counts)), _edge(counts, sorted(counts, reverse=True))
    inside = [day for day in days if first <= day.year <= last]
    return min(inside), max(inside)


def _edge(counts: Counter[int], inwards: list[int]) -> int:
    """The innermost year that has ten times as many documents as all the years beyond it."""
    edge, beyond = inwards[0], 0
    for year in inwards:
        if beyond < _STRAY_SHARE * counts[year]:
            edge = year
        beyond += counts[year]
    return edge


def _first_year_in_numbers(numbers: list[str]) -> date:
    """Where the files give no publication dates, numbers such as US20160012345A1 can show an abrupt start."""
    counts = Counter(int(found[1]) for number in numbers if (found := _YEAR_IN_NUMBER.fullmatch(number)))
    if counts.total() < max(20, len(numbers) / 20):
        return date.min
    first = _edge(counts, sorted(counts))
    return date(first, 1, 1) if counts[first] >= counts.total() / len(counts) / 2 else date.min
