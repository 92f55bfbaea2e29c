"""The roadmap: a lane for each lineage, a mark for each of its period topics, and the links between them."""

from collections.abc import Collection
from math import sqrt
from typing import Any

import igraph
import numpy as np
import plotly.graph_objects as go
import polars as pl
from numpy.typing import NDArray

from patent_atlas.app.charts.style import (
    GREY,
    LEGEND_BELOW,
    Spec,
    figure,
    hover,
    key_entry,
    link_handles,
    marks,
    named_rows,
    topic_colour,
)
from patent_atlas.app.charts.years import shade_key, shaded
from patent_atlas.app.summary import counted
from patent_atlas.app.wording import span

EVENTS = {"born": "star", "ended": "x", "split": "diamond", "merged": "square"}
"""A topic with several is drawn as the first."""
LANE = 20
CHANGE_OF_MEANS = "CHANGES_MEANS_TO"
_CROSSINGS = {
    "EVOLVES_TO": ("Feeds another lineage", "solid"),
    "RESUMES_AS": ("Resumes after a pause", "dot"),
    CHANGE_OF_MEANS: ("Possible change of means", "dash"),
}
_STEPS = np.linspace(0, 1, 11)
_HANDLES = (0.38, 0.62)


def roadmap(
    topics: pl.DataFrame,
    links: pl.DataFrame,
    stages: pl.DataFrame,
    *,
    lit: int | None = None,
    lineages: int | None = None,
) -> go.Figure:
    """Takes the tables of `views.roadmap`, and draws the largest `lineages`, or all.

    `lit` is a period topic's id: it and its ancestors and descendants are drawn, and the rest is dimmed.
    """
    family = relatives(links, lit) if lit is not None and lit in topics["id"] else None
    lanes = _lanes(topics, links, lineages, family or ())
    shown = topics.join(lanes.select("lineage", "lane", "colour"), on="lineage").sort("id")
    by_id = {row["id"]: row for row in shown.to_dicts()}
    drawn = [link for link in links.to_dicts() if link["start"] in by_id and link["end"] in by_id]
    periods = topics.select("period", "first_year", "last_year", "complete").unique().sort("period")
    bands = shaded({period: not complete for period, _, _, complete in periods.rows()})
    rules, headings = _stages(stages, periods)
    traces = [
        *_links(drawn, by_id, family),
        _handles(drawn, by_id),
        _topics(shown, family, lit),
        *_key(shown, drawn),
    ]
    return figure(
        [*traces, shade_key("Incomplete years")] if bands else traces,
        height=190 + LANE * len(lanes),
        shapes=bands + rules,
        annotations=headings,
        xaxis={
            "tickvals": periods["period"].to_list(),
            "ticktext": [span(first, last) for _, first, last, _ in periods.rows()],
            "tickangle": -50 if len(periods) > 7 else 0,
            "tickfont": {"size": 11},
            "range": [min(periods["period"], default=0) - 0.5, max(periods["period"], default=0) + 0.5],
            "showgrid": False,
        },
        yaxis=named_rows(lanes["name"], 52) | {"tickfont": {"size": 11}, "showgrid": True},
        margin={"l": 8, "r": 8, "t": 28, "b": 8},
        showlegend=True,
        legend=LEGEND_BELOW | {"itemclick": False, "itemdoubleclick": False, "font": {"size": 11}},
    )


def relatives(links: pl.DataFrame, topic: int) -> set[int]:
    """A period topic with its ancestors and its descendants."""
    pairs = links.filter(pl.col("type") != CHANGE_OF_MEANS).select("start", "end").rows()
    graph = igraph.Graph(topic + 1, pairs, directed=True)
    return {*graph.subcomponent(topic, "in"), *graph.subcomponent(topic, "out")}


def _lanes(
    topics: pl.DataFrame, links: pl.DataFrame, most: int | None, needed: Collection[int]
) -> pl.DataFrame:
    """Lineages of one overall topic lie together, and so do linked topics. The oldest are on top."""
    weights = topics.group_by("lineage", "topic").agg(pl.sum("size"))
    main = weights.sort("size", "topic", descending=[True, False]).unique("lineage", keep="first")
    topics = topics.drop("topic").join(main.select("lineage", "topic"), on="lineage")
    age = pl.sum("moment") / pl.sum("patents")
    lanes = (
        topics.with_columns(kin=_kin(topics, links))
        .group_by("lineage", "topic", "kin", name="lineage_name")
        .agg(
            patents=pl.sum("size"),
            moment=(pl.col("period") * pl.col("size")).sum(),
            first=pl.min("period"),
            needed=pl.col("id").is_in(list(needed)).any(),
        )
        .sort("patents", "lineage", descending=[True, False])
        .filter(pl.col("needed") | (pl.int_range(pl.len()) < (most or len(topics))))
        .sort(age.over("kin"), "kin", age.over("topic"), "topic", "first", "lineage")
    )
    colours = pl.Series(list(map(topic_colour, lanes["topic"])), dtype=pl.String)
    return lanes.with_row_index("lane").with_columns(colour=colours)


def _kin(topics: pl.DataFrame, links: pl.DataFrame) -> pl.Series:
    """For each row, its overall topic's community in the network of the links between such topics."""
    overall = dict(zip(topics["id"], topics["topic"].fill_null(0), strict=True))
    pairs = [
        (overall[a], overall[b]) for a, b in links.select("start", "end").rows() if {a, b} <= overall.keys()
    ]
    graph = igraph.Graph(max(overall.values(), default=0) + 1, pairs, edge_attrs={"weight": [1] * len(pairs)})
    graph.simplify(combine_edges="sum")
    tree = graph.community_fastgreedy("weight" if graph.ecount() else None)
    membership = tree.as_clustering().membership
    return pl.Series([membership[topic] for topic in overall.values()], dtype=pl.Int64)


def _topics(shown: pl.DataFrame, family: set[int] | None, lit: int | None) -> Spec:
    rows, largest = shown.to_dicts(), max(shown["size"], default=1)
    return {
        "type": "scatter",
        "mode": "markers",
        "x": shown["period"].to_list(),
        "y": shown["lane"].to_list(),
        "marker": {
            "size": [round(max(6, (LANE - 3) * sqrt(size / largest)), 1) for size in shown["size"]],
            "symbol": list(map(_symbol, shown["events"].to_list())),
            "color": shown["colour"].to_list(),
            "opacity": [1 if family is None or row["id"] in family else 0.15 for row in rows],
            "line": {"color": "#FFD21F", "width": [3 * (row["id"] == lit) for row in rows]},
        },
        "customdata": marks("period_topic", shown["id"]),
        "hovertext": [
            hover(
                row["name"],
                f"{span(row['first_year'], row['last_year'])}: {counted(row['size'], 'patent')}",
                ", ".join(row["events"]).capitalize(),
                row["label"],
            )
            for row in rows
        ],
        "hoverinfo": "text",
        "showlegend": False,
    }


def _symbol(events: list[str]) -> str:
    return next((symbol for event, symbol in EVENTS.items() if event in events), "circle")


def _links(links: list[dict[str, Any]], topics: dict[int, Any], family: set[int] | None) -> list[Spec]:
    """One trace for each look. A step within a lane has the lane's colour; a crossing is a grey curve."""
    paths: dict[tuple[bool, str, str, float], list[list[float | None]]] = {}
    for link in links:
        start, end = topics[link["start"]], topics[link["end"]]
        within = start["lane"] == end["lane"]
        related = family is not None and {link["start"], link["end"]} <= family
        opacity = (0.75 if within else 0.6) if family is None else 0.95 if related else 0.1
        points = _along(start, end, np.array([0, 1]) if within else _STEPS)
        look = (within, start["colour"] if within else GREY, _CROSSINGS[link["type"]][1], opacity)
        paths.setdefault(look, []).extend([*points, [None, None]])
    return [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [x for x, _ in points],
            "y": [y for _, y in points],
            "line": {"color": colour, "dash": dash, "width": 2.5 if within else 1},
            "opacity": opacity,
            "hoverinfo": "skip",
            "showlegend": False,
        }
        for (within, colour, dash, opacity), points in sorted(paths.items())
    ]


def _along(start: dict[str, Any], end: dict[str, Any], steps: NDArray[Any]) -> list[list[float | None]]:
    """Points of the curve between two topics, at steps from 0 to 1."""
    x = start["period"] + (end["period"] - start["period"]) * steps
    y = start["lane"] + (end["lane"] - start["lane"]) * steps**2 * (3 - 2 * steps)
    points: list[list[float | None]] = np.column_stack([x, y]).round(2).tolist()
    return points


def _handles(links: list[dict[str, Any]], topics: dict[int, Any]) -> Spec:
    """Two in each gap that a link crosses, clear of the periods' own marks."""
    points, keys, texts = [], [], []
    for link in links:
        start, end = topics[link["start"]], topics[link["end"]]
        periods = end["period"] - start["period"]
        for point in _along(start, end, np.add.outer(np.arange(periods), _HANDLES).ravel() / periods):
            points.append(point)
            keys.append(f"{start['id']} {end['id']}")
            texts.append(hover(f"{start['name']} → {end['name']}", f"Similarity {link['similarity']:.2f}"))
    return link_handles(points, marks("evolution", keys), texts)


def _key(shown: pl.DataFrame, links: list[dict[str, Any]]) -> list[Spec]:
    used, types = set(map(_symbol, shown["events"].to_list())), {link["type"] for link in links}
    symbols = {"A period's topic (area: patents)": "circle"} | {
        event.capitalize(): symbol for event, symbol in EVENTS.items() if symbol in used
    }
    return [
        *(key_entry(name, marker={"symbol": s, "size": 10, "color": GREY}) for name, s in symbols.items()),
        *(
            key_entry(name, line={"color": GREY, "dash": dash, "width": 1.2})
            for kind, (name, dash) in _CROSSINGS.items()
            if kind in types
        ),
    ]


def _stages(stages: pl.DataFrame, periods: pl.DataFrame) -> tuple[list[Spec], list[Spec]]:
    """A bar and a name above each stage's periods."""
    rules, headings = [], []
    for name, first, last in stages.select("name", "first_year", "last_year").rows():
        inside = periods.filter(pl.col("last_year") >= first, pl.col("first_year") <= last)[
            "period"
        ].to_list()
        if inside:
            bar = {"x0": inside[0] - 0.4, "x1": inside[-1] + 0.4, "yref": "paper", "y0": 1, "y1": 1}
            rules.append(bar | {"type": "line", "line": {"color": GREY, "width": 3}})
            above = {"x": (inside[0] + inside[-1]) / 2, "yref": "paper", "y": 1, "yanchor": "bottom"}
            headings.append(above | {"text": f"<b>{name.capitalize()}</b>", "showarrow": False, "yshift": 2})
    return rules, headings
