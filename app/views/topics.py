"""The topics, their trends, and the patents' places on the map."""

from typing import Any

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.views.landscape import filings
from patent_atlas.app.views.reading import CHOSEN, Patents, from_recipe
from patent_atlas.app.views.shifts import compared_years, share_shifts

_POINTS: dict[str, Any] = {
    "number": str,
    "title": str,
    "x": float,
    "y": float,
    "year": int,
    "topic": int,
    "topic_name": str,
    "applicants": pl.List(pl.String),
}


def topics(atlas: Atlas, patents: Patents = None) -> pl.DataFrame:
    """topic, name, patents, share, mean_year, label, terms: the largest first."""
    columns = {"topic": int, "name": str, "patents": int, "share": float, "mean_year": float, "label": str}
    return from_recipe(atlas, "topics", {**columns, "terms": pl.List(pl.String)}, patents=patents)


def topic_years(atlas: Atlas, patents: Patents = None) -> pl.DataFrame:
    """key, name, year, patents: of the topics that have a dated patent."""
    columns = {"topic": int, "name": str, "year": int, "patents": int}
    trend = from_recipe(atlas, "topic-trend", columns, patents=patents).rename({"topic": "key"})
    return trend.filter(pl.sum("patents").over("key") > 0)


def topic_shifts(atlas: Atlas, patents: Patents = None) -> pl.DataFrame:
    """topic, name and the columns of `share_shifts`, for the recent complete years against those before."""
    earlier, recent = compared_years(filings(atlas, patents))
    counts = (
        topic_years(atlas, patents)
        .group_by(pl.col("key").alias("topic"), "name", maintain_order=True)
        .agg(
            before=pl.col("patents").filter(pl.col("year").is_in(earlier)).sum(),
            after=pl.col("patents").filter(pl.col("year").is_in(recent)).sum(),
        )
    )
    return share_shifts(counts)


def map_points(atlas: Atlas, patents: Patents = None) -> pl.DataFrame:
    """number, title, x, y, year, topic, topic_name, applicant (of several, the one with the most patents)."""
    with atlas.reading() as database:
        # In one list, because the driver builds its records slowly.
        [[rows]] = database.read(
            f"{CHOSEN} WHERE p.x IS NOT NULL OPTIONAL MATCH (p)-[:IN_TOPIC]->(t:Topic) RETURN collect("
            "[p.number, p.title, p.x, p.y, p.year, t.id, t.name, [(p)-[:FILED_BY]->(a) | a.name]])",
            patents=patents,
        )
    points = pl.DataFrame(rows, schema=_POINTS, orient="row")
    largest = (
        points.select("number", applicant="applicants")
        .explode("applicant")
        .sort(pl.len().over("applicant"), "applicant", descending=[True, False])
        .unique("number", keep="first")
    )
    return points.drop("applicants").join(largest, on="number", how="left").sort("number")
