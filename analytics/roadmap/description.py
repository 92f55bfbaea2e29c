"""A method's draft, as the graph holds it."""

import numpy as np
import polars as pl

from patent_atlas.analytics.roadmap.bursts import burst_tables
from patent_atlas.analytics.roadmap.draft import TOP_TERMS, Draft
from patent_atlas.analytics.roadmap.events import events
from patent_atlas.analytics.roadmap.lineages import lineage_names, lineage_ranks, lineage_table
from patent_atlas.analytics.roadmap.links import justified
from patent_atlas.analytics.roadmap.means import changes_of_means
from patent_atlas.analytics.roadmap.notes import notes
from patent_atlas.analytics.roadmap.periods import Timeline
from patent_atlas.analytics.roadmap.stages import FIGURES, Evidence, find_stages, stage_table
from patent_atlas.analytics.roadmap.trends import SCHEMES, class_trends
from patent_atlas.analytics.topics.classes import class_links
from patent_atlas.corpus import Corpus, Earlier, Result, Tables

MAIN_CLASSES = 3


def described(corpus: Corpus, earlier: Earlier, time: Timeline, draft: Draft, method: str) -> Result:
    overall = earlier["topics"].tables["Patent-IN_TOPIC-Topic"].select(number="start", topic="end")
    overall = overall.join(
        earlier["topics"].tables["Topic"].select(topic="id", topic_name="name"), on="topic"
    )
    members = draft.topics.members.join(overall, on="number", maintain_order="left")
    changes = changes_of_means(corpus, draft)
    topics = _nodes(draft, members).with_columns(change_of_means=pl.col("id").is_in(changes["end"].implode()))
    staged, periods = _stages(corpus, time, draft, topics)
    classes, class_shares = _classes(corpus, members)
    tables = {
        "PeriodTopic": topics.drop("patents"),
        "Patent-IN_PERIOD_TOPIC-PeriodTopic": members.select(start="number", end="group"),
        "PeriodTopic-EVOLVES_TO-PeriodTopic": justified(draft, draft.links).with_columns(main=_main(topics)),
        "PeriodTopic-RESUMES_AS-PeriodTopic": justified(draft, draft.returns).with_columns(
            main=_main(topics)
        ),
        "PeriodTopic-CHANGES_MEANS_TO-PeriodTopic": changes,
        "PeriodTopic-NEAREST_TOPIC-Topic": _nearest_topics(members),
        **staged,
        **classes,
        **burst_tables(corpus, earlier, draft.topics.namer.groups.votes),
    }
    figures = {"periods": periods, "lineages": lineage_table(topics, members), "class_shares": class_shares}
    arrays = {"method": np.array([method]), "threshold": np.array([draft.threshold])}
    return Result(tables, notes(corpus, tables, figures), arrays, figures | draft.figures)


def _nodes(draft: Draft, members: pl.DataFrame) -> pl.DataFrame:
    namer = draft.topics.namer
    terms = draft.terms.sort("rank").group_by(id="group").agg(terms=pl.col("term").head(TOP_TERMS))
    labels = namer.saos(1).select(id="group", label="text")
    named = draft.topics.table.join(terms, on="id", how="left").join(labels, on="id", how="left")
    topics = named.sort("id").with_columns(
        pl.col("terms").fill_null([]),
        pl.col("label").fill_null(""),
        name=namer.names()["name"],
        share=(pl.col("size") / pl.col("patents")).round(6),
        events=events(draft.topics.table, draft.links, draft.returns),
        lineage=lineage_ranks(draft),
    )
    return topics.with_columns(lineage_name=lineage_names(topics, draft, members))


def _main(topics: pl.DataFrame) -> pl.Expr:
    """The link's end is the next topic of its start's lineage."""
    heirs = topics.select(pl.col("id").shift(-1, fill_value=0).over("lineage")).to_series()
    return pl.lit(heirs).gather(pl.col("start") - 1) == pl.col("end")


def _nearest_topics(members: pl.DataFrame) -> pl.DataFrame:
    return (
        members.group_by(start="group", end="topic")
        .len("share")
        .with_columns((pl.col("share") / pl.sum("share").over("start")).round(6))
        .sort("start", -pl.col("share"), "end")
        .unique("start", keep="first", maintain_order=True)
    )


def _stages(
    corpus: Corpus, time: Timeline, draft: Draft, topics: pl.DataFrame
) -> tuple[Tables, pl.DataFrame]:
    """The tables, and each period with its figures."""
    evidence = Evidence.of(corpus, draft, topics)
    stages = find_stages(evidence)
    placed = pl.DataFrame(
        [(period, at, name) for at, (name, periods) in enumerate(stages.items(), 1) for period in periods],
        {"period": pl.Int64, "end": pl.Int64, "stage": pl.String},
        orient="row",
    )
    tables = {
        "Stage": stage_table(evidence, stages, time.patents),
        "PeriodTopic-IN_STAGE-Stage": topics.join(placed, on="period")
        .select(start="id", end="end")
        .sort("start"),
    }
    figures = pl.DataFrame([evidence.figures([period]) for period in time.periods["period"]], FIGURES)
    periods = time.periods.hstack(figures).with_columns(
        topics=topics["period"].unique_counts().cast(pl.Int64)
    )
    return tables, periods.join(placed.drop("end"), on="period", how="left", maintain_order="left")


def _classes(corpus: Corpus, members: pl.DataFrame) -> tuple[Tables, pl.DataFrame]:
    """The tables, and the yearly shares."""
    tables, yearly = {}, []
    for scheme in SCHEMES:
        common = class_links(
            corpus.classes.filter(pl.col("scheme") == scheme), members.select("number", "group")
        )
        tables[f"PeriodTopic-HAS_CLASS-{scheme}"] = common.sort("start", -pl.col("weight"), "end").filter(
            pl.int_range(pl.len()).over("start", pl.col("end").str.contains("/")) < MAIN_CLASSES
        )
        tables[scheme], shares = class_trends(corpus, scheme)
        yearly.append(shares)
    return tables, pl.concat(yearly)
