"""One term, or one cluster of terms."""

from typing import Any

import polars as pl
import streamlit as st

from patent_atlas.app.charts.bars import ranked_bars
from patent_atlas.app.charts.network import node_link
from patent_atlas.app.summary import counted
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import BOTH, both
from patent_atlas.app.web import drawer, drill, links, panels, text, visit

_PASSING = "WHERE $patents IS NULL OR p.number IN $patents"
_CLUSTER_OF = "MATCH (:Term {name: $term})-[:IN_CLUSTER]->(c) RETURN c.id AS id, c.name AS name"
_INNER = "MATCH (c:TermCluster {id: $cluster})<-[:IN_CLUSTER]-(a)"
_LINKS = f"""{_INNER}-[r:CO_OCCURS]-(b)-[:IN_CLUSTER]->(other)
    WHERE (r.kind = 'internal' AND other = c AND a.name < b.name) OR (r.kind = 'external' AND other <> c)
    RETURN a.name AS term, b.name AS linked_to, r.kind AS link, r.equivalence AS equivalence,
    COUNT {{ MATCH (a)<-[:MENTIONS]-(p)-[:MENTIONS]->(b) {_PASSING} }} AS patents,
    CASE WHEN other <> c THEN other.name END AS other_cluster
    ORDER BY link DESC, equivalence DESC, term, linked_to"""
_TERMS = f"""{_INNER} RETURN a.name AS name, COUNT {{ MATCH (a)<-[:MENTIONS]-(p) {_PASSING} }} AS patents
    ORDER BY patents DESC, name"""


def term(name: str) -> None:
    mark = Mark("term", name)
    patents = panels.members(mark)
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading(name)
        for cluster, title in visit.rows(_CLUSTER_OF, term=name).rows():
            links.link("terms", f"Cluster: {title}", ":material/bubble_chart:", cluster=cluster)
        links.link("functions", "What it does", ":material/function:", subject=name)
        links.link("functions", "What is done to it", ":material/function:", object=name)
    left, right = st.columns(2, gap="large")
    with right:
        drill.patent_list(patents, "term", terms=[name])
    if not patents:
        return
    with left:
        panels.filings(patents, mark)
        neighbours = visit.recipe_rows(
            "term-neighbours", term=name, limit=panels.BARS, patents=visit.patents()
        )
        if name in neighbours["term"].to_list():
            panels.section("Used together with")
            drawer.chart(
                ranked_bars(neighbours, kind="term", name="neighbour"), "neighbours", neighbours, mark
            )
        panels.ranking("topic", patents, mark)
        panels.ranking("applicant", patents, mark)


def cluster(found: dict[str, Any]) -> None:
    mark, given = Mark("cluster", found["id"]), {"cluster": found["id"], "patents": visit.patents()}
    terms, joined = visit.rows(_TERMS, **given), visit.rows(_LINKS, **given)
    role = found["role"].capitalize() + ", a crossroads" * found["crossroads"]
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            text.heading(found["name"])
            text.paragraph(
                f"{role} · {counted(found['terms'], 'term')} · Strategic diagram: {found['quadrant']}"
            )
        drawer.button(counted(len(panels.members(mark)), "patent"), mark, key="cluster")
    panels.whole_atlas("The links and their equivalence are")
    inner = [
        {"start": a, "end": b, "weight": weight, "label": f"{a} and {b}: {counted(patents, 'patent')}"}
        | {"kind": BOTH, "key": both(Mark("term", a), Mark("term", b)).key}
        for a, b, link, weight, patents, _ in joined.rows()
        if link == "internal"
    ]
    nodes = terms.select(
        id="name",
        label="name",
        size="patents",
        hover=pl.format("Patents: {}", "patents"),
        kind=pl.lit("term"),
    )
    drawer.chart(node_link(nodes, pl.DataFrame(inner), unit="patents", height=460), "inner-network", terms)
    panels.section("Links", "Equivalence runs from 0 to 1. Internal links built the cluster.")
    drawer.table(joined, "links", lambda row: [Mark("term", row["term"]), Mark("term", row["linked_to"])])
    if panels.members(mark):
        panels.profile(mark, ["topic", "applicant", "class"])
