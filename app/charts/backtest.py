"""How each list's earlier picks fared, against chance."""

from math import log10

import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.style import (
    GREY,
    LEGEND_BELOW,
    PALETTE,
    figure,
    hover,
    marks,
    named_rows,
    plain,
)
from patent_atlas.app.wording import span

FLOOR = 0.1
"""The axis is logarithmic, so lower lifts are drawn here."""
TICKS = (FLOOR, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500)
METHODS = {
    "emerging": "Emerging list",
    "unusual": "Unusual list",
    "outliers": "Outlier list",
    "recency count": "Yardstick: a plain count of recent use",
}


def backtest(table: pl.DataFrame) -> go.Figure:
    """Each method's lift with its 95% interval, from the opportunities job's figure of the same name."""
    judged = table.drop_nulls(["lift", "low", "high"])
    placed = judged.with_columns(pl.col("lift", "low", "high").clip(FLOOR).name.prefix("at_"))
    methods = judged["method"].unique(maintain_order=True).to_list()
    outcomes = placed.partition_by("outcome", maintain_order=True)
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": plain(rows["outcome"][0]).capitalize(),
            "x": rows["at_lift"].to_list(),
            "y": [methods.index(method) + 0.3 * (at - (len(outcomes) - 1) / 2) for method in rows["method"]],
            "marker": {"color": PALETTE[at], "size": 10, "symbol": ("circle", "diamond")[at % 2]},
            "error_x": {
                "array": (rows["at_high"] - rows["at_lift"]).to_list(),
                "arrayminus": (rows["at_lift"] - rows["at_low"]).to_list(),
                "color": PALETTE[at],
            },
            "customdata": marks("method", rows["method"]),
            "hovertext": [
                hover(
                    f"{row['lift']:.1f} times chance ({row['low']:.1f} to {row['high']:.1f})",
                    f"{row['hits']} of {row['picks']} picks {row['outcome']}; chance gives {row['expected']:.1f}",
                    f"Cut-offs: {span(row['first_cutoff'], row['last_cutoff'])}",
                )
                for row in rows.to_dicts()
            ],
            "hoverinfo": "text",
        }
        for at, rows in enumerate(outcomes)
    ]
    chance = {"type": "line", "x0": 1, "x1": 1, "yref": "paper", "y0": 0, "y1": 1}
    return figure(
        traces,
        height=120 + 52 * len(methods),
        shapes=[chance | {"line": {"color": GREY, "dash": "dash"}}],
        annotations=[
            {
                "x": log10(1),
                "yref": "paper",
                "y": 1,
                "yanchor": "bottom",
                "text": "chance",
                "showarrow": False,
            }
        ],
        xaxis={
            "title": {"text": "Hits as a multiple of chance, with 95% intervals"},
            "type": "log",
            "range": [log10(0.85 * min([0.5, *placed["at_low"]])), log10(1.2 * max([2, *placed["at_high"]]))],
            "tickvals": TICKS,
            "ticktext": [f"{'≤' * (tick == FLOOR)}{tick}×" for tick in TICKS],
        },
        yaxis=named_rows(METHODS.get(method, method) for method in methods) | {"showgrid": False},
        margin={"l": 8, "r": 8, "t": 24, "b": 8},
        showlegend=True,
        legend=LEGEND_BELOW,
    )
