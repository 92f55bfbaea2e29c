"""Callon's strategic diagram: co-word clusters by centrality and density."""

import numpy as np
import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.labels import Room
from patent_atlas.app.charts.network import LABEL_FONT, placed_labels
from patent_atlas.app.charts.style import GREY, LEGEND_BELOW, PALETTE, WIDTH, figure, hover, key_entry, marks
from patent_atlas.app.summary import counted

HEIGHT = 800
QUADRANTS = {
    "motor": ("Motor: central and developed", PALETTE[5], 1, 1),
    "niche": ("Niche: developed but apart", PALETTE[2], 0, 1),
    "basic": ("Basic: central but loose", PALETTE[0], 1, 0),
    "emerging or declining": ("Emerging or declining", PALETTE[3], 0, 0),
}
_RANGE = (-0.09, 1.09)


def strategic_diagram(clusters: pl.DataFrame, patents: pl.DataFrame) -> go.Figure:
    """`clusters`: id, name, centrality, density, quadrant, for all. `patents`: id, patents, for those drawn.

    The axes are ranks, as in Callon et al. (1991), because the values crowd near zero. Ties are spread out.
    """
    ranked = clusters.with_columns(
        x=(pl.col("centrality").rank("ordinal") - 0.5) / pl.len(),
        y=(pl.col("density").rank("ordinal") - 0.5) / pl.len(),
    )
    middle_x, middle_y = (
        ranked.select((pl.col(name) <= pl.median(name)).mean()).item() for name in ("centrality", "density")
    )
    drawn = ranked.join(patents, on="id", maintain_order="left")
    diameters = 7 + 17 * np.sqrt(drawn["patents"].to_numpy() / max(drawn["patents"], default=1))
    room = Room(WIDTH - 50, HEIGHT - 110)
    places = (drawn.select("x", "y").to_numpy() - _RANGE[0]) / (_RANGE[1] - _RANGE[0]) * room.size
    labels = placed_labels([name.split(", ")[0] for name in drawn["name"]], places, diameters, room)
    dots = {
        "type": "scatter",
        "mode": "markers+text",
        "x": drawn["x"].to_list(),
        "y": drawn["y"].to_list(),
        "text": labels["text"].to_list(),
        "textposition": labels["side"].to_list(),
        "textfont": {"size": LABEL_FONT},
        "marker": {"size": diameters.tolist(), "color": [QUADRANTS[q][1] for q in drawn["quadrant"]]},
        "customdata": marks("cluster", drawn["id"]),
        "hovertext": [
            hover(name, counted(count, "patent"), f"Centrality {centrality:.1f}, density {density:.1f}")
            for name, count, centrality, density in drawn["name", "patents", "centrality", "density"].rows()
        ],
        "hoverinfo": "text",
        "showlegend": False,
    }
    rule = {"type": "line", "line": {"color": GREY, "dash": "dash", "width": 1}, "layer": "below"}
    axis = {"range": _RANGE, "showticklabels": False, "showgrid": False}
    return figure(
        [dots, key_entry("A cluster (size: patents)", marker={"symbol": "circle-open", "color": GREY})],
        height=HEIGHT,
        margin={"l": 8, "r": 8, "t": 30, "b": 8},
        shapes=[
            rule | {"x0": middle_x, "x1": middle_x, "y0": _RANGE[0], "y1": _RANGE[1]},
            rule | {"y0": middle_y, "y1": middle_y, "x0": _RANGE[0], "x1": _RANGE[1]},
        ],
        annotations=[
            {"text": f"<b>{name}</b>", "font": {"color": colour, "size": 13}, "showarrow": False}
            | {"xref": "paper", "yref": "paper", "x": x, "y": y}
            for name, colour, x, y in QUADRANTS.values()
        ],
        xaxis=axis | {"title": {"text": "Rank by centrality: links to other clusters →"}},
        yaxis=axis | {"title": {"text": "Rank by density: links within the cluster →"}},
        showlegend=True,
        legend=LEGEND_BELOW,
    )
