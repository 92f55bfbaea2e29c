"""The figures of "Technology Opportunity Analysis Based on Machine Learning"."""

import numpy as np
import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.labels import Room
from patent_atlas.app.charts.network import LABEL_FONT, placed_labels
from patent_atlas.app.charts.style import (
    ACCENT,
    GREY,
    HIDDEN_AXIS,
    LEGEND_BELOW,
    PALETTE,
    WIDTH,
    Spec,
    figure,
    hover,
    marks,
)

HEIGHT = 620


def outlier_plane(words: pl.DataFrame) -> go.Figure:
    """One subset's word, x, y, lof and cluster, which is null for a word that is no outlier."""
    outliers = words.drop_nulls("cluster").sort("lof", "word", descending=[True, False])
    every, room = words.select("x", "y").to_numpy(), Room(WIDTH - 16, HEIGHT - 60)
    border = 0.07 * np.ptp(every, axis=0) + 0.01
    low, high = every.min(axis=0) - border, every.max(axis=0) + border
    places = (outliers.select("x", "y").to_numpy() - low) / (high - low) * room.size
    labels = placed_labels(outliers["word"].to_list(), places, np.full(len(places), 9.0), room)
    clusters = outliers.hstack(labels).sort("cluster").partition_by("cluster", maintain_order=True)
    traces = [
        _dots(words.filter(pl.col("cluster").is_null()), "Other nouns", color=GREY, size=5, opacity=0.45),
        *(
            _dots(rows, f"Outlier cluster {rows['cluster'][0]}", color=colour, size=9)
            | {
                "mode": "markers+text",
                "text": rows["text"].to_list(),
                "textposition": rows["side"].to_list(),
                "textfont": {"size": LABEL_FONT},
            }
            for rows, colour in zip(clusters, PALETTE, strict=False)
        ),
    ]
    return figure(
        traces,
        height=HEIGHT,
        xaxis=HIDDEN_AXIS | {"range": [low[0], high[0]]},
        yaxis=HIDDEN_AXIS | {"range": [low[1], high[1]]},
        margin={"l": 8, "r": 8, "t": 8, "b": 52},
        showlegend=True,
        legend=LEGEND_BELOW,
    )


def lof_boxes(plane: pl.DataFrame) -> go.Figure:
    box = {"type": "box", "x": plane["subset"].to_list(), "y": plane["lof"].to_list()}
    return figure(
        [box | {"marker": {"color": ACCENT, "size": 4}}],
        xaxis={"title": {"text": "Subset"}, "type": "category"},
        yaxis={"title": {"text": "Local outlier factor"}},
    )


def _dots(rows: pl.DataFrame, name: str, **marker: object) -> Spec:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": rows["x"].to_list(),
        "y": rows["y"].to_list(),
        "marker": marker,
        "customdata": marks("word", rows["word"]),
        "hovertext": [
            hover(word, f"Local outlier factor {lof:.2f}") for word, lof in rows["word", "lof"].rows()
        ],
        "hoverinfo": "text",
    }
