"""The sections that show the analytics jobs' results."""

from collections.abc import Iterator
from math import ceil

import polars as pl

from patent_atlas.app import findings
from patent_atlas.app.atlas import Atlas
from patent_atlas.app.charts.backtest import backtest
from patent_atlas.app.charts.clusters import cluster_network
from patent_atlas.app.charts.map import patent_map
from patent_atlas.app.charts.roadmap import roadmap as roadmap_chart
from patent_atlas.app.charts.style import topic_colour
from patent_atlas.app.charts.years import trend_bubbles
from patent_atlas.app.report.blocks import Block, Chart, Leads, Note, Table, Text
from patent_atlas.app.summary import counted
from patent_atlas.app.views import clusters as cluster_views
from patent_atlas.app.views import landscape
from patent_atlas.app.views import opportunities as lead_views
from patent_atlas.app.views import roadmap as roadmap_views
from patent_atlas.app.views import topics as topic_views
from patent_atlas.app.views.shifts import compared_years
from patent_atlas.app.wording import span, spans

FEW_CLUSTERS, MANY_CLUSTERS, CLUSTERS_LISTED = 25, 60, 8
LANES = 36
"""As many rows of a chart as a printed page holds."""
MOST_DOTS = 30_000
"""With more, the file would be too large to send by mail."""
LEADS_LISTED = 4
LISTS = {
    "emerging": "Terms whose use is recent and growing.",
    "unusual": "Terms that lie far from the field's main themes, and that several patents share.",
    "outliers": "Clusters of words that lie apart from the field's other words.",
}


def the_map(atlas: Atlas) -> Iterator[Block]:
    points = topic_views.map_points(atlas)
    drawn = points.gather_every(max(1, ceil(len(points) / MOST_DOTS)))
    yield Chart(
        f"{len(drawn):,} of the " * (len(drawn) < len(points))
        + f"{counted(len(points), 'patent')}, placed by what their texts say",
        patent_map(drawn, height=720),
        "Patents that lie close together are alike. The axes mean nothing, and nor do long distances: "
        "an empty place is no gap in the market.",
    )


def topics(atlas: Atlas) -> Iterator[Block]:
    years, shifts = landscape.filings(atlas), topic_views.topic_shifts(atlas)
    found = topic_views.topics(atlas).join(shifts.drop("name"), on="topic", how="left", maintain_order="left")
    earlier, recent = map(spans, compared_years(years))
    arrows = pl.col("shift").replace_strict({"rising": "▲ rising", "falling": "▼ falling"}, default="")
    rows = found.select(
        Topic="name",
        **{"What its patents say": pl.col("label"), "Terms": pl.col("terms").list.head(3)},
        Patents="patents",
        Share="share",
        Lately=arrows,
    )
    caption = "Names, statements and terms are drawn from the patents' own words."
    if found["shift"].is_not_null().any():
        caption += f" Lately: its share in {recent} against {earlier}, where the change is beyond chance."
    else:
        rows = rows.drop("Lately")
    yield Text(f"{findings.largest_topics(found)} {findings.moving_topics(shifts, years)}")
    yield Table("What the field is made of", rows, caption, list(map(topic_colour, found["topic"])))
    if len(years) > 1:
        largest = topic_views.topic_years(atlas).filter(pl.col("key").is_in(found["topic"][:LANES].to_list()))
        yield Chart(
            "Each topic over the years",
            trend_bubbles(largest, years),
            f"The {LANES} largest of {len(found)} topics." * (len(found) > LANES),
        )


def coword_network(atlas: Atlas) -> Iterator[Block]:
    clusters, links = cluster_views.clusters(atlas)
    if clusters.is_empty():
        yield Note("No technical terms are used together often enough to form a cluster.")
        return
    largest = clusters.sort("patents", "id", descending=[True, False])
    linked = largest.filter(pl.col("role") != "isolated")
    drawn = pl.concat([linked, largest.filter(role="isolated")])[
        : min(max(len(linked), FEW_CLUSTERS), MANY_CLUSTERS)
    ]
    yield Text(
        f"Technical terms that patents use together form {counted(len(clusters), 'cluster')}, of which "
        f"{len(linked) or 'none'} link to others. A principal cluster is a theme in its own right, a secondary one "
        "extends another, and an isolated one stands alone."
    )
    yield Chart(
        "How the clusters of terms are linked",
        cluster_network(drawn, links, height=min(720, 320 + 10 * len(drawn))),
        f"{len(drawn)} of the {len(clusters)} clusters are drawn, linked and large ones first. "
        * (len(drawn) < len(clusters))
        + "Each is named by its leading term. An arrow points to the cluster that extends the other.",
    )
    yield Table(
        "The most widely used clusters",
        largest[:CLUSTERS_LISTED].select(
            pl.col("name").alias("Leading terms"), Role="role", Terms="size", Patents="patents"
        ),
    )


def roadmap(atlas: Atlas) -> Iterator[Block]:
    found, links, stages = roadmap_views.roadmap(atlas)
    lineages = found["lineage"].n_unique()
    yield Text(
        f"Each of {found['period'].n_unique()} periods was divided into topics of its own, {len(found):,} in all. "
        f"Topics that carry one another on form {counted(lineages, 'lineage')}. {findings.youngest_lineages(found)}"
    )
    yield Chart(
        "How the topics followed one another",
        roadmap_chart(found, links, stages, lineages=LANES),
        f"The {LANES} largest lineages. "
        * (lineages > LANES)
        + "A row is a lineage, in the colour of the overall topic that holds most of it. "
        "Years with few patents are joined into one period.",
    )
    if len(stages):
        years = [span(first, last) for first, last in stages.select("first_year", "last_year").rows()]
        rows = stages.select(Stage=pl.col("name").str.to_titlecase(), Years=pl.Series(years), Why="reason")
        yield Table("Stages", rows)


def opportunities(atlas: Atlas) -> Iterator[Block]:
    found = lead_views.opportunities(atlas)
    if found.is_empty():
        yield Note("No lead was found that several independent patents share.")
        return
    yield Text(
        "These are leads to look into. They are not forecasts, and say nothing about freedom to operate. "
        + lead_views.track_record(atlas)
    )
    shown: list[str] = []
    for (name,), leads in found.group_by("list", maintain_order=True):
        fresh = leads.filter(~pl.col("name").is_in(shown))[:LEADS_LISTED]
        shown += fresh["name"].to_list()
        others = leads.filter(~pl.col("id").is_in(fresh["id"].to_list()))["name"]
        also = f" Also on this list: {'; '.join(others)}." if len(others) else ""
        yield Leads(name.capitalize(), LISTS[name] + also, fresh.to_dicts())
    if (record := lead_views.backtest(atlas)) is not None and record["lift"].is_not_null().any():
        yield Chart(
            "How earlier picks fared",
            backtest(record),
            "Each method was shown only the patents up to a past year, and its picks were judged on the three years "
            "after. Held: the term kept at least twice its earlier share of the patents. Grew further: it rose by "
            "half again over its recent share. An interval that reaches down to chance shows no foresight.",
        )
