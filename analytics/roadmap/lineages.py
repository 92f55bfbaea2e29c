"""Lineages: chains of topics, each the closest heir of the one before."""

import numpy as np
import polars as pl

from patent_atlas.analytics.communities import Membership, by_size, indicator
from patent_atlas.analytics.roadmap.draft import Draft
from patent_atlas.analytics.roadmap.events import has
from patent_atlas.analytics.roadmap.links import pair_table
from patent_atlas.analytics.roadmap.periods import span
from patent_atlas.analytics.roadmap.shares import Shares

MAJORITY = 0.5
CORROBORATING = 2.0


def lineage_ranks(draft: Draft) -> Membership:
    """Each topic's lineage, from 1 for that with the most patents.

    Links join chains end to end, the strongest first, as long as the two chains' topics are on average alike
    enough to be linked. Otherwise a chain would drift, step by step, into another technology.
    """
    pairs = pl.concat(
        pair_table(draft.alike, chosen).sort(-pl.col("similarity"), "start", "end")
        for chosen in (draft.links, draft.returns)
    )
    chains = np.arange(len(draft.alike))
    for start, end in pairs.select(pl.col("start", "end") - 1).iter_rows():
        earlier, later = (np.flatnonzero(chains == chains[topic]) for topic in (start, end))
        alike = draft.alike[np.ix_(earlier, later)].mean() >= draft.threshold
        if alike and earlier[-1] == start and later[0] == end:
            chains[later] = chains[start]
    sizes = draft.topics.table["size"].to_numpy()
    return np.asarray(by_size(np.repeat(chains, sizes))[sizes.cumsum() - 1] + 1)


def lineage_names(topics: pl.DataFrame, draft: Draft, members: pl.DataFrame) -> pl.Series:
    """For each topic, its lineage's name: the first of these that no higher lineage has taken.

    That of the overall topic that holds most of its patents, and then its own topics', the most central first.
    """
    lineages = topics["lineage"].to_numpy()
    central = (draft.alike * (lineages == lineages[:, None])) @ topics["size"].to_numpy()
    ordered = topics.with_columns(central=central.round(6)).sort("lineage", -pl.col("central"), "id")
    counts = _placed(members, topics).group_by("lineage", "topic_name").len()
    majorities = counts.filter(pl.col("len") > MAJORITY * pl.sum("len").over("lineage"))
    names: dict[int, str] = {}
    for (lineage,), chain in ordered.group_by("lineage", maintain_order=True):
        name, first_year, last_year = chain.select("name", "first_year", "last_year").row(0)
        overall = majorities.filter(lineage=lineage)["topic_name"] if len(chain) > 1 else ()
        free = [each for each in (*overall, *chain["name"]) if each not in names.values()]
        names[lineage] = free[0] if free else f"{name} ({span(first_year, last_year)})"
    return topics["lineage"].replace_strict(names)


def lineage_table(topics: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """A row for each lineage. `members` has each patent's group, year, complete and overall topic."""
    table = topics.group_by("lineage").agg(
        name=pl.first("lineage_name"),
        first_year=pl.min("first_year"),
        last_year=pl.max("last_year"),
        topics=pl.len().cast(pl.Int64),
        patents=pl.sum("size"),
        first_share=pl.first("share"),
        last_share=pl.last("share"),
        has_history=(pl.len() > 1) | (has("born") | has("ended")).any(),
    )
    trend = pl.when("has_history").then(_trends(_placed(members, topics))).otherwise(pl.lit("steady"))
    return table.sort("lineage").with_columns(trend=trend).drop("has_history")


def _placed(members: pl.DataFrame, topics: pl.DataFrame) -> pl.DataFrame:
    return members.join(topics.select("lineage", group="id"), on="group", maintain_order="left")


def _trends(members: pl.DataFrame) -> pl.Series:
    """A chain also gains or loses patents when topics are cut differently, so the overall topics must agree."""
    own, overall = (
        Shares.of(members.filter("complete"), members.select("number", item=column))
        for column in ("lineage", "topic")
    )
    mix = (
        indicator(members["lineage"].to_numpy() - 1)
        @ indicator(members["topic"].rank("dense").to_numpy() - 1).T
    )
    around = mix @ overall.slopes() / mix.sum(axis=1)
    return pl.Series(np.where(around * np.sign(own.slopes()) >= CORROBORATING, own.trends(), "steady"))
