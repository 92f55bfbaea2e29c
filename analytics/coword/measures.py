"""What each cluster is like: the paper's ceiling and saturation (§2.4), and Callon's strategic diagram."""

import polars as pl

TERMS_IN_NAME = 3


def cluster_measures(members: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """cluster, size, ceiling, saturation, density, centrality, quadrant. A lone term has no ceiling."""
    strength = pl.col("equivalence")
    internal, external = (pl.col("kind") == kind for kind in ("internal", "external"))
    sums = (
        _link_ends(links)
        .group_by("cluster")
        .agg(
            ceiling=strength.filter(internal).max(),
            saturation=strength.filter(internal).min(),
            inner=strength.filter(internal).sort().sum() / 2,
            outer=strength.filter(external).sort().sum(),
        )
    )
    return (
        members.group_by("cluster")
        .agg(size=pl.len().cast(pl.Int64))
        .join(sums, on="cluster", how="left")
        .with_columns(
            density=100 * pl.col("inner").fill_null(0) / pl.col("size"),
            centrality=10 * pl.col("outer").fill_null(0),
        )
        .drop("inner", "outer")
        .with_columns(pl.col(pl.Float64).round(6))
        .with_columns(quadrant=_quadrant())
        .sort("cluster")
    )


def with_degrees(members: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """Add `links`: how many of its cluster's internal links each term has."""
    degrees = _link_ends(links.filter(kind="internal")).group_by("term").agg(links=pl.len().cast(pl.Int64))
    return members.join(degrees, on="term", how="left").with_columns(pl.col("links").fill_null(0))


def cluster_names(members: pl.DataFrame) -> pl.DataFrame:
    """cluster, name: its terms of highest degree, and among equals those in most patents."""
    return (
        members.sort("links", "patents", "name", descending=[True, True, False])
        .group_by("cluster")
        .agg(pl.col("name").head(TERMS_IN_NAME).str.join(", "))
    )


def _link_ends(links: pl.DataFrame) -> pl.DataFrame:
    return pl.concat(
        links.select("equivalence", "kind", term=side, cluster=f"{side}_cluster") for side in ("start", "end")
    )


def _quadrant() -> pl.Expr:
    central, dense = (pl.col(name) > pl.median(name) for name in ("centrality", "density"))
    return (
        pl.when(central & dense)
        .then(pl.lit("motor"))
        .when(central)
        .then(pl.lit("basic"))
        .when(dense)
        .then(pl.lit("niche"))
        .otherwise(pl.lit("emerging or declining"))
    )
