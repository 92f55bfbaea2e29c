"""Things ranked by a figure."""

import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.style import ACCENT, figure, hover, marks, named_rows, plain, topic_colour


def ranked_bars(
    table: pl.DataFrame,
    *,
    kind: str,
    name: str = "name",
    key: str | None = None,
    value: str = "patents",
    unit: str = "Patents",
) -> go.Figure:
    """A bar for each row, in the table's order. For the kind `topic`, `key` holds topic ids."""
    keys, values = table[key or name].to_list(), table[value].fill_null(0).to_list()
    shown = [f"{amount:,}" if isinstance(amount, int) else f"{amount:,.3g}" for amount in values]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "y": list(range(len(table))),
        "text": shown,
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": list(map(topic_colour, keys)) if kind == "topic" else ACCENT},
        "customdata": marks(kind, keys),
        "hovertext": [
            hover(label, f"{unit}: {text}") for label, text in zip(table[name], shown, strict=True)
        ],
        "hoverinfo": "text",
    }
    return figure(
        [bars],
        height=44 + 23 * len(table),
        bargap=0.28,
        margin={"l": 8, "r": 44, "t": 4, "b": 32},
        xaxis={
            "title": {"text": plain(unit)},
            "showticklabels": False,
            "showgrid": False,
            "fixedrange": True,
        },
        yaxis=named_rows(table[name]) | {"showgrid": False},
    )
