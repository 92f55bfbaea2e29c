"""A dot for each patent, to browse, to lasso, and to place a text of one's own among."""

from functools import partial

import plotly.graph_objects as go
import polars as pl
import streamlit as st

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.charts.map import Colour, patent_map
from patent_atlas.app.summary import counted
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import Found
from patent_atlas.app.views.reading import Patents
from patent_atlas.app.views.topics import map_points
from patent_atlas.app.web import address, drawer, drill, panels, plots, visit
from patent_atlas.app.web.nearest import nearest
from patent_atlas.app.web.tasks import Call

NEAREST = 10
PICKED = Mark("picked", "")
COLOURS = ("topic", "year", "applicant")
_TOOLS_IN_SIGHT = "<style>.st-key-map .modebar-group { opacity: 1 !important; }</style>"


def render() -> None:
    visit.require("vectors")
    points = visit.read(map_points, visit.patents())
    if points.is_empty():
        st.info("None of these patents has text, so none has a place on the map.", icon=":material/info:")
        return
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        offered = [colour for colour in COLOURS if points[colour].count()] or COLOURS[:1]
        colour = address.choice("Colour by", "colour", offered, "By {}".format, buttons=True)
        idea = _own_text()
    near = nearest(idea, NEAREST) if idea else None
    with st.container(gap=None, key="map"):
        st.html(_TOOLS_IN_SIGHT)
        figure = visit.figure(_figure, visit.patents(), colour, near.place if near else None)
        marks = plots.chart(figure, "map", points, lasso=True, on_pick=_open)
    picked = [str(mark.key) for mark in marks]
    with bar:
        if picked:
            drawer.button(f"{counted(len(picked), 'patent')} picked", PICKED, key="picked")
        st.caption(
            f"{counted(len(points), 'patent')}; near ones are alike. Click a dot, or take the toolbar's lasso.",
            width="stretch",
        )
    if near:
        drill.patent_list(list(near.notes), "near", "Nearest to your text", near.terms, notes=near.notes)
    drawer.show(_offer_exclusion, picked=partial(_lassoed, points, picked))


def _own_text() -> str:
    with st.popover("Place your own text", icon=":material/star:"):
        idea = address.words(
            "An idea, an abstract or a claim", "idea", "In your own words", area=True, width=480
        )
        st.button("Place it on the map", type="primary")
    return idea


def _figure(atlas: Atlas, patents: Patents, colour: Colour, place: tuple[float, float] | None) -> go.Figure:
    return patent_map(visit.read(map_points, patents), colour, pin=(*place, "Your text") if place else None)


def _open(marks: list[Mark]) -> None:
    """One dot fits in the address. A lasso's thousands don't."""
    if marks:
        drawer.open_with(marks[0] if len(marks) == 1 else PICKED)


def _lassoed(points: pl.DataFrame, picked: list[str], _: Mark) -> Found:
    inside = points.filter(pl.col("number").is_in(picked))
    ordered = inside.sort(pl.len().over("topic"), "topic", "year", descending=True, maintain_order=True)
    main = ordered["topic_name"].first()
    most = main and 2 * (ordered["topic_name"] == main).sum() > len(ordered)
    return Found(f"Picked, mostly in {main!s}" if most else "Picked", ordered["number"].to_list())


def _offer_exclusion(numbers: list[str]) -> None:
    panels.exclusion(counted(len(numbers), "patent"), Call("exclude", numbers))
