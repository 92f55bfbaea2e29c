"""The network of clusters: roles, arrows, crossroads and sub-domains (the paper's §2.4 and §2.5)."""

import igraph
import polars as pl

CROSSROADS_NEIGHBOURS = 3


def cluster_pairs(links: pl.DataFrame) -> pl.DataFrame:
    """earlier, later, links, strongest: the external links between each two clusters."""
    sides = ("start_cluster", "end_cluster")
    return (
        links.filter(kind="external")
        .group_by(earlier=pl.min_horizontal(sides), later=pl.max_horizontal(sides))
        .agg(links=pl.len().cast(pl.Int64), strongest=pl.max("equivalence").round(6))
        .sort("earlier", "later")
    )


def scaled_threshold(pairs: pl.DataFrame, clusters: int) -> int:
    """The lowest number of external links to exceed that leaves no more edges than clusters."""
    return int(pairs["links"].sort(descending=True)[clusters]) if pairs.height > clusters else 0


def with_roles(clusters: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """Of two linked clusters, the later is secondary when an external link reaches its saturation.

    That link would have been inside it, had the earlier cluster not taken the term first.
    """
    extensions = edges.join(clusters, left_on="later", right_on="cluster").filter(
        pl.col("strongest") >= pl.col("saturation")
    )
    linked = pl.concat([edges["earlier"], edges["later"]])
    return clusters.with_columns(
        role=pl.when(pl.col("cluster").is_in(extensions["later"].to_list()))
        .then(pl.lit("secondary"))
        .when(pl.col("cluster").is_in(linked.to_list()))
        .then(pl.lit("principal"))
        .otherwise(pl.lit("isolated"))
    )


def arrows(clusters: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """start, end, links. An arrow leaves every principal; between secondaries it leaves the earlier."""
    principals = clusters.filter(role="principal")["cluster"].to_list()
    earlier_leads, later_leads = (pl.col(side).is_in(principals) for side in ("earlier", "later"))
    forwards = edges.filter(earlier_leads | ~later_leads).select(start="earlier", end="later", links="links")
    backwards = edges.filter(later_leads).select(start="later", end="earlier", links="links")
    return pl.concat([forwards, backwards]).sort("start", "end")


def with_places(clusters: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """Add crossroads and subdomain to clusters that are numbered from 1, in order."""
    graph = igraph.Graph(n=clusters.height, edges=(edges.select("earlier", "later") - 1).rows())
    joints = set(graph.articulation_points())
    crossroads = [
        node in joints and degree >= CROSSROADS_NEIGHBOURS for node, degree in enumerate(graph.degree())
    ]
    groups = sorted(
        (group for group in graph.connected_components() if len(group) > 1), key=lambda g: (-len(g), min(g))
    )
    subdomains = {node: rank for rank, group in enumerate(groups, 1) for node in group}
    return clusters.with_columns(
        crossroads=pl.Series(crossroads, dtype=pl.Boolean),
        subdomain=pl.Series([subdomains.get(node) for node in range(clusters.height)], dtype=pl.Int64),
    )
