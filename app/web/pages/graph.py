"""Start from any node, click to inspect, and expand."""

import re

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from patent_atlas.app.views import neighbourhood as around
from patent_atlas.app.web import address, nodes, plots, visit
from patent_atlas.app.web.text import inert
from patent_atlas.graph.schema import NODES
from patent_atlas.graph.values import GraphNode


def render() -> None:
    present = visit.rows("CALL db.labels() YIELD label RETURN label")["label"].to_list()
    labels = [label for label in NODES if label in present]
    *picker, hiding = st.columns([2, 3, 5, 3])
    start = _start(labels, picker)
    with hiding:
        hidden = address.choices("Leave out", "without", labels, placeholder="No type")
    if not start:
        st.info("No node of this type matches. Try fewer letters, or another type.")
        return
    steps = [f"{around.EVERY_WAY} {start}", *address.get_all("open")]
    network = visit.read(around.neighbourhood, start, steps, hidden, visit.patents())
    by_reference = {around.reference(node): node for node in network.nodes}
    picked = by_reference.get(address.get("at") or "", network.nodes[0])
    full = len(network.nodes) >= around.MOST_NODES
    drawing, panel = st.columns([5, 2])
    with drawing:
        figure = nodes.drawing(network, {step.partition(" ")[2] for step in steps}, around.reference(picked))
        plots.chart(figure, "graph", nodes.as_table(network), on_pick=_inspect)
        limit = (
            "That is the most: step back, or start again from a node."
            if full
            else "Click a node to inspect it."
        )
        st.caption(f"{len(network.nodes)} nodes and {len(network.links)} relationships. {limit}")
    with panel, st.container(border=True, height=660, gap="xsmall"):
        nodes.introduce(picked)
        _expansions(picked, steps[1:], hidden, full)
        nodes.properties(picked)
    nodes.patents_of(picked, "graph")


def _start(labels: list[str], columns: list[DeltaGenerator]) -> str | None:
    """The node in the address, else the best match."""
    given = address.get("node")
    usual = next(label for label in [(given or "").partition(":")[0], "Topic", "Patent"] if label in labels)
    with columns[0]:
        label = address.choice("Type", "type", sorted(labels, key=lambda label: label != usual))
    with columns[1]:
        words = address.words("Find", "find", "A name, title, number or code")
    found = {
        around.reference(node): around.caption(node) for node in visit.read(around.matching, label, words)
    }
    if given and given not in found and not words and address.get("type") in (None, given.partition(":")[0]):
        found = {given: given.partition(":")[2]} | found
    with columns[2]:
        chosen: str | None = address.choice("Start from", "node", found, found.__getitem__)
    return chosen


def _inspect(marks: list[plots.Mark]) -> None:
    if marks:
        address.put("at", marks[-1].key)


def _expansions(node: GraphNode, steps: list[str], hidden: list[str], full: bool) -> None:
    here = around.reference(node)

    def expand(way: str) -> None:
        address.put("open", [*steps, f"{way} {here}"])

    def restart() -> None:
        for name, value in {"node": here, "open": None, "at": None, "type": None, "find": None}.items():
            address.put(name, value)

    with st.container(horizontal=True, gap="xsmall"):
        st.button("Expand", type="primary", on_click=expand, args=(around.EVERY_WAY,), disabled=full)
        st.button("Start here", on_click=restart)
        st.button("Undo", on_click=address.put, args=("open", steps[:-1]), disabled=not steps)
    with st.container(gap=None):
        for way, count in visit.read(around.ways, node.id, hidden, visit.patents()).items():
            kind, direction, label = re.split("([<>])", way, maxsplit=1)
            st.button(
                inert(f"{kind} {'→' if direction == '>' else '←'} {label} ({count:,})"),
                key=f"way {way}",
                type="tertiary",
                icon=":material/add:",
                on_click=expand,
                args=(way,),
                disabled=full,
            )
