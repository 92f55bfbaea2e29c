"""A drawing of nodes and links, with as many labels as fit."""

from collections.abc import Sequence
from typing import Any

import igraph
import numpy as np
import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.labels import Points, Room, label_size
from patent_atlas.app.charts.style import (
    HIDDEN_AXIS,
    LEGEND_BELOW,
    PALETTE,
    WIDTH,
    Spec,
    figure,
    hover,
    key_entry,
    lines_of,
    link_handles,
    plain,
)

LINK = "rgba(128,136,148,0.6)"
LABEL_FONT = 11
BORDER = np.array([60, 36])
_SIDES = {
    "top center": (0, 1),
    "bottom center": (0, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
}


def node_link(
    nodes: pl.DataFrame,
    links: pl.DataFrame,
    *,
    arrows: bool = False,
    unit: str = "",
    height: int = 620,
    lines: int = 2,
) -> go.Figure:
    """`nodes`: id, label. `links`: start, end. `unit` says in the legend what a node's area stands for.

    Nodes may also have size, group (a line of the legend), colour, symbol, hover (lines of text), x and y, and
    the kind and key for `customdata`. Links may have a weight, a label, and a kind and key too.
    """
    nodes = _with_defaults(nodes)
    row_of = {node: at for at, node in enumerate(nodes["id"])}
    drawn = [link for link in links.to_dicts() if link["start"] in row_of and link["end"] in row_of]
    pairs = [(row_of[link["start"]], row_of[link["end"]]) for link in drawn]
    room = Room(WIDTH - 16, height - 56)
    given = nodes.select("x", "y").to_numpy() if "x" in nodes.columns else None
    places = _fitted(_layout(len(nodes), pairs) if given is None else given, room)
    sizes = nodes["size"].fill_null(0).to_numpy().astype(float)
    diameters = 9 + 21 * np.sqrt(sizes / sizes.max()) if len(set(sizes)) > 1 else np.full(len(sizes), 16.0)
    if given is None:
        places = _spread(places, room)
    nodes = nodes.with_columns(x=places[:, 0], y=places[:, 1], diameter=diameters)
    nodes = nodes.hstack(placed_labels(nodes["label"].to_list(), places, diameters, room, pairs, lines))
    traces = _links(drawn, pairs, places, diameters, arrows)
    if drawn and {"label", "kind"} & set(links.columns):
        traces.append(_handles(drawn, places[np.array(pairs)].mean(axis=1)))
    traces += [_nodes(rows, group) for (group,), rows in nodes.group_by("group", maintain_order=True)]
    if unit:
        traces.append(key_entry(f"Size: {plain(unit)}", marker={"symbol": "circle-open", "color": LINK}))
    return figure(
        traces,
        height=height,
        xaxis=HIDDEN_AXIS | {"range": [0, room.size[0]]},
        yaxis=HIDDEN_AXIS | {"range": [0, room.size[1]]},
        margin={"l": 8, "r": 8, "t": 8, "b": 48},
        showlegend=True,
        legend=LEGEND_BELOW | {"itemsizing": "constant", "itemclick": False, "itemdoubleclick": False},
    )


def _with_defaults(nodes: pl.DataFrame) -> pl.DataFrame:
    plainly = {"size": 1, "group": "", "symbol": "circle", "hover": "", "kind": "node"}
    nodes = nodes.with_columns(
        **{name: pl.lit(v) for name, v in plainly.items() if name not in nodes.columns}
    )
    groups = {group: at for at, group in enumerate(nodes["group"].unique(maintain_order=True))}
    colours = pl.Series([PALETTE[groups[group] % len(PALETTE)] for group in nodes["group"]], dtype=pl.String)
    derived = {"colour": colours, "key": nodes["id"]}
    return nodes.with_columns(**{name: v for name, v in derived.items() if name not in nodes.columns})


def _layout(count: int, pairs: Sequence[tuple[int, int]]) -> Points:
    """Stress majorisation from classical scaling. It draws no random numbers, unlike igraph's spring layouts,
    and does not stall at its start, as its Kamada-Kawai can.
    """
    if count < 2:
        return np.zeros((count, 2))
    steps = np.array(igraph.Graph(count, pairs).distances(), dtype=float)
    apart = np.isinf(steps)
    steps[apart] = 1.5 + 0.5 * steps[~apart].max()
    centring = np.eye(count) - 1 / count
    values, axes = np.linalg.eigh((-centring @ steps**2 @ centring / 2).round(9))
    turns = np.arange(count)
    places: Points = axes[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1]))
    places += 0.1 * np.column_stack([np.cos(turns), np.sin(turns)])
    weights = 1 / np.where(steps > 0, steps, np.inf) ** 2
    totals = weights.sum(axis=1, keepdims=True)
    for _ in range(150):
        x, y = places.T
        pulls = weights * steps / np.maximum(np.hypot(x[:, None] - x, y[:, None] - y), 1e-9)
        wanted = ((weights - pulls) @ places + pulls.sum(axis=1, keepdims=True) * places) / totals
        places = 0.2 * places + 0.8 * wanted
    return places


def _fitted(places: Points, room: Room) -> Points:
    if not len(places):
        return places
    middle, extent = (places.max(axis=0) + places.min(axis=0)) / 2, np.ptp(places, axis=0)
    # A chain has hardly any breadth, and stretching that would scatter it.
    extent = np.maximum(extent, 0.5 * extent.max() or 1)
    fitted: Points = room.size / 2 + (places - middle) / extent * (room.size - 2 * BORDER)
    return fitted


def _spread(places: Points, room: Room) -> Points:
    """Push crowded nodes apart, sideways most, which is where labels need the room."""
    cell = np.array([1.5, 1.0]) * min(84, 0.68 * np.sqrt(room.size.prod() / max(len(places), 1)))
    for _ in range(60):
        gaps = (places[:, None] - places) / cell
        lengths = np.maximum(np.linalg.norm(gaps, axis=2, keepdims=True), 1e-6)
        push = (gaps / lengths * np.maximum(1 - lengths, 0)).sum(axis=1)
        places = np.clip(places + 0.3 * push * cell, BORDER, room.size - BORDER)
    return places


def placed_labels(
    labels: Sequence[str],
    places: Points,
    diameters: Points,
    room: Room,
    pairs: Sequence[tuple[int, int]] = (),
    most_lines: int = 2,
) -> pl.DataFrame:
    """Each label takes the free side of its node from which the fewest links leave, narrower if need be."""
    room.take(places, np.column_stack([diameters, diameters]))
    ways = np.array(list(_SIDES.values()))
    crossed = np.tile(0.3 * np.abs(ways).sum(axis=1), (len(labels), 1))
    for start, end in [*pairs, *((end, start) for start, end in pairs)]:
        step = places[end] - places[start]
        cosines = ways @ step / np.linalg.norm(ways, axis=1) / (np.linalg.norm(step) or 1)
        crossed[start] += np.maximum(cosines, 0) ** 2
    texts, sides = [""] * len(labels), ["top center"] * len(labels)
    for at in np.argsort(-diameters, kind="stable"):
        order = np.argsort(crossed[at], kind="stable")
        for width, most in ((20, most_lines), (13, most_lines + 1)):
            lines = lines_of(labels[at] or "", width, most)
            size = label_size(lines, LABEL_FONT)
            reach = (np.array(size) + diameters[at]) / 2 + 1
            if (side := room.claim(places[at] + ways[order] * reach, size)) is not None:
                texts[at], sides[at] = "<br>".join(map(plain, lines)), list(_SIDES)[order[side]]
                break
    return pl.DataFrame({"text": texts, "side": sides}, schema={"text": pl.String, "side": pl.String})


def _nodes(rows: pl.DataFrame, group: str) -> Spec:
    return {
        "type": "scatter",
        "mode": "markers+text",
        "name": plain(group),
        "showlegend": bool(group),
        "x": rows["x"].round(1).to_list(),
        "y": rows["y"].round(1).to_list(),
        "text": rows["text"].to_list(),
        "textposition": rows["side"].to_list(),
        "textfont": {"size": LABEL_FONT, "shadow": "auto"},
        "marker": {
            "size": rows["diameter"].round(1).to_list(),
            "color": rows["colour"].to_list(),
            "symbol": rows["symbol"].to_list(),
            "opacity": 1,
            "line": {"width": 0},
        },
        "customdata": [list(mark) for mark in rows.select("kind", "key").rows()],
        "hovertext": [hover(a, *(b or "").splitlines()) for a, b in rows.select("label", "hover").rows()],
        "hoverinfo": "text",
    }


def _links(
    links: Sequence[dict[str, Any]],
    pairs: Sequence[tuple[int, int]],
    places: Points,
    diameters: Points,
    arrows: bool,
) -> list[Spec]:
    """One trace for each of three widths, since a trace has one."""
    weights = np.array([link.get("weight") or 0 for link in links], dtype=float)
    widths = (
        1 + np.round(2 * (weights - weights.min(initial=np.inf)) / (np.ptp(weights) or 1)) if links else []
    )
    traces: list[Spec] = []
    for width in sorted(set(widths)):
        chosen = [pair for pair, own in zip(pairs, widths, strict=True) if own == width]
        x, y = (
            [v for a, b in chosen for v in (round(axis[a], 1), round(axis[b], 1), None)] for axis in places.T
        )
        heads = {
            "symbol": "arrow",
            "angleref": "previous",
            "size": [size for _ in chosen for size in (0, 8 + width, 0)],
            "standoff": [gap for _, b in chosen for gap in (0, diameters[b] / 2 + 1, 0)],
            "color": "rgb(128,136,148)",
            "opacity": 1,
            "line": {"width": 0},
        }
        line = {"type": "scatter", "x": x, "y": y, "line": {"color": LINK, "width": 0.8 * width}}
        ends = {"mode": "lines+markers", "marker": heads} if arrows else {"mode": "lines"}
        traces.append(line | ends | {"hoverinfo": "skip", "showlegend": False})
    return traces


def _handles(links: Sequence[dict[str, Any]], middles: Points) -> Spec:
    marked = [[link["kind"], link["key"]] for link in links] if "kind" in links[0] else None
    return link_handles(middles.round(1).tolist(), marked, [plain(link.get("label")) for link in links])
