"""Outlier keywords clustered into opportunities: "Technology Opportunity Analysis…", §3.5-3.6."""

import numpy as np
import polars as pl
from sklearn.cluster import KMeans

from patent_atlas.analytics.elbow import elbow
from patent_atlas.analytics.matrices import patent_matrix
from patent_atlas.analytics.opportunities.leads import LEAD
from patent_atlas.analytics.opportunities.outliers import FEWEST_WORDS, MIN_COUNT, keyword_planes, lof_spread
from patent_atlas.analytics.threads import one_thread
from patent_atlas.corpus import Corpus, Tables
from patent_atlas.errors import CannotRun

MOST_CLUSTERS = 10
NAMING_WORDS = 4


@one_thread()
def outlier_leads(corpus: Corpus, count: int) -> tuple[pl.DataFrame, Tables]:
    """The clusters with the highest mean similarity to the others, and the paper's figures."""
    planes = keyword_planes(corpus)
    if planes.is_empty():
        raise CannotRun(
            f"The paper's method needs {FEWEST_WORDS} nouns that are each used {MIN_COUNT} times."
        )
    if not planes["outlier"].any():
        raise CannotRun("No noun lies outside the outlier fences.")
    found = [_clustered(plane, corpus.seed) for plane in planes.filter("outlier").partition_by("subset")]
    members = pl.concat(each for each, _ in found).with_columns(
        cluster=pl.struct("subset", "cluster").rank("dense").cast(pl.Int64)
    )
    clusters, heat_map = _compared(members)
    clusters = clusters.with_columns(opportunity=pl.col("mean_similarity").rank("ordinal", descending=True))
    clusters = clusters.with_columns(
        pl.when(pl.col("opportunity") <= count).then("opportunity").cast(pl.Int64)
    )
    figures = {
        "plane": planes.join(
            members.select("subset", "word", "cluster"),
            on=["subset", "word"],
            how="left",
            maintain_order="left",
        ),
        "lof_spread": lof_spread(planes),
        "elbow": pl.concat(curve for _, curve in found),
        "clusters": clusters,
        "heat_map": heat_map,
    }
    return _leads(clusters), figures


def _clustered(outliers: pl.DataFrame, seed: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """One subset's outliers with their cluster, and its elbow curve."""
    places = outliers.select("x", "y")
    counts = range(1, min(MOST_CLUSTERS, places.n_unique()) + 1)
    fits = [KMeans(count, n_init=10, random_state=seed).fit(places.to_numpy()) for count in counts]
    wcss = np.array([fit.inertia_ for fit in fits]).round(4)
    chosen = elbow(counts, wcss.tolist())
    curve = pl.DataFrame({"subset": outliers["subset"].head(len(fits)), "k": counts, "wcss": wcss})
    return outliers.with_columns(cluster=fits[chosen - 1].labels_), curve.with_columns(
        chosen=pl.col("k") == chosen
    )


def _compared(members: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Subsets share no vector space, so the cosine of two clusters is that of their sets of keywords."""
    clusters = (
        members.sort(-pl.col("lof"), "word")
        .group_by("cluster")
        .agg(pl.first("subset"), words="word")
        .sort("cluster")
    )
    held = patent_matrix(clusters.select(number="cluster"), members.rename({"cluster": "number"}), "word")[0]
    shared = (held @ held.T).toarray()
    cosines = shared / np.sqrt(np.outer(shared.diagonal(), shared.diagonal()))
    starts, ends = np.indices(cosines.shape).reshape(2, -1) + 1
    clusters = clusters.with_columns(
        name=pl.col("words").list.head(NAMING_WORDS).list.join(", "),
        mean_similarity=((cosines.sum(axis=1) - 1) / max(len(cosines) - 1, 1)).round(6),
    )
    return clusters, pl.DataFrame({"start": starts, "end": ends, "similarity": cosines.ravel().round(6)})


def _leads(clusters: pl.DataFrame) -> pl.DataFrame:
    rows = [
        (
            cluster["opportunity"],
            "outliers",
            cluster["opportunity"],
            cluster["name"],
            cluster["words"],
            score := cluster["mean_similarity"],
            ["mean similarity"],
            [score],
            f"These outlying nouns of subset {cluster['subset']} have a mean cosine of {score:.3f} with the "
            "other clusters.",
        )
        for cluster in clusters.drop_nulls("opportunity").sort("opportunity").to_dicts()
    ]
    return pl.DataFrame(rows, LEAD, orient="row")
