"""Charts and tables that can be clicked and downloaded."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

import msgspec
import plotly.graph_objects as go
import polars as pl
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from patent_atlas.app.exports.tables import csv_bytes
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.web import address

__all__ = ["Mark", "chart", "download", "table"]

MARKS_IN_ADDRESS = 20
TOOLS = {
    "displaylogo": False,
    "showSendToCloud": False,
    "modeBarButtonsToRemove": ["sendChartToCloud", "toImage", "autoScale2d", "zoomIn2d", "zoomOut2d"],
}


def chart(
    figure: go.Figure,
    key: str,
    data: pl.DataFrame | None = None,
    lasso: bool = False,
    clickable: bool = True,
    on_pick: Callable[[list[Mark]], None] | None = None,
) -> list[Mark]:
    """Show a figure, and give the marks that are picked. Their customdata is [kind, key] or [kind, key, year]."""
    widget, name = f"chart {key}", f"on_{key}"

    def picked() -> list[Mark]:
        return _marks(st.session_state[widget]["selection"]["points"])

    def keep() -> None:
        marks = picked()
        short = len(marks) <= MARKS_IN_ADDRESS and not on_pick
        address.put(name, [msgspec.json.encode(mark).decode() for mark in marks] if short else None)
        if on_pick:
            on_pick(marks)

    with st.container(gap=None):
        st.plotly_chart(
            figure,
            key=widget,
            on_select=keep if clickable else "ignore",
            selection_mode=("points", "box", "lasso") if lasso else "points",
            config=TOOLS,
        )
        with _corner():
            for format in ("png", "svg"):  # clicks.js answers these, in the browser.
                button = f'<button class="atlas-image" name="{escape(key)}" value="{format}">{format.upper()}</button>'
                st.html(button, width="content")
            if data is not None:
                download(data, key)
    return (picked() or _addressed(name)) if clickable else []


def table(frame: pl.DataFrame, key: str, pick: bool = False, **options: Any) -> dict[str, Any] | None:
    """Show a table. With `pick`, a click on any cell gives its row."""
    widget = f"table {key}"
    years = [name for name, dtype in frame.schema.items() if dtype.is_integer() and "year" in name.lower()]
    columns = {name: st.column_config.NumberColumn(format="%d") for name in years} | options.pop(
        "column_config", {}
    )
    picking = {"on_select": "rerun", "selection_mode": "single-cell"} if pick else {}
    with st.container(gap=None):
        st.dataframe(
            frame,
            key=widget,
            column_config=columns,
            **{"hide_index": True, "placeholder": "", **picking, **options},
        )
        with _corner():
            download(frame, key)
    cells = st.session_state[widget]["selection"]["cells"] if pick else []
    return frame.row(cells[0][0], named=True) if cells and cells[0][0] < len(frame) else None


def download(data: pl.DataFrame | Callable[[], pl.DataFrame], key: str) -> None:
    """A button for a table as CSV, which is made only when it is asked for."""
    st.download_button(
        "CSV",
        partial(_csv, data),
        f"{key}.csv",
        "text/csv",
        key=f"download {key}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def _corner() -> DeltaGenerator:
    return st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center")


def _csv(data: pl.DataFrame | Callable[[], pl.DataFrame]) -> bytes:
    return csv_bytes(data() if callable(data) else data)


def _marks(points: Sequence[Mapping[str, Any]]) -> list[Mark]:
    found = (point.get("customdata") for point in points)
    lists = (list(data.values()) if isinstance(data, Mapping) else data for data in found)
    return list(dict.fromkeys(Mark(*data[:3]) for data in lists if isinstance(data, list) and len(data) > 1))


def _addressed(name: str) -> list[Mark]:
    try:
        return [msgspec.json.decode(text, type=Mark) for text in address.get_all(name)]
    except msgspec.DecodeError:
        return []
