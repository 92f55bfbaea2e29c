"""The section on what is new since the previous import."""

from collections.abc import Iterator

import polars as pl

from patent_atlas.app import findings
from patent_atlas.app.atlas import Atlas
from patent_atlas.app.report.blocks import Block, Note, Table, Text
from patent_atlas.app.views.changes import changes
from patent_atlas.app.wording import listed

LISTED = 10


def news(atlas: Atlas) -> Iterator[Block]:
    found = changes(atlas)
    if found is None:
        yield Note(
            "There has been one import so far. After a newer export is added, this section lists the new "
            "patents, grants, lapses and applicants, and the shifts between topics."
        )
        return
    yield Text(" ".join(findings.news(found)))
    yield Note(f"The latest import: {listed(found.files)}.")
    for heading, patents in (
        ("New patents", found.new),
        ("Granted", found.granted),
        ("Lapsed", found.lapsed),
    ):
        year = pl.col("year").cast(str)
        rows = patents.select(Number="number", Title="title", Applicants="applicants", Year=year)
        yield from _first(heading, rows, "latest")
    yield from _first("New applicants", found.entrants.select(Applicant="name", Patents="patents"), "largest")
    grown = found.topics.filter(pl.col("after") > 0).sort("after", "topic", descending=[True, False])
    headers = {
        "name": "Topic",
        "after": "New patents",
        "share_after": "Share of the new",
        "share_before": "Share of the earlier",
    }
    yield from _first("The topics of the new patents", grown.select(*headers).rename(headers), "largest")


def _first(heading: str, rows: pl.DataFrame, order: str) -> Iterator[Table]:
    if len(rows):
        yield Table(heading, rows[:LISTED], f"The {LISTED} {order} of {len(rows):,}." * (len(rows) > LISTED))
