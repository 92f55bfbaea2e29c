"""A tree as an outline, with a bar beside each line."""

from collections.abc import Iterator, Mapping
from typing import Any

import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.style import (
    GREY,
    HIDDEN_AXIS,
    LEGEND_BELOW,
    figure,
    hover,
    key_entry,
    plain,
)
from patent_atlas.app.summary import counted

LINE = 23
INDENT = 0.035


def outline(nodes: pl.DataFrame, key: Mapping[str, str] | None = None) -> go.Figure:
    """`nodes`: id, parent, name, patents, colour, kind, key. `key` names the colours. Siblings keep their order."""
    known, children = set(nodes["id"]), dict[Any, list[dict[str, Any]]]()
    for node in nodes.to_dicts():
        children.setdefault(node["parent"] if node["parent"] in known else None, []).append(node)
    lines = list(_walk(children, None, 0))
    row = {node["id"]: at for at, node in enumerate(lines)}
    elbows = [
        point
        for node in lines
        if node["depth"]
        for x, y in [(INDENT * node["depth"], row[node["id"]])]
        for point in ((x - INDENT, row[node["parent"]]), (x - INDENT, y), (x, y), (None, None))
    ]
    shared = {
        "y": list(range(len(lines))),
        "customdata": [[node["kind"], node["key"]] for node in lines],
        "hovertext": [hover(node["name"], counted(node["patents"], "patent")) for node in lines],
        "hoverinfo": "text",
        "showlegend": False,
        "cliponaxis": False,
    }
    colours = [node["colour"] for node in lines]
    names = [plain(node["name"], 84 - 4 * node["depth"]) for node in lines]
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [x for x, _ in elbows],
            "y": [y for _, y in elbows],
            "line": {"color": GREY, "width": 1},
            "hoverinfo": "skip",
            "showlegend": False,
        },
        {
            "type": "scatter",
            "mode": "markers+text",
            "x": [INDENT * node["depth"] for node in lines],
            "text": [
                f" {n}" if node["depth"] else f" <b>{n}</b>" for n, node in zip(names, lines, strict=True)
            ],
            "textposition": "middle right",
            "marker": {"size": 10, "color": colours},
        }
        | shared,
        {
            "type": "bar",
            "orientation": "h",
            "xaxis": "x2",
            "x": [node["patents"] for node in lines],
            "text": [f"{node['patents']:,}" for node in lines],
            "textposition": "outside",
            "marker": {"color": colours},
        }
        | shared,
        *(
            key_entry(name, marker={"symbol": "square", "size": 12, "color": colour})
            for name, colour in (key or {}).items()
            if colour in colours
        ),
    ]
    return figure(
        traces,
        height=80 + LINE * len(lines),
        bargap=0.3,
        xaxis=HIDDEN_AXIS | {"domain": [0, 0.6], "range": [-0.02, 1], "fixedrange": True},
        xaxis2={
            "domain": [0.6, 1],
            "title": {"text": "Patents"},
            "side": "top",
            "showticklabels": False,
            "showgrid": False,
            "fixedrange": True,
        },
        yaxis={"showticklabels": False, "dtick": 1, "range": [len(lines) - 0.4, -0.6], "fixedrange": True}
        | {"showgrid": False},
        margin={"l": 8, "r": 48, "t": 30, "b": 36},
        showlegend=True,
        legend=LEGEND_BELOW | {"itemclick": False, "itemdoubleclick": False},
    )


def _walk(children: Mapping[Any, list[dict[str, Any]]], parent: Any, depth: int) -> Iterator[dict[str, Any]]:
    for node in children.get(parent, []):
        yield node | {"depth": depth}
        yield from _walk(children, node["id"], depth + 1)
