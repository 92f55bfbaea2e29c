"""The network of co-word clusters, with their roles."""

import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.network import node_link
from patent_atlas.app.charts.style import GREY, PALETTE

ROLES = {
    "principal": ("Principal", PALETTE[5], "square"),
    "secondary": ("Secondary", PALETTE[0], "circle"),
    "isolated": ("Isolated", GREY, "triangle-up"),
}


def cluster_network(clusters: pl.DataFrame, links: pl.DataFrame, *, height: int = 760) -> go.Figure:
    """`clusters`: id, name, role, crossroads, size, patents. `links`: start, end, links."""
    role = pl.col("role")

    def by_role(part: int) -> pl.Expr:
        return role.replace_strict({name: look[part] for name, look in ROLES.items()}, return_dtype=pl.String)

    crossroads = pl.when("crossroads").then(pl.lit(", a crossroads")).otherwise(pl.lit(""))
    nodes = clusters.sort(role.cast(pl.Enum(list(ROLES))), "id").select(
        "id",
        label=pl.col("name").str.split_exact(", ", 1).struct[0].str.split("、").list.first(),
        hover=pl.format("{}\n{}{}\n{} terms, {} patents", "name", by_role(0), crossroads, "size", "patents"),
        size="patents",
        group=by_role(0),
        colour=by_role(1),
        symbol=by_role(2),
        kind=pl.lit("cluster"),
    )
    weighted = links.select(
        "start",
        "end",
        weight="links",
        label=pl.format("{} links between terms", "links"),
        kind=pl.lit("cluster_link"),
        key=pl.format("{} {}", "start", "end"),
    )
    return node_link(nodes, weighted, arrows=True, unit="patents", height=height)
