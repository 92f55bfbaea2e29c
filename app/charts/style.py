"""What every chart shares. Backgrounds are transparent and text takes the theme's colour, light or dark."""

import html
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any
from unicodedata import east_asian_width

import plotly.graph_objects as go

from patent_atlas.app.cells import CONTROL_CHARACTERS

Spec = dict[str, Any]
"""A trace, shape or annotation, as Plotly spells it."""

# Six of Okabe and Ito's colours. Each later one is the mid-tone that lies farthest in CIELAB from those
# before it, under normal vision and under simulated protanopia, deuteranopia and tritanopia.
PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#BBBB6E", "#84582C"),
    *("#8F84FD", "#E74263", "#E7B0A5", "#BB2179", "#63A542", "#00D1D1", "#4D6E4D", "#9A4D00"),
    *("#B063D1", "#8484BB", "#3758C6", "#E77984", "#A5C64D", "#84A5FD", "#798F16", "#8F638F"),
    *("#C6A579", "#A5379A", "#E76ED1", "#218442", "#E77942", "#E79AB0", "#006E6E", "#DCB0D1"),
    *("#79792C", "#A5BBE7", "#DCBB37", "#F2588F", "#BB4D79", "#DC8463", "#B0796E", "#4D639A"),
)
ACCENT = "#2A7FB8"
GREY = "#9AA1A9"
GRID = "rgba(128,136,148,0.22)"
SHADE = "rgba(128,136,148,0.13)"
CLEAR = "rgba(0,0,0,0)"
SEQUENTIAL = ("#5B4AA8", "#31739E", "#1F9E89", "#6CC35A", "#E8C518")
# Chinese fonts come last, or their wide quotation marks would be used in English.
FONT = '"Segoe UI", Roboto, Arial, sans-serif, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC"'
WIDTH = 860
"""Labels are placed for a chart this many pixels wide. A wider one only gives them more room."""
HIDDEN_AXIS: Spec = {"visible": False, "showgrid": False}
LEGEND_BELOW: Spec = {
    "orientation": "h",
    "x": 0,
    "xref": "container",
    "y": 0,
    "yref": "container",
    "yanchor": "bottom",
}

_AXIS = {
    "gridcolor": GRID,
    "linecolor": GRID,
    "zeroline": False,
    "automargin": True,
    "title": {"standoff": 8},
}
_CONTROL = re.compile(CONTROL_CHARACTERS)
_UNBREAKABLE = re.compile(r"[^\s\u2e80-\uffef]{1,30}\s*|\S\s*")


def figure(traces: Sequence[Spec], *, height: int = 340, **layout: Any) -> go.Figure:
    shared = {
        "font": {"family": FONT, "size": 12},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "hovermode": "closest",
        "modebar": {"bgcolor": CLEAR, "color": GREY, "activecolor": ACCENT},
        "hoverlabel": {"align": "left", "font": {"family": FONT}},
        "showlegend": False,
        # Plotly's own template is slow to load, and is made for a light page.
        "template": {"layout": {"xaxis": _AXIS, "yaxis": _AXIS, "colorway": PALETTE}},
    }
    return go.Figure(list(traces), shared | {"height": height} | layout)


def topic_colour(topic: int | None) -> str:
    return PALETTE[(topic - 1) % len(PALETTE)] if topic else GREY


def link_handles(points: Sequence[Sequence[float | None]], customdata: object, texts: Sequence[str]) -> Spec:
    """Unseen marks on links, since a line can't be hovered over or clicked."""
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [x for x, _ in points],
        "y": [y for _, y in points],
        "marker": {"color": CLEAR},
        "customdata": customdata,
        "hovertext": texts,
        "hoverinfo": "text",
        "showlegend": False,
    }


def marks(kind: str, keys: Iterable[object]) -> list[list[object]]:
    """The `customdata` that tells the app what a clicked mark stands for."""
    return [[kind, key] for key in keys]


def columns(text: str) -> int:
    """A text's width, in which a Chinese character counts twice."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def cut(text: str, width: int) -> str:
    if columns(text[: width + 1]) <= width:
        return text
    kept = sum(used < width for used in accumulate(map(columns, text[:width])))
    return text[:kept].rstrip(" ,") + "…"


def plain(text: object, width: int | None = None) -> str:
    """A user's text for a label, which Plotly would read as markup. It is cut to `width` columns."""
    line = " ".join(_CONTROL.sub(" ", "" if text is None else str(text)).split())
    return html.escape(cut(line, width) if width else line, quote=False)


def lines_of(text: str, width: int, most: int) -> list[str]:
    """A text broken between words or Chinese characters, and cut after `most` lines."""
    lines = [""]
    for piece in _UNBREAKABLE.findall(text):
        if lines[-1] and len(lines) < most and columns(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [cut(line.strip(), width) for line in lines]


def wrapped(text: str, width: int, most: int = 4) -> str:
    return "<br>".join(map(plain, lines_of(text, width, most)))


def hover(heading: object, *lines: object) -> str:
    """For `hovertext`, with `hoverinfo="text"`. Empty lines are left out."""
    return "<br>".join([f"<b>{wrapped(str(heading), 60)}</b>", *(wrapped(str(x), 60) for x in lines if x)])


def key_entry(name: str, **style: Any) -> Spec:
    """A line of the legend that stands for no trace. Give it a `marker` or a `line`."""
    mode = "lines" if "line" in style else "markers"
    return {
        "type": "scatter",
        "x": [None],
        "y": [None],
        "mode": mode,
        "name": name,
        "showlegend": True,
    } | style


def count_axis(title: str, largest: float) -> Spec:
    """An axis from zero that never ticks at half a patent."""
    return {"title": {"text": title}, "rangemode": "tozero", "tickformat": ",d"} | (
        {"dtick": 1} if largest < 8 else {}
    )


def named_rows(names: Iterable[object], width: int = 50) -> Spec:
    """A y axis with a name for each of 0, 1, 2… from the top. Names that are cut alike stay apart."""
    labels = [plain(name, width) for name in names]
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": labels,
        "range": [len(labels) - 0.4, -0.6],
        "ticklabelstandoff": 6,
        "fixedrange": True,
    }
