"""One topic: its profile, how it got its label, and its classes."""

from functools import partial
from typing import Any

import polars as pl
import streamlit as st

from patent_atlas.app.charts.bars import ranked_bars
from patent_atlas.app.charts.network import node_link
from patent_atlas.app.charts.style import GREY, PALETTE, topic_colour
from patent_atlas.app.charts.tree import outline
from patent_atlas.app.summary import counted
from patent_atlas.app.views import topics
from patent_atlas.app.views.classes import branch, class_tree
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import BOTH, both
from patent_atlas.app.web import drawer, drill, panels, tasks, text, visit
from patent_atlas.app.web.tasks import Call
from patent_atlas.app.wording import percent

TREE_LINES = 36
_STATING = (
    "COUNT { MATCH (t)<-[:IN_TOPIC]-(p)-[:STATES]->(s) WHERE $patents IS NULL OR p.number IN $patents }"
)
_TOPIC = """MATCH (t:Topic {id: $topic}) RETURN t.id AS id, t.name AS name, t.label AS label, t.size AS size,
    t.outlying AS outlying, t.summary AS summary, t.summary_patents AS summary_patents"""
_TERMS = """MATCH (t:Topic {id: $topic})-[r:HAS_TERM]->(term) RETURN term.name AS name,
    COUNT { MATCH (t)<-[:IN_TOPIC]-(p)-[:MENTIONS]->(term) WHERE $patents IS NULL OR p.number IN $patents }
    AS patents ORDER BY r.rank"""
_CANDIDATES = f"""MATCH (t:Topic {{id: $topic}})-[r:HAS_LABEL]->(l) MATCH (s:SAO {{id: r.sao}})
    RETURN l.text AS candidate, r.chosen AS chosen, r.score AS score, r.degree AS degree,
    r.betweenness AS betweenness, r.closeness AS closeness, {_STATING} AS patents, s.id AS sao
    ORDER BY score DESC, candidate"""
_TRIPLES = f"""MATCH (t:Topic {{id: $topic}})-[r:HAS_SAO]->(s) RETURN s.subject AS subject, s.action AS action,
    s.object AS object, r.weight AS weight, {_STATING} AS patents, s.id AS sao ORDER BY r.rank"""
_ROLES = {
    "The label": (PALETTE[5], "star", 9),
    "Candidate": (PALETTE[0], "diamond", 4),
    "Triple": (GREY, "circle", 0),
}


def render(number: int) -> None:
    topic = visit.rows(_TOPIC, topic=number).row(0, named=True)
    _head(topic)
    if not panels.members(Mark("topic", number)):
        st.info("None of this topic's patents passes the filters.", icon=":material/filter_alt_off:")
        return
    shown = {"Profile": _profile, "Label": _label, "Classes": _classes}
    panels.views({name: partial(view, topic) for name, view in shown.items()})


def _head(topic: dict[str, Any]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            text.heading(topic["name"])
            own = visit.read(topics.topics, visit.patents()).filter(topic=topic["id"])
            facts = [
                f"{counted(n, 'patent')}, {percent(share)} of all"
                for n, share in own["patents", "share"].rows()
            ]
            facts += [f"SAO label: {topic['label']}"] * bool(topic["label"])
            text.paragraph(" · ".join(facts))
        _rename(topic)
        what = f"this topic's {counted(topic['size'], 'patent')}"
        panels.exclusion(what, Call("exclude", options={"topics": [topic["id"]]}), "topic")
    if topic["outlying"]:
        st.caption(":material/wrong_location: This topic lies far from the rest. Check that it belongs here.")


def _rename(topic: dict[str, Any]) -> None:
    if visit.read_only():
        return
    with (
        st.popover("Rename", icon=":material/edit:", disabled=tasks.running()),
        st.form("rename", border=False),
    ):
        name = st.text_input("Your name for this topic", topic["name"], width=400).strip()
        st.caption("It follows the topic's patents through later analyses.")
        if st.form_submit_button("Save the name", type="primary") and name != topic["name"]:
            tasks.start(f"Renaming topic {topic['id']}", Call("rename_topic", (topic["id"], name)))


def _profile(topic: dict[str, Any]) -> None:
    mark = Mark("topic", topic["id"])
    patents, terms = panels.members(mark), visit.rows(_TERMS, topic=topic["id"], patents=visit.patents())
    left, right = st.columns(2, gap="large")
    with left:
        panels.filings(patents, mark)
        panels.section("Terms", "The most distinctive first.")
        if len(terms):
            drawer.chart(ranked_bars(terms, kind="term"), "terms", terms, mark)
        panels.ranking("applicant", patents, mark)
        panels.ranking("class", patents, mark)
    with right:
        drill.patent_list(patents, "topic", "The most representative first", terms["name"].to_list())


def _label(topic: dict[str, Any]) -> None:
    mark, given = Mark("topic", topic["id"]), {"topic": topic["id"], "patents": visit.patents()}
    candidates = visit.rows(_CANDIDATES, **given)
    if candidates.is_empty():
        st.caption("This topic's patents state no triple, so it has no label.")
        return

    def stating(row: drawer.Row) -> list[Mark]:
        return [Mark("sao", row["sao"]), mark]

    panels.whole_atlas("The label, its scores and its network are")
    panels.section("Candidates", "A score is degree + betweenness + closeness in the network below.")
    drawer.table(candidates, "candidates", stating, hide=["sao"])
    _network(topic["id"])
    panels.section("Top triples")
    drawer.table(visit.rows(_TRIPLES, **given), "triples", stating, hide=["sao"])
    said = dict(reversed(list(zip(topic["summary_patents"], topic["summary"], strict=True))))
    passing = set(panels.members(mark))
    numbers = [number for number in dict.fromkeys(topic["summary_patents"]) if number in passing]
    drill.patent_list(numbers, "summary", "The sentences that sum it up", sentences=said)


def _network(topic: int) -> None:
    nodes, links = (visit.figure_table("topics", name) for name in ("label_nodes", "label_network"))
    if nodes is None or links is None:
        return
    nodes, links = nodes.filter(topic=topic), links.filter(topic=topic)
    nodes = nodes.filter(pl.col("candidate") | pl.col("node").is_in([*links["start"], *links["end"]]))
    chosen, candidate, triple = map(pl.lit, _ROLES)
    role = pl.when("chosen").then(chosen).when("candidate").then(candidate).otherwise(triple)
    looks = {
        name: role.replace_strict({own: look[at] for own, look in _ROLES.items()})
        for at, name in enumerate(("colour", "symbol", "size"))
    }
    drawn = nodes.sort("chosen", "candidate", descending=True, maintain_order=True).select(
        id="node", label="text", group=role, kind=pl.lit("sao"), key="sao", **looks
    )
    panels.section("The SAO network", "Triples are joined by a shared patent, and candidates to their like.")
    stating = {node: Mark("sao", sao) for node, sao in nodes["node", "sao"].rows()}
    keys = [
        both(stating[start], *([stating[end]] if kind == "patent" else [])).key
        for start, end, kind in links["start", "end", "kind"].rows()
    ]
    lines = links.select("start", "end", kind=pl.lit(BOTH), key=pl.Series(keys, dtype=pl.String))
    figure = node_link(drawn, lines, height=820, lines=3)
    drawer.chart(figure, "label-network", nodes, Mark("topic", topic))


def _classes(topic: dict[str, Any]) -> None:
    mark, scheme = Mark("topic", topic["id"]), panels.main_scheme()
    if not scheme or (tree := visit.read(class_tree, scheme, panels.members(mark))).is_empty():
        st.caption("The files give no class for these patents.")
        return
    places = panels.described(branch(tree, None, 4, TREE_LINES), scheme).drop("years", "counts", "trend")
    panels.section(f"Its place in the {scheme} tree", f"Down to main groups. {panels.BRACKETS}")
    nodes = places.with_columns(
        id="code",
        colour=pl.lit(topic_colour(topic["id"])),
        kind=pl.lit("class"),
        key=f"{scheme}:" + pl.col("code"),
    )
    drawer.chart(outline(nodes), "class-tree", places, mark)
