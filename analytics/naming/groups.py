"""Groups of patents, and what sets each apart from the whole atlas."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.caching import once_per_corpus
from patent_atlas.analytics.duplicates import duplicate_groups
from patent_atlas.analytics.matrices import patent_matrix
from patent_atlas.corpus import Corpus

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Groups:
    ids: pl.Series
    scopes: list[object]
    """For each group, what it shares with the groups that it must be told apart from."""
    members: sparse.csr_array
    """Groups by mined patents, in ones."""
    votes: Floats
    """What each patent counts for. Near-duplicates share a vote, or one applicant's boilerplate would win."""

    @classmethod
    def of(cls, corpus: Corpus, table: pl.DataFrame) -> "Groups":
        """From group, number and, optionally, scope."""
        matrix, ids = patent_matrix(corpus.mined, table, "group")
        scoped = table if "scope" in table.columns else table.with_columns(scope=0)
        scopes = scoped.group_by("group").agg(pl.min("scope")).sort("group")["scope"].to_list()
        copies = duplicate_groups(corpus).select(pl.len().over("group")).to_series().to_numpy()
        return cls(ids, scopes, sparse.csr_array(matrix.T.sign()), copies**-0.75)

    def __len__(self) -> int:
        return len(self.ids)

    def rows(self, place: int) -> NDArray[np.int32]:
        return np.asarray(self.members.indices[self.members.indptr[place] : self.members.indptr[place + 1]])

    def usage(self, uses: sparse.csr_array) -> pl.DataFrame:
        """place (the group's), column, patents, share and weight, from a patent-by-item matrix of ones.

        The weight is the item's part in the group's divergence from the atlas, share · log(share ÷ the
        atlas's share), scaled so that 1 means every member and no one else.
        """
        counts, voted = (
            (self.members @ matrix).sorted_indices().tocoo()
            for matrix in (uses, sparse.diags_array(self.votes) @ uses)
        )
        sizes = (self.members @ self.votes)[voted.row]
        # The atlas is taken as a little larger than it is, so that a group of all its patents has weights.
        atlas = 1.05 * self.votes.sum() + 1
        share, overall = voted.data / sizes, (self.votes @ uses)[voted.col] / atlas
        weight = share * np.log(share / overall) / np.log(atlas / sizes)
        return pl.DataFrame(
            {
                "place": voted.row.astype(np.int64),
                "column": voted.col.astype(np.int64),
                "patents": counts.data.astype(np.int64),
                "share": share,
                "weight": weight.clip(0, 1).round(6),
            }
        )


def presence(
    corpus: Corpus, table: pl.DataFrame, item: str, items: pl.Series | None = None
) -> tuple[sparse.csr_array, pl.Series]:
    """A patent-by-item matrix of ones, and its items."""
    matrix, found = patent_matrix(corpus.mined, table, item, items=items)
    return matrix.sign(), found


@once_per_corpus
def term_presence(corpus: Corpus) -> tuple[sparse.csr_array, pl.Series]:
    return presence(corpus, corpus.candidates, "term")


def ranked(table: pl.DataFrame, count: int, *ties: str | pl.Expr) -> pl.DataFrame:
    """Each group's `count` heaviest rows, with their rank."""
    ordered = table.sort("place", -pl.col("weight"), *ties)
    rank = pl.int_range(1, pl.len() + 1).over("place")
    return ordered.with_columns(rank=rank).filter(pl.col("rank") <= count)
