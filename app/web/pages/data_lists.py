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
_ALIKE = """
MATCH (a:Applicant) UNWIND a.maybe_same AS other MATCH (b:Applicant {name: other})
WITH a, b, COUNT { (a)<-[:FILED_BY]-() } AS few, COUNT { (b)<-[:FILED_BY]-() } AS many
WHERE few < many OR (few = many AND a.name > b.name)
RETURN a.name, b.name ORDER BY many DESC, few DESC, a.name, b.name LIMIT 1000"""


def thesaurus() -> None:
    st.caption(
        "Each line replaces a term or an applicant's name by another. An empty replacement drops it, "
        "and deleting the line undoes it."
    )
    path = visit.atlas().folder.thesaurus_file
    rows = _editor(path, names.HEADER, ("", ""), {})
    if visit.read_only():
        return
    if visit.runs() and (alike := visit.rows(_ALIKE).rows()):
        rows += st.multiselect(
            f"Suggested merges of applicants that may be the same ({len(alike):,})",
            alike,
            format_func=" → ".join,
            placeholder="Choose those to add",
        )
    _save(rows, path, names.HEADER, names.read_thesaurus)


def exclusions() -> None:
    st.caption(
        "Patents and classes that are set aside. Delete a line to take it back. "
        "The Map, Topics and Patent pages add lines too."
    )
    path = visit.atlas().folder.exclusions_file
    kinds = st.column_config.SelectboxColumn(options=["number", "class"], default="number", required=True)
    rows = _editor(path, excluded.HEADER, ("number", "", ""), {"kind": kinds})
    if not visit.read_only():
        _save(rows, path, excluded.HEADER, excluded.read_exclusions)


def _editor(path: Path, header: Sequence[str], blank: tuple[str, ...], columns: dict[str, Any]) -> Rows:
    """The lines are shown unchecked, so that a file that was spoilt by hand can be mended here."""
    saved: Rows = [tuple(cells) for _, cells in read_list(path, header)]
    table = pl.DataFrame(saved or [blank], schema=dict.fromkeys(header, pl.String), orient="row")
    if visit.read_only():
        plots.table(table.head(len(saved)), path.stem)
        return saved
    key = f"editor {path} {hash(tuple(saved))}"
    edited = st.data_editor(
        table.to_dicts(), num_rows="dynamic", column_config=columns, key=key, placeholder=""
    )
    rows = (tuple(cell if isinstance(cell := row[name], str) else "" for name in header) for row in edited)
    return [row for row in rows if any(row) and row != blank]


def _save(rows: Rows, path: Path, header: Sequence[str], check: Callable[[Path], object]) -> None:
    if st.button("Save and analyze", type="primary", disabled=tasks.running()):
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
