"""The default roadmap: communities within each period, linked by their vectors and distinctive terms."""

import numpy as np
import polars as pl

from patent_atlas.analytics.communities import Membership, consensus, neighbour_graph
from patent_atlas.analytics.neighbours import Indices, unit_rows
from patent_atlas.analytics.roadmap.draft import Draft, PeriodTopics
from patent_atlas.analytics.roadmap.links import calibrated_threshold, returns, strongest_links, term_cosines
from patent_atlas.analytics.roadmap.periods import Timeline
from patent_atlas.analytics.vectors.similar import nearest_others
from patent_atlas.corpus import Corpus, Earlier, Result

FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 4, 15
RESOLUTION = 1.2
RUNS = 8
COMPARED_TERMS = 50
TERM_SHARE = 0.3


def fit(corpus: Corpus, earlier: Earlier, time: Timeline) -> Draft:
    topics = PeriodTopics.found(
        corpus, time, lambda rows: _communities(earlier["vectors"], rows, corpus.seed)
    )
    terms = _distinctive_terms(topics, earlier)
    groups = topics.namer.groups
    centres = unit_rows(groups.members @ (groups.votes[:, None] * earlier["vectors"].arrays["vectors"]))
    by_terms = term_cosines(terms, len(centres))
    alike = ((1 - TERM_SHARE) * (centres @ centres.T) + TERM_SHARE * by_terms).round(4)
    gaps = topics.gaps
    threshold = calibrated_threshold(alike, gaps)
    allowed = (alike >= threshold) & (by_terms > 0)
    links = strongest_links(alike, allowed & (gaps == 1))
    return Draft(topics, terms, alike, threshold, links, returns(alike, allowed, gaps, links))


def _communities(vectors: Result, rows: Indices, seed: int) -> Membership:
    """Patents with one abstract count once, and so share a topic."""
    _, first, copies = np.unique(vectors.arrays["originals"][rows], return_index=True, return_inverse=True)
    if len(first) <= FEWEST_NEIGHBOURS:
        return np.zeros(len(rows), np.int64)
    neighbours = int(np.clip(len(first) ** 0.5 / 2, FEWEST_NEIGHBOURS, MOST_NEIGHBOURS))
    own = vectors.arrays["vectors"][rows[first]]
    graph = neighbour_graph(*nearest_others(own, np.arange(len(own), dtype=np.int32), neighbours))
    return consensus(graph, resolution=RESOLUTION, seed=seed, runs=RUNS)[copies]


def _distinctive_terms(topics: PeriodTopics, earlier: Earlier) -> pl.DataFrame:
    """The field's technical terms, or any terms in an atlas too small to have a hundred."""
    technical = earlier["terms"].tables["Term"].filter("technical")["name"] if "terms" in earlier else None
    enough = technical is not None and len(technical) >= 100
    return topics.namer.terms(COMPARED_TERMS, technical if enough else None)
