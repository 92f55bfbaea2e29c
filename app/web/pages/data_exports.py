"""Every export, as a download."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import streamlit as st

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.exports.export import NETWORK_FORMATS
from patent_atlas.app.exports.formats import NetworkName
from patent_atlas.app.web import address, visit

FORMATS = {
    "report": ("Report", "html", "The findings and charts in one file that opens anywhere, offline."),
    "xlsx": ("Excel", "xlsx", "A workbook for reading and for pivot tables."),
    "csv": ("CSV", "zip", "Every table in star form, for Power BI, Tableau or a script."),
    "parquet": ("Parquet", "zip", "The same tables, typed and compact."),
    "graphml": ("GraphML", "graphml", "One network, for Cytoscape or yEd."),
    "gexf": ("GEXF", "gexf", "One network, for Gephi."),
    "vosviewer": ("VOSviewer", "json", "One network, for VOSviewer."),
}


def render() -> None:
    st.caption(
        "An export holds the whole atlas, whatever the filters. Each chart and list has its own download."
    )
    format = st.radio(
        "Format",
        FORMATS,
        format_func=lambda name: FORMATS[name][0],
        captions=[about for *_, about in FORMATS.values()],
    )
    network = (
        address.choice("Network", "network", get_args(NetworkName), width=260)
        if format in NETWORK_FORMATS
        else None
    )
    name = f"{visit.atlas().folder.path.name}-{network or format}.{FORMATS[format][1]}"
    with st.container(horizontal=True):
        if st.button("Prepare the file", icon=":material/draft:"):
            with st.spinner("Exporting…"):
                content = _exported(visit.atlas(), format, network)
            label = f"Download ({max(len(content) / 1e6, 0.1):,.1f} MB)"
            st.download_button(
                label, content, name, on_click="ignore", type="primary", icon=":material/download:"
            )


def _exported(atlas: Atlas, format: str, network: str | None) -> bytes:
    with TemporaryDirectory() as folder:
        path = atlas.export(format, Path(folder, format), network=network)
        return (Path(shutil.make_archive(str(path), "zip", path)) if path.is_dir() else path).read_bytes()
