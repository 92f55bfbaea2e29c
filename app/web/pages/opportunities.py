"""Where the openings may be: ranked leads with their evidence, gaps, and how such leads fared."""

from functools import partial
from typing import Any

import polars as pl
import streamlit as st

from patent_atlas.app.charts.backtest import METHODS
from patent_atlas.app.charts.backtest import backtest as backtest_chart
from patent_atlas.app.summary import counted
from patent_atlas.app.views import landscape
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.opportunities import backtest, opportunities, track_record
from patent_atlas.app.web import address, drawer, highlight, links, panels, plots, text, visit
from patent_atlas.app.web.pages import opportunities_outliers
from patent_atlas.app.wording import listed, span

CARDS = 10
SHOWN = 3
TERMS = 8
NOVEL = 100
PARTS = {
    "recency": "How recent its patents are. In this list, an ordinary term has 1 in every part.",
    "company": "How recent the patents are that share rare words with its own.",
    "words": "How recent its words are, wherever they are used.",
    "breadth": "How varied its patents are: a term from one line of filings ends with that line.",
    "room": "Higher for a term that is still rising than for one that has risen.",
    "outlier factor": "How far its patents lie from their neighbours.",
    "recurrence": "The share of random halves of the atlas in which it is an outlier.",
    "cohesion": "How alike its patents are.",
    "mean similarity": "How alike its words and the other outlier clusters' are.",
}
_DETAILS = """MATCH (o:Opportunity) RETURN o.id AS id, o.parts AS parts, o.part_scores AS part_scores, COLLECT {
    MATCH (o)-[:EVIDENCED_BY]->(p) WHERE $patents IS NULL OR p.number IN $patents RETURN coalesce(p.year, 0)
    } AS years"""


def render() -> None:
    visit.require("opportunities")
    lists = visit.read(opportunities)["list"].unique(maintain_order=True)
    st.info(
        text.inert(f"These are leads to look into, not forecasts. {visit.read(track_record)}"),
        icon=":material/fact_check:",
    )
    panels.views(
        {name.capitalize(): partial(_cards, name) for name in lists}
        | opportunities_outliers.views()
        | {"Gaps": _gaps, "Novel patents": _novel, "Back-test": _backtest}
    )
    drawer.show(word=opportunities_outliers.using, overlap=opportunities_outliers.overlapping)


def _cards(name: str) -> None:
    leads = visit.read(opportunities, visit.patents()).filter(list=name)
    panels.whole_atlas("The ranks, reasons, scores and applicants are")
    if leads.is_empty():
        st.caption("No lead of this list has evidence among these patents.")
        return
    cards = leads.join(
        visit.rows(_DETAILS, patents=visit.patents()), on="id", maintain_order="left"
    ).to_dicts()
    pages = range(0, len(cards), CARDS)
    start = 0
    if len(pages) > 1:
        start = address.choice("Leads", "from", pages, lambda at: f"From {at + 1}", buttons=True)
    for lead in cards[start : start + CARDS]:
        with st.container(border=True):
            words, figures = st.columns([3, 1], gap="large")
            with words:
                _argument(lead)
            with figures:
                _figures(lead)
    plots.download(leads, f"{name}-leads")


def _argument(lead: dict[str, Any]) -> None:
    with st.container(gap="xsmall"):
        text.heading(f"{lead['rank']}. {lead['name']}")
        text.paragraph(lead["reason"])
        text.chips(lead["terms"][:TERMS] if len(lead["terms"]) > 1 else [])
        facts = {
            "What it does": "; ".join(lead["functions"][:SHOWN]),
            "Already there": listed(lead["applicants"]),
            "Nearest topic": lead["topic_name"],
        }
        text.paragraph("\n".join(f"{name}: {fact}" for name, fact in facts.items() if fact), small=True)
        for patent in lead["evidence"][:1]:
            _quote(patent, lead)


def _quote(patent: dict[str, str], lead: dict[str, Any]) -> None:
    pattern = highlight.finder(lead["terms"])
    sentence = highlight.shortened(patent["sentence"], pattern)
    with st.container(gap=None, key=f"hit-lead-{lead['id']}"):
        links.link("patent", patent["title"] or patent["number"], number=patent["number"])
        st.html(
            f'<p class="atlas-text">{highlight.marked(sentence, highlight.spans(pattern, sentence, "term"))}</p>'
        )


def _figures(lead: dict[str, Any]) -> None:
    every = visit.read(landscape.filings)["year"].to_list()
    by_year = [lead["years"].count(year) for year in every]
    st.metric(
        f"Patents, {span(every[0], every[-1])}" if len(every) > 1 else "Patents",
        f"{len(lead['years']):,}",
        chart_data=by_year if len(every) > 1 else None,
        chart_type="bar",
    )
    parts = zip(lead["parts"], lead["part_scores"], strict=True)
    told = (f"- **{text.inert(name)} {value:.2f}** {PARTS.get(name, '')}" for name, value in parts)
    st.caption(f"Score {lead['score']:.3g}", help="\n".join(told))
    label = f"Evidence: {counted(len(lead['years']), 'patent')}"
    drawer.button(label, Mark("opportunity", lead["id"]), key=f"lead {lead['id']}")


def _gaps() -> None:
    st.caption(
        "Means that nobody states for a function, though similar means serve it. A gap is never freedom to "
        "operate. Click one for the patents of the similar means."
    )
    panels.whole_atlas("Gaps are")
    table = visit.recipe_rows("gaps", limit=panels.EVERY_ROW).drop("evidence")
    drawer.table(table, "gaps", lambda row: [Mark("gap", row["gap"])])


def _novel() -> None:
    st.caption(
        "The patents least like any filed before them, by percentile within their year. This measures wording, not "
        "legal novelty, and off-topic patents score high too."
    )
    table = visit.recipe_rows("novel-patents", limit=NOVEL, patents=visit.patents())
    table = table.select("number", "title", pl.exclude("number", "title"))
    drawer.table(table, "novel", lambda row: [Mark("patent", row["number"])])


def _backtest() -> None:
    table = visit.read(backtest)
    if table is None:
        st.caption("There is no back-test of these leads.")
        return
    st.caption(
        "Each list was made again from only the patents up to an earlier year, and its picks were judged by the "
        "years after. A list beats chance only where its whole interval lies right of the dashed line."
    )
    panels.whole_atlas("The back-test is")
    plots.chart(backtest_chart(table), "back-test", clickable=False)
    named = table.with_columns(pl.col("method").replace(METHODS), pl.col(pl.Float64).round(2))
    plots.table(named.rename(lambda name: name.replace("_cutoff", " cut-off year").capitalize()), "back-test")
