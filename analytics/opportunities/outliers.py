"""Outlier keywords, after "Technology Opportunity Analysis Based on Machine Learning", §3.3-3.4."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import numpy as np
import polars as pl
from gensim.models import Word2Vec
from sklearn.manifold import TSNE
from sklearn.neighbors import LocalOutlierFactor
from threadpoolctl import threadpool_limits

from patent_atlas.analytics.opportunities.unusual import NEIGHBOURS, SUBSETS, fences
from patent_atlas.corpus import Corpus

DIMENSIONS, WINDOW = 100, 3
PATENTS_PER_SUBSET = 100
MIN_COUNT = 5
FEWEST_WORDS, MOST_WORDS = 2 * NEIGHBOURS, 3000
PLANE = pl.Schema(
    {
        "subset": pl.Int64,
        "word": pl.String,
        "x": pl.Float64,
        "y": pl.Float64,
        "lof": pl.Float64,
        "outlier": pl.Boolean,
    }
)


def keyword_planes(corpus: Corpus) -> pl.DataFrame:
    """Each subset's nouns on its own plane, with their outlier factors. Subsets of too few nouns are left out."""
    count = int(np.clip(len(corpus.mined) // PATENTS_PER_SUBSET, 1, SUBSETS))
    homes = np.random.default_rng(corpus.seed).permutation(len(corpus.mined)) % count
    sentences = corpus.sentences.join(
        corpus.mined.select("number", subset=homes), on="number", maintain_order="left"
    )
    texts = (sentences.filter(subset=subset)["nouns"].to_list() for subset in range(count))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return pl.concat(pool.map(_plane, range(count), texts, repeat(corpus.seed)))


def most_flagged(planes: pl.DataFrame) -> pl.Series:
    """The outlier keywords, by how many subsets flag them and then by their highest factor."""
    flagged = planes.filter("outlier").group_by("word").agg(pl.len(), pl.max("lof"))
    return flagged.sort("len", "lof", "word", descending=[True, True, False])["word"]


def lof_spread(planes: pl.DataFrame) -> pl.DataFrame:
    """The paper's Table 6, with the fences."""
    lof = pl.col("lof")
    rows = [
        plane.select(
            pl.first("subset"),
            words=pl.len().cast(pl.Int64),
            mean=lof.mean(),
            std=lof.std(),
            min=lof.min(),
            q1=lof.quantile(0.25, "linear"),
            median=lof.median(),
            q3=lof.quantile(0.75, "linear"),
            max=lof.max(),
            **dict(zip(("low", "high"), fences(plane["lof"].to_numpy()), strict=True)),
        )
        for plane in planes.partition_by("subset")
    ]
    return pl.concat(rows).with_columns(pl.col(pl.Float64).round(4))


def _plane(subset: int, sentences: list[list[str]], seed: int) -> pl.DataFrame:
    model = Word2Vec(vector_size=DIMENSIONS, window=WINDOW, sg=1, min_count=MIN_COUNT, workers=1, seed=seed)
    model.build_vocab(sentences)
    words = model.wv.index_to_key[:MOST_WORDS]
    if len(words) < FEWEST_WORDS:
        return pl.DataFrame(schema=PLANE)
    # OpenMP's limit is each thread's own.
    with threadpool_limits(1, "openmp"):
        model.train(sentences, total_examples=len(sentences), epochs=model.epochs)
        places = (
            TSNE(2, init="pca", random_state=seed).fit_transform(model.wv[words]).astype(np.float64).round(4)
        )
        factors = -LocalOutlierFactor(NEIGHBOURS).fit(places).negative_outlier_factor_.round(4)
    low, high = fences(factors)
    return pl.DataFrame(
        [[subset] * len(words), words, *places.T, factors, (factors < low) | (factors > high)], PLANE
    )
