"""Co-word links. Terms are column numbers; a link is start, end (the greater), count, equivalence, mutual."""

from collections.abc import Iterable

import numpy as np
import polars as pl
from scipy import sparse

from patent_atlas.analytics.matrices import pair_counts
from patent_atlas.analytics.terms.nesting import nested_pairs
from patent_atlas.analytics.terms.scores import term_words
from patent_atlas.mined import Language

_PAIR = ["start", "end"]


def with_equivalence(pairs: pl.DataFrame, mentions: sparse.csr_array) -> pl.DataFrame:
    """Add the strength of each link: C_ij² / (C_i · C_j), after Callon et al. (1991)."""
    totals = np.bincount(mentions.indices, minlength=mentions.shape[1])
    starts, ends, together = (pairs[name].to_numpy() for name in (*_PAIR, "count"))
    return pairs.with_columns(equivalence=pl.Series(together**2 / (totals[starts] * totals[ends])))


def all_links(mentions: sparse.csr_array, *, min_count: int) -> pl.DataFrame:
    """Every pair of terms that enough patents share, as in the paper. All count as mutual."""
    return _stored_once(with_equivalence(pl.concat(pair_counts(mentions, min_count=min_count)), mentions))


def strongest_links(
    mentions: sparse.csr_array, overlaps: pl.DataFrame, *, min_count: int, per_term: int
) -> pl.DataFrame:
    """The strongest links of each term. One is mutual when both its terms have it among theirs."""
    return _stored_once(_strongest(pair_counts(mentions, min_count=min_count), mentions, overlaps, per_term))


def with_loose_terms(links: pl.DataFrame, mentions: sparse.csr_array, overlaps: pl.DataFrame) -> pl.DataFrame:
    """Add the strongest link of each term that has none, even if one patent alone makes it."""
    loose = np.setdiff1d(np.arange(mentions.shape[1]), links.select(_PAIR).to_numpy())
    strongest = _strongest(pair_counts(mentions, columns=loose), mentions, overlaps, 1)
    return pl.concat([links, _stored_once(strongest)])


def overlapping_pairs(terms: pl.Series, language: Language) -> pl.DataFrame:
    """start, end, both ways round: one term holds the other, or ends as the other begins.

    "cache line" and "line buffer" occur together because of "cache line buffer", which is no finding.
    """
    numbered = terms.to_frame("term").with_columns(column=pl.int_range(pl.len()))
    nested = nested_pairs(terms, language).select(
        start=pl.col("term").replace_strict(terms, numbered["column"], return_dtype=pl.Int64),
        end=pl.col("longer").replace_strict(terms, numbered["column"], return_dtype=pl.Int64),
    )
    words, cut = pl.col("words"), pl.col("cut")
    halves = (
        numbered.with_columns(words=term_words(terms, language))
        .with_columns(cut=pl.int_ranges(1, words.list.len()))
        .explode("cut")
        .drop_nulls()
        .select("column", head=words.list.head(cut).list.join(" "), tail=words.list.slice(cut).list.join(" "))
    )
    chained = halves.join(halves, left_on="tail", right_on="head").select(start="column", end="column_right")
    pairs = pl.concat([nested, chained])
    return pl.concat([pairs, pairs.select(start="end", end="start")])


def _strongest(
    blocks: Iterable[pl.DataFrame], mentions: sparse.csr_array, overlaps: pl.DataFrame, per_term: int
) -> pl.DataFrame:
    kept = []
    for pairs in blocks:
        theirs = overlaps.filter(pl.col("start").is_in(pairs["start"].unique().implode()))
        links = _strongest_first(with_equivalence(pairs.join(theirs, on=_PAIR, how="anti"), mentions))
        kept.append(links.filter(pl.int_range(pl.len()).over("start") < per_term))
    return pl.concat(kept)


def _stored_once(links: pl.DataFrame) -> pl.DataFrame:
    ordered = links.with_columns(start=pl.min_horizontal(_PAIR), end=pl.max_horizontal(_PAIR))
    return _strongest_first(ordered.group_by(ordered.columns).agg(mutual=pl.len() > 1))


def _strongest_first(links: pl.DataFrame) -> pl.DataFrame:
    return links.sort("equivalence", "count", *_PAIR, descending=[True, True, False, False])
