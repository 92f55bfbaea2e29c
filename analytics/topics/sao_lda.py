"""LDA on a bag of SAOs: "Developing Automatic-Labeled Topic Modeling Based on SAO Structure", section 3.3."""

import numpy as np
import polars as pl
from scipy import sparse

from patent_atlas.analytics.communities import Membership, by_size, indicator
from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.topics.assignment import Assignment
from patent_atlas.analytics.topics.bag import MIN_FREQUENCY, bag_of_saos
from patent_atlas.analytics.topics.lda import Lda
from patent_atlas.analytics.topics.word2vec import looked_up, train_words
from patent_atlas.analytics.vectors.phrases import phrase_words
from patent_atlas.analytics.vectors.space import WordVectors
from patent_atlas.corpus import Corpus, Result, Vectors
from patent_atlas.errors import CannotRun

COUNTS = (2, 3, 5, 7, 10, 13, 16, 20, 25, 30, 40)
PATENTS_PER_TOPIC = 10
MOST_CURVE_PATENTS = 10_000
HELD_OUT = 0.1
TOP_TOKENS = 10


def fit(corpus: Corpus, vectors: Result, count: int | None) -> Assignment:
    bag, tokens = bag_of_saos(corpus, vectors.tables["SAO-IN_GROUP-SAOGroup"])
    stating = int((np.diff(bag.indptr) > 0).sum())
    if stating < (count or 2):
        raise CannotRun(
            f"sao-lda has too little to count: {stating} patents hold an SAO or pair that {MIN_FREQUENCY} "
            "patents share. Use the method leiden."
        )
    words = train_words(corpus)
    curve = count_curve(bag, _token_vectors(tokens, words, corpus), count, corpus.seed)
    chosen = curve.filter("chosen")["topics"].item()
    topics, weights = main_topics(Lda.fit(bag, chosen, corpus.seed), bag, vectors.arrays["vectors"])
    notes = [f"LDA counted {len(tokens):,} SAO groups, pairs and phrases."]
    if stating < len(topics):
        notes.append(f"{len(topics) - stating:,} patents hold none of them, and joined the nearest topic.")
    return Assignment(topics, weights, words, notes, {"curve": curve})


def count_curve(bag: sparse.csr_array, meanings: Vectors, count: int | None, seed: int) -> pl.DataFrame:
    """topics, perplexity, coherence, chosen.

    The paper reads a low perplexity and a high coherence off the chart. Here each is scaled to 0-1 over the
    curve, and the count with the greatest coherence less perplexity is chosen, unless one is given.
    """
    random = np.random.default_rng(seed)
    sample = bag[np.sort(random.permutation(np.flatnonzero(np.diff(bag.indptr)))[:MOST_CURVE_PATENTS])]
    seen, unseen = _split(sample, random)
    counts = {each for each in COUNTS if each * PATENTS_PER_TOPIC <= sample.shape[0]} | {count or 2}
    rows = []
    for topics in sorted(counts):
        model = Lda.fit(seen, topics, seed)
        rows.append((topics, round(model.perplexity(unseen), 2), round(coherence(model, meanings), 4)))
    curve = pl.DataFrame(rows, ["topics", "perplexity", "coherence"], orient="row")
    best = pl.col("topics").get((_scaled("coherence") - _scaled("perplexity")).arg_max())
    return curve.with_columns(chosen=pl.col("topics") == (count or best))


def coherence(model: Lda, meanings: Vectors) -> float:
    """Equation 3: the mean cosine between a topic's top tokens, over all topics."""
    top = meanings[np.argsort(-model.tokens, axis=0, kind="stable")[:TOP_TOKENS].T]
    starts, ends = np.triu_indices(top.shape[1], 1)
    return float((top[:, starts] * top[:, ends]).sum() / max(len(top) * len(starts), 1))


def main_topics(model: Lda, bag: sparse.csr_array, vectors: Vectors) -> tuple[Membership, Floats]:
    """Each patent's likeliest topic and its share. A patent with an empty bag joins the nearest topic."""
    stating = np.diff(bag.indptr) > 0
    topics = model.mixtures.argmax(axis=1)
    for empty in np.setdiff1d(np.arange(model.mixtures.shape[1]), topics[stating]):
        spare = stating & (np.bincount(topics, stating)[topics] > 1)
        topics[np.where(spare, model.mixtures[:, empty], -1).argmax()] = empty
    centres = unit_rows(indicator(topics[stating]) @ vectors[stating])
    topics[~stating] = (vectors[~stating] @ centres.T).argmax(axis=1)
    return by_size(topics), model.mixtures[np.arange(len(topics)), topics].astype(np.float64)


def _split(bag: sparse.csr_array, random: np.random.Generator) -> tuple[sparse.csr_array, sparse.csr_array]:
    """A tenth of the cells is held out: on its own tokens, a model with more topics always fits better."""
    unseen = bag.copy()
    unseen.data *= random.random(bag.nnz) < HELD_OUT
    return bag - unseen, unseen


def _scaled(column: str) -> pl.Expr:
    return ((pl.col(column) - pl.min(column)) / (pl.max(column) - pl.min(column))).fill_nan(0)


def _token_vectors(tokens: pl.Series, words: WordVectors, corpus: Corpus) -> Vectors:
    split = [phrase_words(token.replace("|", " ").replace("_", " "), corpus.language) for token in tokens]
    each = looked_up(words, [word for token in split for word in token])
    return unit_rows(indicator(np.repeat(np.arange(len(split)), [len(token) for token in split])) @ each)
