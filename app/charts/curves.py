"""The curves by which a method chooses its number of topics or clusters."""

import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.style import GREY, LEGEND_BELOW, PALETTE, Spec, figure, key_entry, plain

AXES = {
    "topics": "Topics",
    "k": "Clusters",
    "perplexity": "Perplexity (lower is better)",
    "coherence": "Coherence (higher is better)",
    "wcss": "Sum of squares within clusters",
}


def choice_curve(table: pl.DataFrame, x: str, y: str, lines: str | None = None) -> go.Figure:
    """A line for each value of the column `lines`, with a star where `chosen` is true."""
    parts = table.sort(x).partition_by(lines, maintain_order=True) if lines else [table.sort(x)]
    traces: list[Spec] = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": plain(part[lines][0]) if lines else AXES[y],
            "showlegend": bool(lines),
            "x": part[x].to_list(),
            "y": part[y].to_list(),
            "line": {"color": PALETTE[at % len(PALETTE)]},
            "marker": {
                "symbol": ["star" if chosen else "circle" for chosen in part["chosen"]],
                "size": [16 if chosen else 5 for chosen in part["chosen"]],
            },
        }
        for at, part in enumerate(parts)
    ]
    return figure(
        [*traces, key_entry("Chosen", marker={"symbol": "star", "size": 12, "color": GREY})],
        xaxis={"title": {"text": AXES[x]}, "tickformat": "d"},
        yaxis={"title": {"text": AXES[y]}},
        showlegend=True,
        legend=LEGEND_BELOW,
    )
