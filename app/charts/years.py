"""Patents over the years, with incomplete years shaded. `years` is the table of `views.landscape.filings`."""

from itertools import groupby
from math import sqrt

import plotly.graph_objects as go
import polars as pl

from patent_atlas.app.charts.style import (
    ACCENT,
    GREY,
    LEGEND_BELOW,
    PALETTE,
    SHADE,
    Spec,
    count_axis,
    figure,
    hover,
    key_entry,
    marks,
    named_rows,
    plain,
    topic_colour,
)
from patent_atlas.app.summary import counted

INCOMPLETE = "Incomplete year"
LARGEST_BUBBLE = 23


def filings_by_year(years: pl.DataFrame) -> go.Figure:
    bars = {
        "type": "bar",
        "x": years["year"].to_list(),
        "y": years["patents"].to_list(),
        "marker": {"color": [ACCENT if complete else GREY for complete in years["complete"]]},
        "customdata": marks("year", years["year"]),
        "hovertext": [
            hover(year, counted(patents, "patent"), "" if complete else INCOMPLETE)
            for year, patents, complete in years.select("year", "patents", "complete").rows()
        ],
        "hoverinfo": "text",
        "showlegend": False,
    }
    yaxis = count_axis("Patents", max(years["patents"], default=0))
    return _over_years([bars], years, height=320, bargap=0.2, yaxis=yaxis)


def trend_bubbles(table: pl.DataFrame, years: pl.DataFrame, kind: str = "topic") -> go.Figure:
    """A row of bubbles for each key of a table of key, name, year and patents, in the table's order."""
    rows = dict(table.select("key", "name").unique(maintain_order=True).rows())
    place = {key: at for at, key in enumerate(rows)}
    cells = _with_shares(table.filter(pl.col("patents") > 0), years)
    largest = max(cells["patents"], default=1)
    bubbles = _series(cells, kind) | {
        "y": [place[key] for key in cells["key"]],
        "mode": "markers",
        "marker": {
            "size": [max(3, LARGEST_BUBBLE * sqrt(patents / largest)) for patents in cells["patents"]],
            "color": list(map(topic_colour, cells["key"])) if kind == "topic" else ACCENT,
            "opacity": 0.9,
            "line": {"width": 0},
        },
        "showlegend": False,
    }
    scale = key_entry(f"Area: patents (the largest is {largest:,})", marker={"color": GREY, "size": 14})
    return _over_years([bubbles, scale], years, height=96 + 24 * len(rows), yaxis=named_rows(rows.values()))


def trend_lines(
    table: pl.DataFrame, years: pl.DataFrame, kind: str = "topic", *, share: bool = False
) -> go.Figure:
    """A line for each key of the same table: its patents, or its share of each year's."""
    lines = []
    for at, ((key, name), rows) in enumerate(table.group_by("key", "name", maintain_order=True)):
        cells = years.select("year", key=pl.lit(key), name=pl.lit(name, pl.String))
        cells = cells.join(rows.select("year", "patents"), on="year", how="left", maintain_order="left")
        cells = _with_shares(cells.with_columns(pl.col("patents").fill_null(0)), years)
        colour = topic_colour(key) if kind == "topic" else PALETTE[at % len(PALETTE)]
        values = cells["share" if share else "patents"].to_list()
        style = {"mode": "lines+markers", "line": {"color": colour}, "marker": {"size": 6}}
        lines.append(_series(cells, kind) | style | {"y": values, "name": plain(name, 40)})
    yaxis = count_axis("Patents", max(table["patents"], default=0))
    if share:
        yaxis = {
            "title": {"text": "Share of the year's patents"},
            "rangemode": "tozero",
            "tickformat": ".1~%",
        }
    return _over_years(lines, years, height=340 + 10 * len(lines), yaxis=yaxis)


def shaded(incomplete: dict[int, bool]) -> list[Spec]:
    """A band behind each run of places on the x axis that are marked True."""
    runs = [list(run) for marked, run in groupby(incomplete, incomplete.get) if marked]
    band = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "layer": "below", "line": {"width": 0}}
    return [band | {"x0": run[0] - 0.5, "x1": run[-1] + 0.5, "fillcolor": SHADE} for run in runs]


def shade_key(name: str) -> Spec:
    return key_entry(name, marker={"symbol": "square", "size": 14, "color": GREY, "opacity": 0.4})


def _with_shares(cells: pl.DataFrame, years: pl.DataFrame) -> pl.DataFrame:
    totals = years.select("year", "complete", total="patents")
    return cells.join(totals, on="year", maintain_order="left").with_columns(
        share=(pl.col("patents") / pl.col("total")).fill_nan(None)
    )


def _series(cells: pl.DataFrame, kind: str) -> Spec:
    rows = cells.select("name", "year", "patents", "share", "complete").rows()
    return {
        "type": "scatter",
        "x": cells["year"].to_list(),
        "customdata": [[kind, key, year] for key, year in cells.select("key", "year").rows()],
        "hovertext": [
            hover(
                name,
                f"{year}: {counted(patents, 'patent')}, {share or 0:.0%} of the year's",
                "" if complete else INCOMPLETE,
            )
            for name, year, patents, share, complete in rows
        ],
        "hoverinfo": "text",
    }


def _over_years(traces: list[Spec], years: pl.DataFrame, *, height: int, **layout: object) -> go.Figure:
    bands = shaded({year: not complete for year, complete in years.select("year", "complete").rows()})
    first, last = min(years["year"], default=0), max(years["year"], default=0)
    dated_by = years.get_column("dated_by", default=pl.Series()).first()
    xaxis = {
        "title": {"text": f"Year of {dated_by}" if isinstance(dated_by, str) else "Year"},
        "range": [first - 0.6, last + 0.6],
        "tickformat": "d",
        "dtick": next((step for step in (1, 2, 5) if last - first <= 12 * step), 10),
        "showgrid": False,
    }
    return figure(
        [*traces, shade_key(INCOMPLETE)] if bands else traces,
        height=height,
        shapes=bands,
        xaxis=xaxis,
        showlegend=True,
        legend=LEGEND_BELOW,
        **layout,
    )
