"""Which topics carry on which."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.roadmap.draft import Draft, Mask

PAPER_THRESHOLD = 0.5
PERCENTILE = 98
LOWEST_THRESHOLD = 0.15
SHARE_OF_USUAL_MATCH = 0.4
NEAR_BEST = 0.9
LONGEST_RETURN = 4
SHARED_TERMS = 8


def term_cosines(terms: pl.DataFrame, topics: int) -> Floats:
    """Topics by topics, from group, term and weight."""
    columns = terms["term"].rank("dense").to_numpy().astype(np.int64)
    cells = (terms["weight"].to_numpy(), (terms["group"].to_numpy() - 1, columns))
    weights = sparse.csr_array(cells, shape=(topics, len(terms) + 1), dtype=np.float64)
    products = (weights @ weights.T).toarray()
    lengths = np.sqrt(products.diagonal()).clip(min=1e-12)
    return np.asarray((products / lengths / lengths[:, None]).round(6))


def paper_links(alike: Floats, gaps: NDArray[np.int64]) -> Mask:
    """Section 5.4: every pair from adjacent periods with a cosine of at least 0.5."""
    return np.asarray((gaps == 1) & (alike >= PAPER_THRESHOLD))


def calibrated_threshold(alike: Floats, gaps: NDArray[np.int64]) -> float:
    """What few pairs of one period's topics reach: the clustering itself told those apart.

    Where topics are so distinct that this is near zero, a faint likeness must not pass for descent.
    """
    apart = alike[np.triu(gaps == 0, 1)]
    if not len(apart):
        return PAPER_THRESHOLD
    best_matches = np.where(gaps == 1, alike, 0).max(axis=0)[gaps[0] > 0]
    floor = max(SHARE_OF_USUAL_MATCH * float(np.median(best_matches)), LOWEST_THRESHOLD)
    return round(max(float(np.percentile(apart, PERCENTILE)), floor), 6)


def strongest_links(alike: Floats, allowed: Mask) -> Mask:
    """The allowed pairs in which one is the other's best match, or nearly.

    Without this, two related lines that run side by side would split and merge in every period.
    """
    scores = np.where(allowed, alike, 0)
    lesser_best = np.minimum(scores.max(axis=1, keepdims=True), scores.max(axis=0, keepdims=True))
    return np.asarray(allowed & (scores >= NEAR_BEST * lesser_best))


def returns(alike: Floats, allowed: Mask, gaps: NDArray[np.int64], links: Mask) -> Mask:
    """Each loose end's nearest match across a gap: a small topic can drop out of a period and come back."""
    possible = allowed & (gaps > 1) & (gaps <= LONGEST_RETURN)
    # A period outweighs any difference in similarity.
    scores = np.where(possible, alike - 2 * gaps, -np.inf)
    onward = ~links.any(axis=1, keepdims=True) & (scores == scores.max(axis=1, keepdims=True))
    backward = ~links.any(axis=0, keepdims=True) & (scores == scores.max(axis=0, keepdims=True))
    return np.asarray(possible & (onward | backward))


def pair_table(alike: Floats, chosen: Mask) -> pl.DataFrame:
    """start, end, similarity."""
    starts, ends = np.nonzero(chosen)
    return pl.DataFrame({"start": starts + 1, "end": ends + 1, "similarity": alike[chosen]})


def justified(draft: Draft, chosen: Mask) -> pl.DataFrame:
    """start, end, similarity, shared_terms."""
    pairs = pair_table(draft.alike, chosen)
    shared = (
        pairs.join(draft.terms, left_on="start", right_on="group")
        .join(draft.terms, left_on=["end", "term"], right_on=["group", "term"])
        .sort(-pl.col("weight") * pl.col("weight_right"), "term")
        .group_by("start", "end")
        .agg(shared_terms=pl.col("term").head(SHARED_TERMS))
    )
    return pairs.join(shared, on=["start", "end"], maintain_order="left")
