"""Draws nodes of the graph itself and describes one, for the Graph and Cypher pages."""

from html import escape

import plotly.graph_objects as go
import polars as pl
import streamlit as st

from patent_atlas.app.charts.network import node_link
from patent_atlas.app.charts.style import GREY, PALETTE, cut, topic_colour
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.neighbourhood import Network, caption, label_of, reference
from patent_atlas.app.web import drill, links, text
from patent_atlas.graph.schema import NODES
from patent_atlas.graph.values import GraphNode, as_text

LONGEST_VALUE = 240
_COMMON = ("Patent", "Term", "SAO", "Applicant", "CPC", "IPC", "Label", "PeriodTopic")
_COLOURS = dict(zip(dict.fromkeys([*_COMMON, *NODES]), PALETTE, strict=False))
_SYMBOLS = {
    "Topic": "star",
    "Term": "diamond",
    "SAO": "triangle-up",
    "Applicant": "square",
    "CPC": "hexagon",
    "IPC": "hexagon2",
}
_KINDS = {
    "Topic": "topic",
    "Term": "term",
    "SAO": "sao",
    "Applicant": "applicant",
    "Inventor": "inventor",
    "CPC": "class",
    "IPC": "class",
    "Year": "year",
    "Label": "label",
    "TermCluster": "cluster",
    "PeriodTopic": "period_topic",
    "Stage": "stage",
    "Opportunity": "opportunity",
    "Gap": "gap",
    "Patent": "patent",
    "Publication": "publication",
    "Reference": "reference",
    "SAOGroup": "sao_group",
}
_PAGES = {
    "Patent": ("patent", "number"),
    "Publication": ("patent", "number"),
    "Topic": ("topics", "topic"),
    "Applicant": ("applicants", "applicant"),
    "Term": ("terms", "term"),
    "CPC": ("classes", "code"),
    "IPC": ("classes", "code"),
}
_UNSHOWN = {"x", "y", "name", "title", "claims", "key_sentences", "summary", "summary_patents", "mined"}


def drawing(network: Network, large: set[str], picked: str | None) -> go.Figure:
    """`large` and `picked` are references. Shapes tell the labels apart where colours don't."""
    rows = [
        {
            "id": node.id,
            "label": caption(node),
            "group": label,
            "hover": f"{label} {key}"
            if (key := reference(node).partition(":")[2]) != caption(node)
            else label,
            "colour": topic_colour(node.properties.get("id"))
            if label == "Topic"
            else _COLOURS.get(label, GREY),
            "symbol": _SYMBOLS.get(label, "circle"),
            "size": 9 if reference(node) == picked else 4 if reference(node) in large else 1,
            "key": reference(node),
        }
        for node in network.nodes
        for label in [label_of(node)]
    ]
    pairs = [(link.start, link.end, link.type) for link in network.links if link.start != link.end]
    lines = pl.DataFrame(pairs, schema=dict.fromkeys(["start", "end", "label"], pl.String), orient="row")
    return node_link(pl.DataFrame(rows), lines, arrows=True)


def as_table(network: Network) -> pl.DataFrame:
    named = {node.id: reference(node) for node in network.nodes}
    rows = [(named[link.start], link.type, named[link.end]) for link in network.links]
    return pl.DataFrame(rows, schema=dict.fromkeys(["start", "relationship", "end"], pl.String), orient="row")


def introduce(node: GraphNode) -> None:
    label, key = label_of(node), reference(node).partition(":")[2]
    text.paragraph(" · ".join(node.labels), small=True)
    text.heading(cut(caption(node), LONGEST_VALUE))
    if label in _PAGES:
        page, name = _PAGES[label]
        links.link(page, f"Open on the {page.capitalize()} page", ":material/arrow_forward:", **{name: key})


def properties(node: GraphNode) -> None:
    shown = {name: as_text(value) for name, value in node.properties.items() if name not in _UNSHOWN}
    rows = (
        f"<dt>{escape(name)}</dt><dd>{escape(cut(value, LONGEST_VALUE))}</dd>"
        for name, value in shown.items()
        if value
    )
    st.html(f'<dl class="atlas-facts">{"".join(rows)}</dl>')


def patents_of(node: GraphNode, key: str) -> None:
    if (label := label_of(node)) in _KINDS:
        whole = reference(node)
        drill.open_marks(
            [Mark(_KINDS[label], whole if label in ("CPC", "IPC") else whole.partition(":")[2])], key
        )
