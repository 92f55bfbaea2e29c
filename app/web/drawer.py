"""The side drawer that lists the patents behind a clicked mark, row or button. What it shows is in the address."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
import plotly.graph_objects as go
import polars as pl
import streamlit as st

from patent_atlas.app.charts.style import columns
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import Found, found_for, in_all, parts_of
from patent_atlas.app.web import address, drill, links, plots, visit
from patent_atlas.app.web.text import inert

Row = dict[str, Any]
OPEN = "open"
WIDTH = 720
WIDEST_NAME = 420
ROW_HEIGHT, ROWS_IN_VIEW = 33, 25
_PAGES = {
    "topic": ("topics", "topic"),
    "applicant": ("applicants", "applicant"),
    "class": ("classes", "code"),
    "term": ("terms", "term"),
    "cluster": ("terms", "cluster"),
    "period_topic": ("roadmap", "period_topic"),
}


def open_with(*marks: Mark) -> None:
    """Open the drawer on the patents that are behind all of these marks."""
    address.put(OPEN, [msgspec.json.encode(mark).decode() for mark in marks])


def close() -> None:
    address.put(OPEN, None)
    if key := st.session_state.pop("opened from", None):
        _forget_selection(key)


def button(label: str, *marks: Mark, key: str) -> None:
    st.button(inert(label), key=f"open {key}", icon=":material/list:", on_click=open_with, args=marks)


def chart(
    figure: go.Figure, key: str, data: pl.DataFrame, *within: Mark, leads_to: Mapping[str, str] | None = None
) -> None:
    """A click opens the drawer. For the kinds in `leads_to`, it puts the mark's key under that name instead."""

    def picked(marks: list[Mark]) -> None:
        for mark in marks[-1:]:
            if leads_to and mark.kind in leads_to:
                address.put(leads_to[mark.kind], mark.key)
                _forget_selection(key)
            else:
                st.session_state["opened from"] = key
                open_with(mark, *within)

    with st.container(gap=None, key=f"chart-{key}"):
        plots.chart(figure, _widget(key), data, on_pick=picked)


def table(
    frame: pl.DataFrame, key: str, marks: Callable[[Row], Sequence[Mark]], hide: Sequence[str] = ()
) -> None:
    """A click on a row opens the drawer."""
    if row := _picked_row(frame, key, hide):
        open_with(*marks(row))


def menu(frame: pl.DataFrame, key: str, column: str, hide: Sequence[str] = ()) -> None:
    """A click on a row puts its value of `column` in the address, under that name."""
    if row := _picked_row(frame, key, hide):
        address.put(column, row[column])
        st.rerun()


def show(actions: Callable[[list[str]], None] | None = None, **finders: Callable[[Mark], Found]) -> None:
    """A page's last call. `finders` know the kinds of mark that are the page's own."""
    marks = [part for text in address.get_all(OPEN) for part in parts_of(text)]
    if not marks:
        return
    each = [finders[m.kind](m) if m.kind in finders else visit.read(found_for, m) for m in marks]
    found = in_all(each, visit.patents())

    @st.dialog("The patents behind it", width=WIDTH, position="right", on_dismiss=close)
    def listing() -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            for mark, own in zip(marks, each, strict=True):
                _page_link(mark, own.name)
            if actions and found.numbers:
                actions(list(found.numbers))
        drill.patent_list(found.numbers, "drawer", found.name, found.terms, found.saos, found.sentences)

    listing()


def _page_link(mark: Mark, name: str) -> None:
    if mark.kind in _PAGES:
        page, parameter = _PAGES[mark.kind]
        scheme, _, code = str(mark.key).rpartition(":")
        params = {"scheme": scheme or None, "code": code} if mark.kind == "class" else {parameter: mark.key}
        links.link(page, name, ":material/arrow_forward:", **params)


def _picked_row(frame: pl.DataFrame, key: str, hide: Sequence[str]) -> Row | None:
    """A click counts once: the next run clears it, and leaves the table scrolled and sorted as it is."""
    if frame.is_empty():
        st.caption("There are none.")
        return None
    if st.session_state.pop(f"spent {key}", False):
        st.session_state[f"table {key}"] = {"selection": {"cells": []}}
    with st.container(key=f"table-{key}"):
        row = plots.table(
            frame,
            key,
            pick=True,
            column_config={name: None if name in hide else _column(frame[name]) for name in frame.columns},
            height="auto" if len(frame) <= 10 else 3 + ROW_HEIGHT * (1 + min(len(frame), ROWS_IN_VIEW)),
        )
    st.session_state[f"spent {key}"] = row is not None
    return row


def _column(values: pl.Series) -> Any:
    label = values.name.replace("_", " ").capitalize()
    if values.dtype == pl.List(pl.Int64):
        return st.column_config.BarChartColumn(label, help="Patents in each complete year.", y_min=0)
    if values.name in (
        "name",
        "title",
    ):  # The table sizes a column by a sample of its rows, and cuts the rest.
        longest = max(map(columns, values.drop_nulls()), default=0)
        return st.column_config.Column(label, width=min(WIDEST_NAME, 40 + 6 * longest))
    if not values.dtype.is_numeric():
        return st.column_config.Column(label)
    if "year" in values.name or values.name == "since":
        return st.column_config.NumberColumn(label, format="%d" if values.dtype.is_integer() else "%.1f")
    if values.name.endswith(("share", "overlap")):
        return st.column_config.NumberColumn(label, format="percent", step=0.001)
    if values.dtype.is_integer():
        return st.column_config.NumberColumn(label, format="localized")
    places = 1 if (values.abs() > 10).any() else 3 if (values.abs() > 0.1).any() else 4
    return st.column_config.NumberColumn(label, format=f"%.{places}f")


def _widget(key: str) -> str:
    """Only a new key clears a chart's selection, without which a second click on the mark would do nothing."""
    return f"{key}-{uses}" if (uses := st.session_state.get(f"uses {key}")) else key


def _forget_selection(key: str) -> None:
    st.session_state[f"uses {key}"] = st.session_state.get(f"uses {key}", 0) + 1
