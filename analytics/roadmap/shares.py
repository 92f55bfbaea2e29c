"""Yearly shares of anything that patents have, and whether they rise or fall."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import entr

from patent_atlas.analytics.matrices import patent_matrix
from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.corpus import Corpus

SIGNIFICANT = 3.0
LEAST_CHANGE = 0.1
FEWEST_PATENTS = 5


@dataclass(frozen=True)
class Shares:
    items: pl.Series
    years: NDArray[np.int64]
    counts: Floats
    """Items by years."""
    totals: Floats
    """Each year's patents that have any item. Years with none are left out."""

    @classmethod
    def of(cls, patents: pl.DataFrame, held: pl.DataFrame) -> "Shares":
        """From number, year and optionally vote (what the patent counts for), and from number and item."""
        patents = patents.drop_nulls("year").join(held, on="number", how="semi", maintain_order="left")
        matrix, items = patent_matrix(patents, held, "item")
        by_year, years = patent_matrix(patents, patents, "year", weight="vote" if "vote" in patents else None)
        return cls(items, years.to_numpy(), (matrix.sign().T @ by_year).toarray(), by_year.sum(axis=0))

    def within(self, years: pl.Series) -> "Shares":
        kept = np.isin(self.years, years.to_numpy())
        return Shares(self.items, self.years[kept], self.counts[:, kept], self.totals[kept])

    def taken(self, rows: NDArray[np.intp]) -> "Shares":
        return Shares(self.items.gather(rows), self.years, self.counts[rows], self.totals)

    def surprise(self, years: NDArray[np.bool_]) -> Floats:
        """The log-likelihood gained by giving each item one share in its years and another in the rest."""
        return self._fit(years) + self._fit(~years) - self._fit(years | ~years)

    def share(self, years: NDArray[np.bool_]) -> Floats:
        """Each item's share of the patents of these years: a mask for all items, or a row for each."""
        return np.asarray(
            (self.counts * years).sum(axis=1) / (self.totals * years).sum(axis=-1).clip(min=1e-9)
        )

    def slopes(self) -> Floats:
        """The Cochran-Armitage statistic: standard errors by which each share rises with the year."""
        overall, offsets = self.share(self.years > 0), self._offsets()
        spread = np.sqrt(overall * (1 - overall) * (self.totals @ offsets**2))
        return np.asarray(self.counts @ offsets / np.where(spread > 1e-6, spread, np.inf))

    def changes(self) -> Floats:
        """The share after the patents' mean year, less the share up to it."""
        later = self._offsets() > 0
        return (self.share(later) - self.share(~later)) * later.any()

    def trends(self) -> NDArray[np.str_]:
        """growing or declining where the slope is beyond chance and the change is a tenth of the share."""
        slopes, changes = self.slopes(), self.changes()
        moving = (
            (np.abs(slopes) >= SIGNIFICANT)
            & (changes * np.sign(slopes) >= LEAST_CHANGE * self.share(self.years > 0))
            & (self.counts.sum(axis=1) >= FEWEST_PATENTS)
        )
        return np.where(moving, np.where(slopes > 0, "growing", "declining"), "steady")

    def _fit(self, years: NDArray[np.bool_]) -> Floats:
        share = self.share(years).clip(0, 1)
        return np.asarray(-(self.totals * years).sum(axis=-1) * (entr(share) + entr(1 - share)))

    def _offsets(self) -> Floats:
        return np.asarray(self.years - self.totals @ self.years / max(self.totals.sum(), 1))


def complete_years(corpus: Corpus) -> pl.Series:
    return corpus.years.filter("complete")["year"]
