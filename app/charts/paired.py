"""Two sets of patents side by side."""

from collections.abc import Sequence

import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.style import LEGEND_BELOW, PALETTE, figure, hover, named_rows, plain
from patent_atlas.app.summary import counted


def paired_bars(table: pl.DataFrame, sides: Sequence[str]) -> go.Figure:
    """`table`: side, name, patents, share, kind, key. The first side's bars go left, and the second's right."""
    place = {name: at for at, name in enumerate(table["name"].unique(maintain_order=True))}
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": plain(side, 40),
            "marker": {"color": colour},
            "x": (sign * rows["share"]).to_list(),
            "y": [place[name] for name in rows["name"]],
            "width": 0.72,
            "text": [
                f"{share:.0%} ({patents:,})" for share, patents in rows.select("share", "patents").rows()
            ],
            "textposition": "outside",
            "cliponaxis": False,
            "customdata": [list(mark) for mark in rows.select("kind", "key").rows()],
            "hovertext": [
                hover(name, side, counted(patents, "patent"))
                for name, patents in rows.select("name", "patents").rows()
            ],
            "hoverinfo": "text",
        }
        for side, sign, colour in zip(sides, (-1, 1), PALETTE, strict=False)
        for rows in [table.filter(side=side)]
    ]
    reach = 1.3 * max(table["share"], default=1)
    return figure(
        bars,
        height=90 + 23 * len(place),
        barmode="overlay",
        xaxis={
            "title": {"text": "Share of each one's patents, and their number"},
            "range": [-reach, reach],
            "showticklabels": False,
            "showgrid": False,
            "fixedrange": True,
        },
        yaxis=named_rows(place, 52) | {"showgrid": False},
        showlegend=True,
        legend=LEGEND_BELOW,
    )
