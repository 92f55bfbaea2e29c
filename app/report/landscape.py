"""The sections that need no analytics job: coverage, trend and applicants."""

from collections.abc import Iterator

import polars as pl

from patent_atlas.app import findings
from patent_atlas.app.atlas import Atlas
from patent_atlas.app.charts.bars import ranked_bars
from patent_atlas.app.charts.years import filings_by_year, trend_bubbles
from patent_atlas.app.report.blocks import Block, Chart, Note, Table, Text
from patent_atlas.app.views import landscape
from patent_atlas.app.wording import listed, spans

OFFICES = 10


def coverage(atlas: Atlas) -> Iterator[Block]:
    yield Text(
        "The report describes the files that were imported, so it is as complete as the search behind them. "
        + (
            "A patent here is one invention: the publications of a simple family count once."
            if atlas.folder.settings().families
            else "Families were not joined: each publication counts as a patent."
        )
    )
    held = landscape.coverage(atlas)
    yield Table(
        "What the files hold",
        held.filter(pl.col("patents") > 0).select(
            pl.col("name").alias("Patents with"), Patents="patents", Share="share"
        ),
        f"No patent has {listed(missing, 'or')}."
        if (missing := [name[0].lower() + name[1:] for name in held.filter(patents=0)["name"]])
        else "",
    )
    if len(offices := landscape.offices(atlas)) > 1:
        yield Chart(
            "Where protection is sought",
            ranked_bars(offices[:OFFICES], kind="office", name="title", key="name"),
            "By patent office. A patent counts at each office of its family.",
        )
    if len(classes := landscape.subclasses(atlas)):
        yield Table(
            f"The commonest {classes['scheme'][0]} subclasses",
            classes.select(Subclass="code", Subject="title", Patents="patents", Share="share"),
            "A patent can be in several, so the shares can add up to more than 100%.",
        )


def trend(atlas: Atlas) -> Iterator[Block]:
    years = landscape.filings(atlas)
    if years.is_empty():
        yield Note("The files give no dates, so there is no trend.")
        return
    yield Text(findings.trend(years))
    caption = []
    if incomplete := years.filter(~pl.col("complete"))["year"].to_list():
        caption.append(
            f"Shaded: {spans(incomplete)}. The export's window or the delay before publication cuts such years "
            "short, so a low bar there is no decline."
        )
    if years["dated_by"][0] == "publication":
        caption.append("Most patents are dated by publication, which can come years after the invention.")
    yield Chart("Patents per year", filings_by_year(years), " ".join(caption))


def applicants(atlas: Atlas) -> Iterator[Block]:
    leaders = landscape.applicants(atlas)
    if leaders.is_empty():
        yield Note("The files name no applicants.")
        return
    yield Text(findings.leaders(leaders, landscape.totals(atlas)["patents"]))
    yield Chart(
        "The leading applicants",
        ranked_bars(leaders, kind="applicant"),
        "Spellings of one name are merged, but subsidiaries are not. A joint patent counts for each applicant.",
    )
    if (years := landscape.filings(atlas)).height > 1:
        yield Chart(
            "When they were active", trend_bubbles(landscape.applicant_years(atlas), years, "applicant")
        )
    if len(entrants := landscape.entrants(atlas, limit=8).filter(pl.col("patents") > 1)):
        yield Table(
            f"The leading newcomers since {entrants['since'][0]}",
            entrants.select(Applicant="name", Since=pl.col("first_year").cast(str), Patents="patents"),
            "They have no earlier patent in these files. Some may be older firms under new names.",
        )
