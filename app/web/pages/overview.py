"""The landscape at a glance: findings, filings, applicants, topics, offices and coverage."""

from functools import partial

import polars as pl
import streamlit as st

from patent_atlas.app.charts.bars import ranked_bars
from patent_atlas.app.findings import findings
from patent_atlas.app.views import landscape, topics
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import ALL
from patent_atlas.app.web import drawer, links, panels, text, visit
from patent_atlas.app.wording import percent, span


def render() -> None:
    patents = visit.patents()
    _totals()
    left, right = st.columns(2, gap="large")
    with left:
        panels.section("Findings", "Click any bar on this page for the patents behind it.")
        text.bullets(visit.read(findings, patents))
    with right:
        panels.filings(patents)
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
    years = span(first, last) if first else "No dates"
    figures = {
        "Patents": (f"{totals['patents']:,}", partial(_listed, "Inventions: list them", ALL)),
        "Publications": (f"{totals['publications']:,}", partial(_listed, "List their families", ALL)),
        "Years": (years, partial(_led_to, "roadmap")),
        "Applicants": (f"{totals['applicants']:,}", partial(_led_to, "applicants")),
        "Topics": (str(len(visit.read(topics.topics, visit.patents()))), partial(_led_to, "topics")),
    }
    for cell, (name, (figure, way_in)) in zip(st.columns(5, border=True), figures.items(), strict=True):
        with cell, st.container(gap=None):
            st.metric(name, figure)
            way_in()


def _listed(label: str, mark: Mark) -> None:
    st.button(f":primary[{label}]", type="tertiary", on_click=drawer.open_with, args=[mark])


def _led_to(page: str) -> None:
    if st.button(f":primary[See the {page}]", type="tertiary"):
        links.go(page)


def _coverage() -> None:
    panels.section(
        "Coverage", "What the files say of the patents. A figure rests only on those that have its data."
    )
    table = visit.read(landscape.coverage, visit.patents())
    named = [f"{name} ({percent(share)})" for name, share in table.select("name", "share").rows()]
    bars = ranked_bars(table.with_columns(label=pl.Series(named)), kind="having", name="label", key="name")
    drawer.chart(bars, "coverage", table)
