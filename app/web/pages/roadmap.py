"""How the field got here: lineages of topics across the years, its stages, and its bursts."""

from functools import partial
from typing import Any

import plotly.graph_objects as go
import polars as pl
import streamlit as st

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.charts.roadmap import CHANGE_OF_MEANS
from patent_atlas.app.charts.roadmap import roadmap as roadmap_chart
from patent_atlas.app.summary import counted
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import years
from patent_atlas.app.views.reading import Patents
from patent_atlas.app.views.roadmap import roadmap
from patent_atlas.app.web import address, drawer, panels, text, visit
from patent_atlas.app.wording import span

LINEAGES = 24
TERMS = 8
SHARED_TERMS = 3
_TERMS = "MATCH (t:PeriodTopic {id: $topic}) UNWIND t.terms AS term RETURN term"
_OTHER_MEANS = f"""MATCH (:PeriodTopic {{id: $topic}})-[r:{CHANGE_OF_MEANS}]-(t)
    RETURN t.id AS period_topic, t.name AS name, t.first_year AS first_year, t.last_year AS last_year,
    t.size AS patents, r.function AS shared_function ORDER BY period_topic"""


def render() -> None:
    visit.require("roadmap")
    topics = visit.read(roadmap, visit.patents())[0]
    if topics.is_empty():
        st.info("None of these patents has both text and a date.", icon=":material/info:")
        return
    shown = {"Roadmap": _roadmap, "Lineages": _lineages, "Stages": _stages}
    panels.views({name: partial(view, topics) for name, view in shown.items()} | {"Bursts": _bursts})
    drawer.show()


def _roadmap(topics: pl.DataFrame) -> None:
    by_id = {row["id"]: row for row in topics.to_dicts()}
    with st.container(horizontal=True, vertical_alignment="center"):
        lit = address.choice(
            "Topic",
            "period_topic",
            by_id,
            lambda topic: (
                f"{span(by_id[topic]['first_year'], by_id[topic]['last_year'])}: {by_id[topic]['name']}"
            ),
            optional=True,
            placeholder="Click or choose a topic to light up its ancestors and descendants",
            label_visibility="collapsed",
        )
        count = topics["lineage"].n_unique()
        scopes = {"largest": f"{LINEAGES} largest lineages", "all": f"All {count}"}
        every = (
            count <= LINEAGES
            or address.choice("Lineages", "lineages", scopes, scopes.__getitem__, buttons=True) == "all"
        )
    panels.whole_atlas("The links, events and stages are")
    with st.container():
        if lit:
            _card(by_id[lit])
    figure = visit.figure(_figure, visit.patents(), lit, None if every else LINEAGES)
    drawer.chart(figure, "roadmap", topics, leads_to={"period_topic": "period_topic"})
    if lit:
        _relatives(lit, topics)


def _figure(atlas: Atlas, patents: Patents, lit: int | None, lineages: int | None) -> go.Figure:
    return roadmap_chart(*visit.read(roadmap, patents), lit=lit, lineages=lineages)


def _card(topic: dict[str, Any]) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(gap="xsmall"):
            facts = [
                ", ".join(topic["events"]).capitalize(),
                topic["label"],
                f"Lineage: {topic['lineage_name']}",
            ]
            text.paragraph(" · ".join(filter(None, facts)))
            text.chips(visit.rows(_TERMS, topic=topic["id"])["term"][:TERMS])
        drawer.button(counted(topic["size"], "patent"), Mark("period_topic", topic["id"]), key="lit")


def _relatives(lit: int, topics: pl.DataFrame) -> None:
    tables = {
        "Where it came from": visit.recipe_rows("topic-ancestors", period_topic=lit),
        "What became of it": visit.recipe_rows("topic-descendants", period_topic=lit),
        "Possible changes of means": visit.rows(_OTHER_MEANS, topic=lit),
    }
    sizes = dict(topics.select("id", "size").rows())
    for at, (title, table) in enumerate(tables.items()):
        if table.is_empty():
            continue
        table = table.rename({table.columns[0]: "id"})
        table = table.with_columns(patents=pl.col("id").replace_strict(sizes, default=0))
        table = table.drop("led_to", "came_from", strict=False).rename(
            lambda name: name.removesuffix("_name")
        )
        table = table.with_columns(pl.col(pl.List(pl.String)).list.head(SHARED_TERMS))
        panels.section(title)
        drawer.table(table, f"relatives-{at}", lambda row: [Mark("period_topic", row["id"])], hide=["id"])


def _lineages(topics: pl.DataFrame) -> None:
    whole = visit.figure_table("roadmap", "lineages")
    assert whole is not None
    sizes = topics.group_by("lineage").agg(patents=pl.sum("size"))
    table = (
        whole.drop("patents", "first_share", "last_share")
        .join(sizes, on="lineage")
        .sort(-pl.col("patents"), "lineage")
    )
    st.caption(
        "A lineage is a chain of topics, each the closest heir of the one before. The trend is of its share."
    )
    panels.whole_atlas("The years and trends are")
    table = table.select("lineage", "name", "patents", pl.exclude("lineage", "name", "patents"))
    drawer.table(table, "lineages", lambda row: [Mark("lineage", row["lineage"])])


def _stages(topics: pl.DataFrame) -> None:
    panels.whole_atlas("Stages and periods are")
    stages = visit.recipe_rows("stages").to_dicts()
    if not stages:
        st.caption("No run of periods differs from the rest by more than chance, so there are no stages.")
    for stage in stages:
        mark = Mark("stage", stage["stage"])
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            with st.container(gap=None):
                text.heading(f"{stage['name'].capitalize()}, {span(stage['first_year'], stage['last_year'])}")
                text.paragraph(stage["reason"])
            drawer.button(counted(len(panels.members(mark)), "patent"), mark, key=f"stage {mark.key}")
    periods = visit.figure_table("roadmap", "periods")
    assert periods is not None
    panels.section("Periods", "Link density is a topic's mean number of predecessors.")
    table = periods.rename({"new_topics": "new_topic_share", "new_classes": "new_class_share"})
    mined = Mark("having", "Text that was mined")
    drawer.table(table, "periods", lambda row: [years(row["first_year"], row["last_year"]), mined])


def _bursts() -> None:
    kinds = {"topic": "Topics", "class": "Classes", "applicant": "Applicants", "term": "Terms"}
    panels.bursts(address.choice("Bursts of", "of", kinds, kinds.__getitem__, buttons=True))
