"""The atlas's files, each with its import report."""

import polars as pl
import streamlit as st

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.summary import Contents, counted, read_contents
from patent_atlas.app.web import address, links, plots, tasks, text, visit
from patent_atlas.app.web.tasks import Call
from patent_atlas.graph.schema import LOAD
from patent_atlas.graph.sources import StoredSource
from patent_atlas.records import ImportReport


def render() -> None:
    contents = visit.read(_contents)
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading(f"{contents.size}, from {counted(len(contents.sources), 'file')}")
        links.link(links.HOME, "Browse the atlas", ":material/arrow_forward:")
    text.bullets(contents.runs[LOAD].notes if LOAD in contents.runs else [])
    if not (sources := {source.id: source for source in contents.sources}):
        return
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            source = sources[
                address.choice("Import report of", "file", sources, lambda key: _caption(sources[key]))
            ]
            if not visit.read_only():
                with st.popover("Remove this file", icon=":material/delete:", disabled=tasks.running()):
                    st.caption("The atlas becomes what it would be had the file never been added.")
                    if st.button("Remove and analyze", type="primary"):
                        tasks.start(f"Removing {source.name}", Call("remove", [source.id]), Call("analyze"))
        _report(source.report)


def _contents(atlas: Atlas) -> Contents:
    with atlas.reading() as database:
        return read_contents(database)


def _caption(source: StoredSource) -> str:
    return f"{source.name}, as of {source.as_of}" if source.as_of else source.name


def _report(report: ImportReport) -> None:
    outcome = f"{len(report.duplicates):,} duplicates and {len(report.rejected):,} rows or values left out"
    text.paragraph(f"Read as {report.format}: {counted(report.rows, 'row')}, with {outcome}.")
    for warning in report.warnings:
        st.warning(text.inert(warning), icon=":material/warning:")
    fields = [
        (name, ", ".join(report.columns.get(name, [])), report.coverage.get(name, 0))
        for name in report.columns | report.coverage
    ]
    filled = st.column_config.ProgressColumn(format="localized", max_value=max(report.rows, 1), color="blue")
    plots.table(
        pl.DataFrame(
            fields, schema={"Field": pl.String, "From column": pl.String, "Records": pl.Int64}, orient="row"
        ),
        "import-fields",
        column_config={"Records": filled},
        height="content",
    )
    if report.unused_columns:
        st.caption("Columns that were not used")
        text.chips(report.unused_columns)
    lines = [(row.line, "duplicate", row.reason) for row in report.duplicates]
    if lines := sorted(lines + [(row.line, "left out", row.reason) for row in report.rejected]):
        st.caption("Lines that were not taken as they were")
        plots.table(pl.DataFrame(lines, schema=["Line", "Outcome", "Reason"], orient="row"), "import-lines")
