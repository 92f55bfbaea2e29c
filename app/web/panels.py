"""The parts that several landscape pages share."""

from collections.abc import Callable, Mapping, Sequence

import polars as pl
import streamlit as st

from patent_atlas.app.charts.bars import ranked_bars
from patent_atlas.app.charts.bursts import burst_spans
from patent_atlas.app.charts.years import filings_by_year, trend_bubbles, trend_lines
from patent_atlas.app.views import landscape, topics
from patent_atlas.app.views.classes import typical_terms
from patent_atlas.app.views.evidence import Mark, patents_behind
from patent_atlas.app.views.openings import both, years
from patent_atlas.app.views.reading import Patents
from patent_atlas.app.views.shifts import halves
from patent_atlas.app.web import address, drawer, filters, tasks, visit
from patent_atlas.app.web.tasks import Call
from patent_atlas.app.web.text import inert
from patent_atlas.app.wording import spans

BARS = 10
LINES = 8
BURSTS = 30
EVERY_ROW = 1_000_000
NO_DATES = "The files give no dates."
BRACKETS = "In brackets, the typical terms of a place that has no title."
_RANKINGS = {
    "topic": ("Topics", "These patents have no topic."),
    "applicant": ("Applicants", "The files name no applicant for these patents."),
    "class": ("Subclasses", "The files give no class for these patents."),
    "term": ("Terms", "No technical term was found in these patents."),
    "office": ("Offices", "These patents' numbers name no office."),
    "status": ("Legal status", "The files give no legal status for these patents."),
}


def section(title: str, note: str = "") -> None:
    with st.container(gap=None):
        st.subheader(title, anchor=False)
        if note:
            st.caption(note)


def views(shown: Mapping[str, Callable[[], None]]) -> None:
    """Tabs, of which only the chosen one is computed."""
    shown[address.choice("View", "view", shown, buttons=True)]()


def whole_atlas(what: str) -> None:
    if visit.patents() is not None:
        st.caption(f":material/filter_alt_off: {what} for the whole atlas. Lists of patents are filtered.")


def recipe_years() -> tuple[list[int], list[int]]:
    """The earlier and recent years that `compared` compares. Of the filters, only the year's moves them."""
    first, last = filters.year_span()
    complete = visit.read(landscape.filings, None).filter("complete", pl.col("year").is_between(first, last))
    return halves(complete["year"])


def compared(recipe: str, **params: object) -> pl.DataFrame:
    """The answer of a recipe that sets recent years against earlier ones, under the filters."""
    first, last = filters.year_span()
    return visit.recipe_rows(recipe, first_year=first, last_year=last, patents=visit.patents(), **params)


def members(*marks: Mark) -> list[str]:
    return visit.read(patents_behind, marks, visit.patents())


def filings(patents: Patents, *within: Mark) -> None:
    table = visit.read(landscape.filings, patents)
    section("Patents by year")
    if table["patents"].sum():
        drawer.chart(filings_by_year(table), "filings", table, *within)
    else:
        st.caption(NO_DATES)


def ranking(kind: str, patents: Patents, *within: Mark) -> None:
    """The leading topics, applicants, classes, terms, offices or statuses of these patents."""
    title, absent = _RANKINGS[kind]
    section(title)
    if len(table := _ranked(kind, patents).head(BARS)):
        drawer.chart(ranked_bars(table, kind=kind, key="key"), f"by-{kind}", table, *within)
    else:
        unmet = kind in ("topic", "term") and not visit.has(f"{kind}s")
        st.caption(f"The {kind}s job has no results." if unmet else absent)


def profile(mark: Mark, kinds: Sequence[str]) -> None:
    """When a mark's patents were filed, and their rankings."""
    patents = members(mark)
    cells = [cell for _ in range(len(kinds) // 2 + 1) for cell in st.columns(2, gap="large")]
    with cells[0]:
        filings(patents, mark)
    for cell, kind in zip(cells[1:], kinds, strict=False):
        with cell:
            ranking(kind, patents, mark)


def trends(table: pl.DataFrame, kind: str) -> None:
    """A table of key, name, year and patents, the most important first."""
    totals = visit.read(landscape.filings, visit.patents())
    if not table["patents"].sum():
        st.caption(NO_DATES)
        return
    look = address.choice("Show", "look", ["Bubbles", "Lines", "Shares"], buttons=True)
    if look == "Bubbles":
        figure = trend_bubbles(table, totals, kind)
    else:
        names = dict(table.select("key", "name").rows())
        keys = address.choices("Lines", f"{kind}_lines", names, names.__getitem__, list(names)[:LINES])
        table = table.filter(pl.col("key").is_in(keys))
        figure = trend_lines(table, totals, kind, share=look == "Shares")
    drawer.chart(figure, f"{kind}-trends", table)


def with_sparklines(table: pl.DataFrame, key: str, trend: pl.DataFrame) -> pl.DataFrame:
    """Adds the counts by year after `patents`, from a table of key, year and patents, if two years are complete."""
    complete = visit.read(landscape.filings, visit.patents()).filter("complete")["year"].to_list()
    if len(complete) < 2:
        return table
    counts = {(own, year): patents for own, year, patents in trend.select("key", "year", "patents").rows()}
    lines = [[counts.get((own, year), 0) for year in complete] for own in table[key]]
    after = table.get_column_index("patents") + 1
    return table.clone().insert_column(after, pl.Series(spans(complete), lines, pl.List(pl.Int64)))


def bursts(kind: str) -> None:
    visit.require("roadmap")
    section("Bursts", "Years in which a share of the patents was unusually high. The strongest are shown.")
    whole_atlas("Bursts are")
    table = visit.recipe_rows("bursts", kind=kind, limit=BURSTS)
    if table.is_empty():
        st.caption(f"No {kind} has a burst.")
        return
    keys = [
        both(Mark(kind, key), years(first, last)).key
        for key, first, last in zip(
            _burst_keys(kind, table["name"]), table["first_year"], table["last_year"], strict=True
        )
    ]
    drawer.chart(burst_spans(table.with_columns(key=pl.Series(keys))), f"{kind}-bursts", table)


def exclusion(what: str, call: Call, forget: str = drawer.OPEN) -> None:
    """A button that asks first. `forget` is the name in the address that the new analysis would make wrong."""
    if visit.read_only():
        return
    with st.popover("Exclude", icon=":material/block:", disabled=tasks.running()):
        st.markdown(f"Set {inert(what)} aside and analyze the rest anew? The Data page can undo it.")
        # A click on a page from before the last analysis, when the topic's number meant another, is dropped.
        if st.button("Exclude and analyze", type="primary", key=f"exclude {hash(visit.current().version)}"):
            drawer.close()
            address.put(forget, None)
            tasks.start(f"Excluding {what}", call, Call("analyze"))


def class_name() -> pl.Expr:
    return pl.concat_str("code", pl.col("title").cast(pl.String), separator=" ", ignore_nulls=True)


def described(places: pl.DataFrame, scheme: str) -> pl.DataFrame:
    """Gives classes a `name`. Groups have no title without the official list, so their typical terms stand in."""
    untitled = places.filter(pl.col("title").is_null())["code"].to_list()
    hints = {code: f"({terms})" for code, terms in visit.read(typical_terms, scheme, untitled).items()}
    hint = pl.col("code").replace_strict(hints, default=None, return_dtype=pl.String)
    return places.with_columns(title=pl.coalesce("title", hint)).with_columns(name=class_name())


def main_scheme() -> str | None:
    """CPC or IPC, whichever classifies more patents."""
    return next(iter(visit.read(landscape.subclasses, None, 1)["scheme"]), None)


def _ranked(kind: str, patents: Patents) -> pl.DataFrame:
    if kind == "topic":
        return visit.read(topics.topics, patents).select(key="topic", name="name", patents="patents")
    if kind == "class":
        table = visit.read(landscape.subclasses, patents, BARS)
        return table.select(key=pl.format("{}:{}", "scheme", "code"), name=class_name(), patents="patents")
    if kind == "office":
        return visit.read(landscape.offices, patents).select(key="name", name="title", patents="patents")
    if kind == "term":
        table = visit.recipe_rows("terms", patents=patents, limit=BARS).rename({"term": "name"})
    elif kind == "applicant":
        table = visit.read(landscape.applicants, patents, BARS)
    else:
        table = visit.read(landscape.statuses, patents).filter((pl.col("name") != "unknown").any())
    return table.select(key="name", name="name", patents="patents")


def _burst_keys(kind: str, names: pl.Series) -> list[str | int]:
    if kind == "topic":
        ids = dict(visit.read(topics.topics).select("name", "topic").rows())
        return [ids.get(name, 0) for name in names]
    return [f"{main_scheme()}:{name}" if kind == "class" else name for name in names]
