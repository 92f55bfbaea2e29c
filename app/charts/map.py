"""The map: a dot for each patent, near its like, with the topics named on it."""

from collections.abc import Callable
from functools import cache
from typing import Literal

import numpy as np
import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.labels import Points, Room, label_size
from patent_atlas.app.charts.style import (
    GREY,
    HIDDEN_AXIS,
    LEGEND_BELOW,
    PALETTE,
    SEQUENTIAL,
    WIDTH,
    Spec,
    figure,
    key_entry,
    lines_of,
    marks,
    plain,
    topic_colour,
)

Colour = Literal["topic", "year", "applicant"]

MOST_SVG_DOTS = 5_000
APPLICANTS = 6
MOST_NAMES = 40
LABEL_FONT = 12
LEGEND_ROOM = 64
CELL = 4
HIDING_A_TOPIC = 110
"""A name moves up to this many pixels so as not to hide a whole topic's dots, and less for a part."""
_RINGS = np.array(
    [
        [1.4 * radius * np.sin(turn), radius * np.cos(turn)]
        for radius in range(0, 160, 8)
        for turn in np.linspace(0, 2 * np.pi, 16, endpoint=False)
    ]
)


def patent_map(
    points: pl.DataFrame,
    colour: Colour = "topic",
    *,
    pin: tuple[float, float, str] | None = None,
    height: int = 680,
) -> go.Figure:
    """`points`: number, title, x, y, year, topic, topic_name, applicant. `pin` marks a place with a star."""
    traces = {"topic": _by_topic, "year": _by_year, "applicant": _by_applicant}[colour](points)
    places = np.vstack([points.select("x", "y").to_numpy(), *([pin[:2]] if pin else [])]).astype(float)
    low, high = (places.min(axis=0), places.max(axis=0)) if len(places) else (np.zeros(2), np.ones(2))
    border = 0.05 * (high - low) + 0.02
    low, high = low - border, high + border
    room = Room(WIDTH - 16, height - 8 - LEGEND_ROOM)
    if pin:
        room.take((places[-1] - low) / (high - low) * room.size, np.array([26.0, 26.0]))
        star = {"symbol": "star", "size": 24, "color": "#FFD21F", "line": {"color": "#222", "width": 1.5}}
        pinned = {"x": [pin[0]], "y": [pin[1]], "type": traces[0]["type"] if traces else "scatter"}
        traces.append(key_entry(plain(pin[2], 40), marker=star, hoverinfo="name") | pinned)
    return figure(
        traces,
        height=height,
        annotations=_topic_names(points, room, low, room.size / (high - low), coloured=colour == "topic"),
        xaxis=HIDDEN_AXIS | {"range": [low[0], high[0]]},
        yaxis=HIDDEN_AXIS | {"range": [low[1], high[1]]},
        margin={"l": 8, "r": 8, "t": 8, "b": LEGEND_ROOM},
        showlegend=True,
        legend=LEGEND_BELOW | {"itemsizing": "constant"},
    )


def _by_topic(points: pl.DataFrame) -> list[Spec]:
    groups = points.sort("topic", maintain_order=True).group_by("topic", maintain_order=True)
    dots = [_dots(rows, len(points), color=topic_colour(topic)) for (topic,), rows in groups]
    return [*dots, key_entry("A patent, coloured by its topic", marker={"color": GREY})]


def _by_year(points: pl.DataFrame) -> list[Spec]:
    dated = points.drop_nulls("year").sort("year", maintain_order=True)
    undated = _dots(points.filter(pl.col("year").is_null()), len(points), "No date", color=GREY)
    bar = {"orientation": "h", "y": 0, "yanchor": "top", "len": 0.5, "thickness": 10, "outlinewidth": 0}
    title = {"text": "The patent's year", "side": "top"}
    scale: Spec = {"colorscale": SEQUENTIAL, "colorbar": bar | {"title": title, "tickformat": "d"}}
    return [undated, _dots(dated, len(points), color=dated["year"].to_numpy(), **scale)]


def _by_applicant(points: pl.DataFrame) -> list[Spec]:
    counts = points.drop_nulls("applicant").group_by("applicant").len()
    leaders = counts.sort("len", "applicant", descending=[True, False])["applicant"][:APPLICANTS].to_list()
    others = points.filter(~pl.col("applicant").is_in(leaders).fill_null(False))
    return [
        _dots(others, len(points), "Other patents", color=GREY, opacity=0.35),
        *(
            _dots(points.filter(pl.col("applicant") == name), len(points), plain(name, 32), color=colour)
            for name, colour in zip(leaders, PALETTE, strict=False)
        ),
    ]


def _dots(rows: pl.DataFrame, total: int, name: str = "", **marker: object) -> Spec:
    described = rows.select("number", "title", "year", "applicant", "topic_name").rows()
    repeated = cache(plain)
    return {
        "type": "scatter" if total <= MOST_SVG_DOTS else "scattergl",
        "mode": "markers",
        "x": rows["x"].round(4).to_numpy(),
        "y": rows["y"].round(4).to_numpy(),
        "name": name,
        "showlegend": bool(name),
        "marker": {"size": float(np.clip(330 / np.sqrt(total or 1), 2.5, 9)), "opacity": 0.8} | marker,
        # Plotly checks a list item by item, and an array at once.
        "customdata": np.array(marks("patent", rows["number"]), dtype=object),
        "hovertext": np.array(
            [
                f"<b>{plain(title, 80)}</b><br>{plain(number)} {year or ''} {repeated(owner, 40)}<br>{repeated(topic)}"
                for number, title, year, owner, topic in described
            ],
            dtype=object,
        ),
        "hoverinfo": "text",
    }


def _topic_names(
    points: pl.DataFrame, room: Room, low: Points, scale: Points, *, coloured: bool
) -> list[Spec]:
    """A name stays near its topic and hides little. Small topics choose first: large ones have room to spare."""
    placed = points.drop_nulls("topic").with_columns(weight=1 / pl.len().over("topic"))
    hidden = _cover((placed.select("x", "y").to_numpy() - low) * scale, placed["weight"].to_numpy(), room)
    topics = placed.group_by("topic", "topic_name").agg("x", "y", size=pl.len())
    names = []
    for topic, name, x, y, _ in topics.sort("size", "topic", descending=[False, True])[-MOST_NAMES:].rows():
        heart, lines = _heart(np.column_stack([x, y])), lines_of(name, 22, 3)
        size = np.add(label_size(lines, LABEL_FONT), 7)
        candidates = (heart - low) * scale + _RINGS
        gaps = np.linalg.norm(np.maximum(np.abs(_RINGS) - size / 2, 0), axis=1)
        costs = gaps + 0.2 * np.linalg.norm(_RINGS, axis=1) + HIDING_A_TOPIC * hidden(candidates, size)
        candidates = candidates[np.argsort(costs, kind="stable")]
        if (at := room.claim(candidates, tuple(size))) is not None:
            edge = topic_colour(topic) if coloured else GREY
            names.append(_name(lines, heart, low + candidates[at] / scale, edge))
    return names


def _name(lines: list[str], heart: Points, place: Points, edge: str) -> Spec:
    return {
        "text": "<br>".join(map(plain, lines)),
        "font": {"size": LABEL_FONT, "color": "#1C2430"},
        "bgcolor": "rgba(255,255,255,0.85)",
        "bordercolor": edge,
        "x": heart[0],
        "y": heart[1],
        "ax": place[0],
        "ay": place[1],
        "axref": "x",
        "ayref": "y",
        "arrowcolor": edge,
        "arrowwidth": 1.2,
        "arrowhead": 0,
    }


def _cover(dots: Points, weights: Points, room: Room) -> Callable[[Points, Points], Points]:
    """A function for the weight of the dots under boxes of one size, by a summed-area table."""
    cells = (room.size // CELL).astype(int) + 1
    grid = np.zeros(cells + 1)
    np.add.at(grid, tuple((dots // CELL).astype(int).T + 1), weights)
    sums = grid.cumsum(axis=0).cumsum(axis=1)

    def under(centres: Points, size: Points) -> Points:
        corners = (centres - size / 2, centres + size / 2)
        (left, bottom), (right, top) = (np.clip(np.rint(c / CELL), 0, cells).astype(int).T for c in corners)
        weight: Points = sums[right, top] - sums[left, top] - sums[right, bottom] + sums[left, bottom]
        return weight

    return under


def _heart(places: Points) -> Points:
    """Where a topic is densest. Its median can lie in the gap between two islands."""
    sample = places[:: 1 + len(places) // 300]
    distances = np.linalg.norm(sample[:, None] - sample, axis=2)
    near = distances <= np.quantile(distances, 0.3)
    heart: Points = sample[near[near.sum(axis=1).argmax()]].mean(axis=0)
    return heart
