"""Editors for thesaurus.csv and excluded.csv."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl
import streamlit as st

from patent_atlas.app import exclusions as excluded
from patent_atlas.app import thesaurus as names
from patent_atlas.app.lists import read_list, write_list
from patent_atlas.app.web import plots, tasks, visit
from patent_atlas.app.web.tasks import Call
from patent_atlas.errors import InputError

Rows = list[tuple[str, ...]]


def thesaurus() -> None:
    st.caption(
        "Each line replaces a term or an applicant's name by another. An empty replacement drops it, "
        "and deleting the line undoes it."
    )
    left, right = st.columns([3, 2], gap="large")
    with left:
        _editor(visit.atlas().folder.thesaurus_file, names.HEADER, names.read_thesaurus, {})
    if visit.runs():
        alike = visit.rows(
            "MATCH (a:Applicant) UNWIND a.maybe_same AS other WITH a, other WHERE a.name < other "
            "RETURN a.name AS Applicant, other AS `May be` ORDER BY COUNT { (a)<-[:FILED_BY]-() } DESC, a.name, other"
        )
        if len(alike):
            with right:
                st.caption("Applicants that may be the same, and were not merged. Copy a row to merge them.")
                plots.table(alike, "maybe-same")


def exclusions() -> None:
    st.caption(
        "Patents and classes that are set aside. Delete a line to take it back. "
        "The Map, Topics and Patent pages add lines too."
    )
    kinds = st.column_config.SelectboxColumn(options=["number", "class"], default="number", required=True)
    _editor(visit.atlas().folder.exclusions_file, excluded.HEADER, excluded.read_exclusions, {"kind": kinds})


def _editor(
    path: Path, header: Sequence[str], check: Callable[[Path], object], columns: dict[str, Any]
) -> None:
    """The lines are shown unchecked, so that a file that was spoilt by hand can be mended here."""
    saved: Rows = [tuple(cells) for _, cells in read_list(path, header)]
    table = pl.DataFrame(saved, schema=dict.fromkeys(header, pl.String), orient="row")
    if visit.read_only():
        plots.table(table, path.stem)
        return
    edited: Any = st.data_editor(
        table.to_dict(as_series=False)
        if saved
        else {name: [""] for name in header} | {n: [c["default"]] for n, c in columns.items()},
        num_rows="dynamic",
        column_config={name: st.column_config.TextColumn() for name in header} | columns,
        key=f"editor {path} {hash(tuple(saved))}",
        placeholder="",
    )
    rows = [
        tuple(cell if isinstance(cell, str) else "" for cell in row)
        for row in zip(*edited.values(), strict=True)
    ]
    rows = [
        row
        for row in rows
        if any(cell for name, cell in zip(header, row, strict=True) if name not in columns)
    ]
    if st.button("Save and analyze", type="primary", key=f"save {path.name}", disabled=tasks.running()):
        _check(rows, path.name, header, check)
        with visit.atlas().folder.locked("app"):
            write_list(path, header, rows)
        tasks.start(f"Applying {path.name}", Call("analyze"))


def _check(rows: Rows, name: str, header: Sequence[str], check: Callable[[Path], object]) -> None:
    """Read a draft as the atlas would, so that a wrong line never reaches the file."""
    with TemporaryDirectory() as folder:
        write_list(draft := Path(folder, name), header, rows)
        try:
            check(draft)
        except InputError as error:
            raise InputError(f"Nothing was saved. {str(error).replace(str(draft), name)}") from None
