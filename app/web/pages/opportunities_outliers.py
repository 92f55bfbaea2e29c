"""The figures of the paper's method: the outlier plane and the heat map."""

from collections.abc import Callable
from functools import partial

import polars as pl
import streamlit as st

from patent_atlas.app.charts.matrix import heat_map
from patent_atlas.app.charts.outliers import lof_boxes, outlier_plane
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import Found
from patent_atlas.app.web import address, drawer, panels, plots, visit


def views() -> dict[str, Callable[[], None]]:
    """None unless the job ran with the method `outliers`."""
    plane, clusters, cells = (
        visit.figure_table("opportunities", n) for n in ("plane", "clusters", "heat_map")
    )
    if plane is None or clusters is None or cells is None:
        return {}
    return {"Outlier plane": partial(_plane, plane), "Heat map": partial(_heat_map, clusters, cells)}


def using(mark: Mark) -> Found:
    return _using_any([str(mark.key)])


def overlapping(mark: Mark) -> Found:
    """The patents that use a word which two clusters share."""
    clusters = visit.figure_table("opportunities", "clusters")
    words = (
        {} if clusters is None else dict(clusters.select(pl.col("cluster").cast(pl.String), "words").rows())
    )
    first, _, second = str(mark.key).partition("|")
    return _using_any([word for word in words.get(first, []) if word in words.get(second, [])])


def _using_any(words: list[str]) -> Found:
    hits = (visit.recipe_rows("search", words=word, limit=panels.EVERY_ROW)["number"] for word in words)
    return Found(", ".join(words), list(dict.fromkeys(number for found in hits for number in found)), words)


def _plane(plane: pl.DataFrame) -> None:
    subsets = plane["subset"].unique().sort().to_list()
    subset = address.choice("Subset", "subset", subsets, "Subset {}".format, buttons=True)
    st.caption(
        "Nouns placed by Word2Vec and t-SNE. Those whose local outlier factor is unusual are clustered."
    )
    panels.whole_atlas("The plane is")
    words = plane.filter(subset=subset)
    drawer.chart(outlier_plane(words), "outlier-plane", words)
    panels.section("The spread of local outlier factors")
    plots.chart(
        lof_boxes(plane), "lof-spread", visit.figure_table("opportunities", "lof_spread"), clickable=False
    )


def _heat_map(clusters: pl.DataFrame, cells: pl.DataFrame) -> None:
    st.caption("How alike the outlier clusters' words are. Those most like the others are the opportunities.")
    panels.whole_atlas("The heat map is")
    names = {
        cluster: f"{cluster}. {name}{f' (lead {lead})' if lead else ''}"
        for cluster, name, lead in clusters.select("cluster", "name", "opportunity").rows()
    }
    alike = pl.col("similarity") > 0
    if cells.filter(alike, pl.col("start") != pl.col("end")).is_empty():
        st.caption("No two clusters share a word, so their order as leads means nothing.")
    drawn = cells.select(
        row=pl.col("start").replace_strict(names),
        column=pl.col("end").cast(pl.String),
        value=pl.when(alike).then("similarity"),
        kind=pl.when(alike).then(pl.lit("overlap")),
        key=pl.format("{}|{}", "start", "end"),
    )
    drawer.chart(heat_map(drawn, "Cosine similarity"), "heat-map", cells)
    table = clusters.select("cluster", "subset", "mean_similarity", "words", lead="opportunity")
    drawer.table(
        table, "outlier-clusters", lambda row: [Mark("overlap", f"{row['cluster']}|{row['cluster']}")]
    )
