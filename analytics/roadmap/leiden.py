"""The default roadmap: communities within each period, linked by their vectors and distinctive terms."""

import numpy as np
import polars as pl

from patent_atlas.analytics.communities import Membership, by_size, consensus, indicator, neighbour_graph
from patent_atlas.analytics.neighbours import Indices, unit_rows
from patent_atlas.analytics.roadmap.draft import TOP_TERMS, Draft, PeriodTopics
from patent_atlas.analytics.roadmap.links import calibrated_threshold, returns, strongest_links, term_cosines
from patent_atlas.analytics.roadmap.periods import Timeline
from patent_atlas.analytics.vectors.similar import nearest_others
from patent_atlas.corpus import Corpus, Earlier, Result, Vectors

FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 4, 15
RESOLUTION = 1.3
RUNS = 5
TWIN_COSINE = 0.75
SMALLEST_TOPIC = 4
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
    found = consensus(graph, resolution=RESOLUTION, seed=seed, runs=RUNS)
    return _without_crumbs(_without_twins(found, own), own)[copies]


def _without_twins(topics: Membership, vectors: Vectors) -> Membership:
    """Modularity cuts a large, even topic in two, which would show as a split and then a merge."""
    centres = unit_rows(indicator(topics) @ vectors)
    cosines = np.triu(centres @ centres.T, 1)
    kept, gone = divmod(int(cosines.argmax()), len(centres))
    if cosines[kept, gone] < TWIN_COSINE:
        return topics
    return _without_twins(by_size(np.where(topics == gone, kept, topics)), vectors)


def _without_crumbs(topics: Membership, vectors: Vectors) -> Membership:
    """The patents of a topic too small to mean anything join the nearest. Topics come largest first."""
    kept = max(int((np.bincount(topics) >= SMALLEST_TOPIC).sum()), 1)
    centres = unit_rows(indicator(topics)[:kept] @ vectors)
    return np.where(topics < kept, topics, (vectors @ centres.T).argmax(axis=1))


def _distinctive_terms(topics: PeriodTopics, earlier: Earlier) -> pl.DataFrame:
    """The field's technical terms, made up to twenty with other phrases where a topic has fewer."""
    if "terms" not in earlier:
        return topics.namer.terms(COMPARED_TERMS)
    technical = topics.namer.terms(
        COMPARED_TERMS, earlier["terms"].tables["Term"].filter("technical")["name"]
    )
    others = topics.namer.terms(TOP_TERMS).join(
        technical, on=["group", "term"], how="anti", maintain_order="left"
    )
    return (
        pl.concat([technical.with_columns(technical=True), others.with_columns(technical=False)])
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("group"))
        .filter(pl.col("technical") | (pl.col("rank") <= TOP_TERMS))
    )
