"""Which cluster each term is in, and what that makes of each link.

`members` is term, cluster. Placed links gain start_cluster, end_cluster and kind.
"""

import igraph
import polars as pl

from patent_atlas.analytics.communities import leiden
from patent_atlas.analytics.coword.coulter import internal_links


def coulter_clusters(
    links: pl.DataFrame, *, max_terms: int, max_links: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The members and the placed links of Coulter's two passes over the mutual links."""
    mutual = links.filter("mutual")
    inside = internal_links(mutual, max_terms=max_terms, max_links=max_links)
    internal = mutual.with_columns(cluster=inside).drop_nulls("cluster")
    members = pl.concat(internal.select(term=side, cluster="cluster") for side in ("start", "end")).unique()
    others = _placed(links.filter(~pl.col("mutual")), members.clear(), internal=pl.lit(False))
    return members, pl.concat([_placed(mutual, members, internal=pl.lit(inside.is_not_null())), others])


def leiden_clusters(
    links: pl.DataFrame, terms: int, *, resolution: float, seed: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The members and the placed links of Leiden's communities, numbered from the largest."""
    graph = igraph.Graph(n=terms, edges=links.select("start", "end").rows())
    graph.es["weight"] = links["equivalence"].to_list()
    members = pl.DataFrame(
        {"term": range(terms), "cluster": leiden(graph, resolution=resolution, seed=seed) + 1}
    )
    return members, _placed(links, members, internal=pl.col("start_cluster") == pl.col("end_cluster"))


def _placed(links: pl.DataFrame, members: pl.DataFrame, *, internal: pl.Expr) -> pl.DataFrame:
    cluster_of = pl.col("start", "end").replace_strict(
        members["term"], members["cluster"], default=None, return_dtype=pl.Int64
    )
    external = pl.col("start_cluster") != pl.col("end_cluster")
    return links.with_columns(cluster_of.name.suffix("_cluster")).with_columns(
        kind=pl.when(internal)
        .then(pl.lit("internal"))
        .when(external)
        .then(pl.lit("external"))
        .otherwise(pl.lit("unused"))
    )
