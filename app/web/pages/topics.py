"""What the field is made of: all topics together, or one."""

import polars as pl
import streamlit as st

from patent_atlas.app.charts.style import ACCENT, topic_colour
from patent_atlas.app.charts.tree import outline
from patent_atlas.app.views import landscape, topics
from patent_atlas.app.views.classes import class_tree
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import BOTH, both
from patent_atlas.app.views.shifts import compared_years
from patent_atlas.app.web import address, drawer, panels, visit
from patent_atlas.app.web.pages import applicants_field, topics_one
from patent_atlas.app.wording import spans

LEAST_SHARE = 0.1
LEAVES = 6


def render() -> None:
    visit.require("topics")
    names = dict(visit.read(topics.topics).select("topic", "name").rows())
    topic = address.choice(
        "Topic",
        "topic",
        names,
        lambda topic: f"{topic}. {names[topic]}",
        optional=True,
        placeholder="All topics. Choose one, or click its row",
        label_visibility="collapsed",
    )
    if topic:
        topics_one.render(topic)
    elif visit.read(topics.topics, visit.patents()).is_empty():
        st.info("None of these patents has text, so none has a topic.", icon=":material/info:")
    else:
        panels.views(
            {"List": _list, "Trends": _trends, "Applicants": applicants_field.by_topic, "Classes": _classes}
        )
    drawer.show()


def _list() -> None:
    patents = visit.patents()
    shifts = visit.read(topics.topic_shifts, patents).select("topic", trend="shift")
    table = visit.read(topics.topics, patents).join(shifts, on="topic", how="left", maintain_order="left")
    table = table.select("topic", "name", "patents", "share", "trend", "label", "terms")
    table = panels.with_sparklines(table, "topic", visit.read(topics.topic_years, patents))
    drawer.menu(table, "topics", "topic", hide=["terms"])
    earlier, recent = compared_years(visit.read(landscape.filings, patents))
    if recent:
        st.caption(
            f"A trend is a change of share from {spans(earlier)} to {spans(recent)} that is beyond chance."
        )


def _trends() -> None:
    panels.trends(visit.read(topics.topic_years, visit.patents()), "topic")


def _classes() -> None:
    """The topic-to-class tree of "Developing Automatic-Labeled Topic Modeling…", Fig. 13."""
    scheme = panels.main_scheme()
    placed = visit.recipe_rows("topic-classes", limit=panels.EVERY_ROW, patents=visit.patents())
    if (
        not scheme
        or placed.is_empty()
        or (placed := placed.filter(pl.col("share") >= LEAST_SHARE)).is_empty()
    ):
        st.caption("The files give too few classes for these patents.")
        return
    tree = visit.read(class_tree, scheme, visit.patents()).with_columns(name=panels.class_name())
    subclasses = tree.filter(pl.col("code").is_in(placed["code"].to_list()))
    classes = dict(tree.filter(pl.col("code").is_in(subclasses["parent"].to_list()))["code", "name"].rows())
    code = address.choice(f"{scheme} class", "class", classes, classes.__getitem__)
    st.caption(
        f"Each subclass has up to {LEAVES} topics, with {LEAST_SHARE:.0%} or more of their patents in it."
    )
    places = pl.concat([tree.filter(code=code), subclasses.filter(parent=code)])
    leaves = placed.filter(pl.col("code").str.starts_with(code)).sort(-pl.col("patents"), "topic")
    leaves = leaves.filter(pl.int_range(pl.len()).over("code") < LEAVES)
    rows = [
        *(
            (own, parent, name, patents, ACCENT, "class", f"{scheme}:{own}")
            for own, parent, name, patents in places["code", "parent", "name", "patents"].rows()
        ),
        *(
            (f"{own} {topic}", own, name, patents, topic_colour(topic), BOTH, cell.key)
            for topic, name, own, patents in leaves["topic", "name", "code", "patents"].rows()
            for cell in [both(Mark("topic", topic), Mark("class", f"{scheme}:{own}"))]
        ),
    ]
    nodes = pl.DataFrame(rows, ["id", "parent", "name", "patents", "colour", "kind", "key"], orient="row")
    drawer.chart(outline(nodes), "topic-tree", leaves)
