"""BERT-LDA: "Exploring the Evolution of Core Technologies in Agricultural Machinery", sections 4.3 and 4.4.

The paper doesn't say how LDA takes the vectors. Here a patent's topic mixture and its vector, each of length
one, are set end to end, and k-means on those starts from LDA's topics.
"""

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.cluster import KMeans

from patent_atlas.analytics.communities import Membership, by_size, indicator
from patent_atlas.analytics.elbow import elbow
from patent_atlas.analytics.matrices import patent_matrix
from patent_atlas.analytics.neighbours import Indices, unit_rows
from patent_atlas.analytics.roadmap.draft import TOP_TERMS, Draft, PeriodTopics
from patent_atlas.analytics.roadmap.links import PAPER_THRESHOLD, paper_links, term_cosines
from patent_atlas.analytics.roadmap.periods import Timeline
from patent_atlas.analytics.threads import one_thread
from patent_atlas.analytics.topics.lda import Lda
from patent_atlas.corpus import Corpus, Earlier, Vectors

COUNTS = (1, 2, 4, 6, 9, 12, 17, 24)
PATENTS_PER_TOPIC = 4
MOST_CURVE_PATENTS = 1000
ALPHA = 0.1
CURVE = {"topics": pl.Int64, "perplexity": pl.Float64, "chosen": pl.Boolean}


@one_thread()
def fit(corpus: Corpus, earlier: Earlier, time: Timeline) -> Draft:
    words = corpus.sentences.filter("key").select("number", term="words").explode("term").drop_nulls()
    bag = patent_matrix(corpus.mined, words, "term")[0]
    encoded = earlier["vectors"].arrays["unsmoothed"] if corpus.embeddings is None else corpus.embeddings
    curves = []

    def cluster(rows: Indices) -> Membership:
        own = _shared_words(bag[rows])
        curves.append(curve := perplexity_curve(own, corpus.seed))
        return _topics(own, unit_rows(encoded[rows]), curve.filter("chosen")["topics"].item(), corpus.seed)

    topics = PeriodTopics.found(corpus, time, cluster)
    terms = _top_words(words, topics.members)
    alike = term_cosines(terms, len(topics.table))
    links = paper_links(alike, topics.gaps)
    figure = pl.concat(
        c.select(pl.lit(at, pl.Int64).alias("period"), *CURVE) for at, c in enumerate(curves, 1)
    )
    return Draft(topics, terms, alike, PAPER_THRESHOLD, links, np.zeros_like(links), {"perplexity": figure})


def perplexity_curve(bag: sparse.csr_array, seed: int) -> pl.DataFrame:
    """topics, perplexity (equation 9, on the period's own words), chosen."""
    sample = bag[:: bag.shape[0] // MOST_CURVE_PATENTS + 1]
    counts = [count for count in COUNTS if count * PATENTS_PER_TOPIC <= sample.shape[0]]
    if not counts or not sample.nnz:
        return pl.DataFrame([(1, None, True)], CURVE, orient="row")
    scores = [round(Lda.fit(sample, count, seed, alpha=ALPHA).perplexity(sample), 2) for count in counts]
    chosen = np.equal(counts, elbow(counts, scores))
    return pl.DataFrame([counts, scores, chosen], CURVE, orient="col")


def _shared_words(bag: sparse.csr_array) -> sparse.csr_array:
    return bag[:, np.flatnonzero(bag.sign().sum(axis=0) > 1)]


def _topics(bag: sparse.csr_array, vectors: Vectors, count: int, seed: int) -> Membership:
    if count == 1:
        return np.zeros(len(vectors), np.int64)
    mixtures = Lda.fit(bag, count, seed, alpha=ALPHA).mixtures
    joined = np.hstack([unit_rows(mixtures), vectors], dtype=np.float64)
    likeliest = by_size(mixtures.argmax(axis=1))
    centres = indicator(likeliest) @ joined / np.bincount(likeliest)[:, None]
    return by_size(KMeans(len(centres), init=centres, n_init=1).fit_predict(joined))


def _top_words(words: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Each topic's likeliest words, weighted by their counts."""
    return (
        words.join(members, on="number")
        .group_by("group", "term")
        .agg(weight=pl.len().cast(pl.Float64))
        .sort("group", -pl.col("weight"), "term")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("group"))
        .filter(pl.col("rank") <= TOP_TERMS)
    )
