"""A matrix whose cells can be clicked."""

from math import sqrt

import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.style import (
    ACCENT,
    LEGEND_BELOW,
    PALETTE,
    columns,
    figure,
    hover,
    key_entry,
    named_rows,
    plain,
)

CELL = 24
HEADING = 30
_SHADES = [[0, "rgba(128,136,148,0.07)"], [0.001, "rgba(42,127,184,0.16)"], [1, "rgba(42,127,184,0.55)"]]


def heat_map(cells: pl.DataFrame, unit: str, *, star: str = "") -> go.Figure:
    """`cells`: row, column, value, kind, key, in the order of display. A cell with no kind can't be clicked.

    One that has a kind and no value is drawn as a star, which `star` names.
    """
    down, across = (
        {name: at for at, name in enumerate(cells[side].unique(maintain_order=True))}
        for side in ("row", "column")
    )
    values = {(row, column): value for row, column, value in cells.select("row", "column", "value").rows()}
    shades = {
        "type": "heatmap",
        "z": [[sqrt(values.get((row, column)) or 0) for column in across] for row in down],
        "zmin": 0,
        "zmax": sqrt(max(filter(None, values.values()), default=1)),
        "colorscale": _SHADES,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "hoverinfo": "skip",
    }
    live = cells.drop_nulls("kind").to_dicts()
    targets = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [across[cell["column"]] for cell in live],
        "y": [down[cell["row"]] for cell in live],
        "text": [_printed(cell["value"]) for cell in live],
        "textfont": {"size": 11},
        "marker": {
            "symbol": ["square" if cell["value"] else "star" for cell in live],
            "size": [CELL if cell["value"] else 16 for cell in live],
            "opacity": [0 if cell["value"] else 1 for cell in live],
            "color": PALETTE[1],
        },
        "customdata": [[cell["kind"], cell["key"]] for cell in live],
        "hovertext": [
            hover(
                cell["row"], cell["column"], f"{unit}: {_printed(cell['value'])}" if cell["value"] else star
            )
            for cell in live
        ],
        "hoverinfo": "text",
        "showlegend": False,
    }
    key = [key_entry(unit, marker={"symbol": "square", "size": 14, "color": ACCENT})]
    if any(not cell["value"] for cell in live):
        key.append(key_entry(star, marker={"symbol": "star", "size": 14, "color": PALETTE[1]}))
    longest = min(HEADING, max(map(columns, across), default=0))
    return figure(
        [shades, targets, *key],
        height=80 + 5 * longest + CELL * len(down),
        xaxis={
            "tickvals": list(across.values()),
            "ticktext": [plain(name, HEADING) for name in across],
            "range": [-0.5, len(across) - 0.5],
            "side": "top",
            "tickangle": -40 if len(across) * longest > 100 else 0,
            "showgrid": False,
            "fixedrange": True,
        },
        yaxis=named_rows(down) | {"showgrid": False},
        margin={"l": 8, "r": 70, "t": 8, "b": 36},
        showlegend=True,
        legend=LEGEND_BELOW | {"itemclick": False, "itemdoubleclick": False},
    )


def _printed(value: float | None) -> str:
    if not value:
        return ""
    return f"{value:,}" if isinstance(value, int) else f"{value:.2f}"
