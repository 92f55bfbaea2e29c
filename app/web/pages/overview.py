"""The landscape at a glance: findings, filings, applicants, topics, offices and coverage."""

import polars as pl
import streamlit as st

from patent_atlas.app.charts.bars import ranked_bars
from patent_atlas.app.findings import findings
from patent_atlas.app.views import landscape, topics
from patent_atlas.app.views.openings import ALL
from patent_atlas.app.web import drawer, links, panels, text, visit
from patent_atlas.app.wording import percent, span


def render() -> None:
    patents = visit.patents()
    _totals()
    left, right = st.columns(2, gap="large")
    with left:
        panels.section("Findings")
        text.bullets(visit.read(findings, patents))
    with right:
        panels.filings(patents)
        st.caption("Click any bar for the patents behind it.")
    for kinds in (("topic", "applicant"), ("class", "term")):
        for cell, kind in zip(st.columns(2, gap="large"), kinds, strict=True):
            with cell:
                panels.ranking(kind, patents)
    left, right = st.columns(2, gap="large")
    with left:
        panels.ranking("office", patents)
        panels.ranking("status", patents)
    with right:
        _coverage()
    drawer.show()


def _totals() -> None:
    totals = visit.read(landscape.totals, visit.patents())
    first, last = totals["first_year"], totals["last_year"]
    cells = [cell.container(border=True, gap=None, height="stretch") for cell in st.columns(5)]
    with cells[0]:
        st.metric("Patents", f"{totals['patents']:,}", help="Inventions: a simple family counts once.")
        st.button("List them", type="tertiary", on_click=drawer.open_with, args=[ALL])
    cells[1].metric("Publications", f"{totals['publications']:,}", help="The documents of those families.")
    cells[2].metric("Years", span(first, last) if first else "No dates")
    with cells[3]:
        st.metric("Applicants", f"{totals['applicants']:,}")
        links.link("applicants", "Compare them")
    with cells[4]:
        st.metric("Topics", len(visit.read(topics.topics, visit.patents())))
        links.link("topics", "Browse them")


def _coverage() -> None:
    panels.section(
        "Coverage", "What the files say of the patents. A figure rests only on those that have its data."
    )
    table = visit.read(landscape.coverage, visit.patents())
    named = [f"{name} ({percent(share)})" for name, share in table.select("name", "share").rows()]
    bars = ranked_bars(table.with_columns(label=pl.Series(named)), kind="having", name="label", key="name")
    drawer.chart(bars, "coverage", table)
