"""Bursts as spans of years."""

import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.style import ACCENT, LEGEND_BELOW, PALETTE, figure, hover, marks, named_rows
from patent_atlas.app.summary import counted
from patent_atlas.app.views.openings import BOTH
from patent_atlas.app.wording import span

_LOOKS = {False: ("Ended", ACCENT), True: ("Lasts to the last complete year", PALETTE[1])}


def burst_spans(bursts: pl.DataFrame) -> go.Figure:
    """Takes the rows of the `bursts` recipe, each with the `key` of a `both` mark. The earliest is on top."""
    ordered = bursts.sort("first_year", "last_year", "name").with_row_index("row")
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": _LOOKS[ongoing][0],
            "marker": {"color": _LOOKS[ongoing][1]},
            "base": (rows["first_year"] - 0.5).to_list(),
            "x": (rows["last_year"] - rows["first_year"] + 1).to_list(),
            "y": rows["row"].to_list(),
            "width": 0.72,
            "text": [f"{patents:,}" for patents in rows["patents"]],
            "textposition": "inside",
            "textangle": 0,
            "insidetextanchor": "middle",
            "customdata": marks(BOTH, rows["key"]),
            "hovertext": [
                hover(
                    row["name"],
                    f"{span(row['first_year'], row['last_year'])}: {counted(row['patents'], 'patent')}",
                    f"{row['share']:.1%} of those years' patents, and {row['other_share']:.1%} of the others'",
                )
                for row in rows.to_dicts()
            ],
            "hoverinfo": "text",
        }
        for (ongoing,), rows in ordered.group_by("ongoing", maintain_order=True)
    ]
    first, last = min(bursts["first_year"]), max(bursts["last_year"])
    return figure(
        bars,
        height=110 + 23 * len(bursts),
        barmode="overlay",
        xaxis={
            "title": {"text": "Year. A bar's number is its patents"},
            "range": [first - 1, last + 1],
            "tickformat": "d",
            "dtick": 1 + (last - first) // 14,
            "showgrid": True,
        },
        yaxis=named_rows(ordered["name"]) | {"showgrid": True},
        showlegend=True,
        legend=LEGEND_BELOW,
    )
