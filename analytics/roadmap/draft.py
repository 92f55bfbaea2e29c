"""What a method finds, before it is described. Topic `id` is row `id - 1` of every array."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import polars as pl
from numpy.typing import NDArray

from patent_atlas.analytics.communities import Membership, by_size
from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.naming.namer import Namer
from patent_atlas.analytics.neighbours import Indices
from patent_atlas.analytics.roadmap.periods import Timeline
from patent_atlas.corpus import Corpus, Tables

Mask = NDArray[np.bool_]
TOP_TERMS = 20


@dataclass(frozen=True)
class PeriodTopics:
    members: pl.DataFrame
    """The timeline's patents, each with its topic's id as `group`."""
    table: pl.DataFrame
    """id, size, and the columns of its period."""
    namer: Namer

    @classmethod
    def found(
        cls, corpus: Corpus, time: Timeline, cluster: Callable[[Indices], Membership]
    ) -> "PeriodTopics":
        """`cluster` is given the rows of each period in turn."""
        rows, periods = time.patents["row"].to_numpy().astype(np.int32), time.patents["period"].to_numpy()
        ids = np.zeros(len(rows), np.int64)
        for period in time.periods["period"]:
            ids[periods == period] = ids.max() + 1 + by_size(cluster(rows[periods == period]))
        members = time.patents.with_columns(group=pl.Series(ids))
        sizes = members.group_by(id="group").agg(pl.first("period"), size=pl.len().cast(pl.Int64))
        table = sizes.join(time.periods, on="period").sort("id")
        return cls(members, table, Namer(corpus, members.select("group", "number", scope="period")))

    @property
    def gaps(self) -> NDArray[np.int64]:
        """Topics by topics: how many periods after the row's the column's comes."""
        periods = self.table["period"].to_numpy()
        return np.asarray(periods - periods[:, None])


@dataclass(frozen=True)
class Draft:
    topics: PeriodTopics
    terms: pl.DataFrame
    """group, term, weight, rank: each topic's terms, best first."""
    alike: Floats
    """Topics by topics: their similarity."""
    threshold: float
    links: Mask
    """Topics by topics: the row evolves to the column, in the next period."""
    returns: Mask
    """Topics by topics: the row comes back as the column, after a gap."""
    figures: Tables = field(default_factory=dict)
