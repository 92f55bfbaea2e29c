"""The cookbook and a free editor. Both only read."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import polars as pl
import streamlit as st

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.querying import as_frame
from patent_atlas.app.summary import counted
from patent_atlas.app.views.neighbourhood import MOST_NODES, Network, reference
from patent_atlas.app.web import address, drill, filters, links, nodes, plots, text, visit
from patent_atlas.errors import QueryError
from patent_atlas.graph.cookbook.recipes import SECTIONS, recipes, split_head
from patent_atlas.graph.queries import Answer
from patent_atlas.graph.schema import INTERNAL, NODES, RELATIONSHIPS, properties_of
from patent_atlas.graph.values import GraphNode, GraphPath, GraphRelationship, as_text

MOST_ROWS = 10_000
EXAMPLE = """MATCH path = (:Applicant)<-[:FILED_BY]-(p:Patent)-[:IN_SUBCLASS]->()
WHERE $patents IS NULL OR p.number IN $patents
RETURN path LIMIT 25"""


class Found(NamedTuple):
    table: pl.DataFrame
    more_rows: bool
    network: Network
    more_nodes: bool
    patents: list[str]


def render() -> None:
    editing = address.choice("Source", "mode", ["Cookbook", "Editor"], buttons=True) == "Editor"
    try:
        found = _editor() if editing else _cookbook()
    except QueryError as error:
        st.error("The query was not answered.", icon=":material/error:")
        st.code(str(error), language=None, wrap_lines=True)
        return
    if found:
        _results(found)


def _cookbook() -> Found:
    left, right = st.columns([1, 3])
    with left:
        section = address.choice("Section", "section", SECTIONS, str.capitalize)
    with right:
        names = [name for name, recipe in recipes().items() if recipe.section == section]
        names.sort(key=lambda name: name not in (section, "trend"))
        recipe = recipes()[address.choice("Question", "recipe", names, lambda name: recipes()[name].question)]
    if recipe.notes:
        text.paragraph(recipe.notes, small=True)
    params: dict[str, Any] = {"patents": visit.patents()} if "patents" in recipe.parameters else {}
    years = dict(zip(("first_year", "last_year"), filters.year_span(), strict=True))
    with st.container(horizontal=True):
        for name, parameter in recipe.parameters.items():
            if name != "patents":
                hints: dict[str, Any] = {"help": text.inert(parameter.meaning), "width": 220}
                default = as_text(years.get(name, parameter.default))
                params[name] = address.words(name, f"{recipe.name}.{name}", default, **hints) or years.get(
                    name
                )
    if visit.patents() is not None and "patents" not in recipe.parameters:
        st.caption("This question is about the whole atlas, whatever the filters.")
    with st.expander("Its Cypher"):
        st.code(recipe.text, language="cypher", wrap_lines=True)
        links.link("cypher", "Change it in the editor", ":material/edit:", mode="Editor", query=recipe.text)
    if recipe.job:
        visit.require(recipe.job)
    return visit.read(_answered, None, recipe.name, params, 0)


def _editor() -> Found | None:
    with st.container(key="cypher-editor"):
        query = address.words("Cypher", "query", EXAMPLE, area=True, height=190)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Run", type="primary", icon=":material/play_arrow:"):
            st.session_state["queries run"] = st.session_state.get("queries run", 0) + 1
            address.put("query", query or EXAMPLE)
            st.rerun()
        with st.popover("Schema", icon=":material/schema:"):
            st.code(_schema(), language="cypher", wrap_lines=True, height=420, width=720)
        st.caption(
            "Read-only. `$patents` lists the numbers that pass the filters, and is null without a filter."
        )
    if not query:
        return None
    declared = "patents" in (split_head(query)[1] or "")
    params = {} if declared and visit.patents() is None else {"patents": visit.patents()}
    return visit.read(_answered, query, None, params, st.session_state.get("queries run", 0))


def _schema() -> str:
    labels = (f"(:{label} {{{', '.join(found.name for found in properties_of(label))}}})" for label in NODES)
    types = (
        f"(:{part.start})-[:{part.type}{f' {{{names}}}' if names else ''}]->(:{part.end})"
        for part in RELATIONSHIPS.values()
        for names in [", ".join(found.name for found in part.properties)]
    )
    return "\n".join([*labels, "", *types])


def _results(found: Found) -> None:
    views = [*["Graph"] * bool(found.network.nodes), "Table", *["Patents"] * bool(found.patents)]
    with st.container(horizontal=True, vertical_alignment="center"):
        view = address.choice("Show as", "view", views, buttons=True) if len(views) > 1 else "Table"
        cut = " There are more: `patent-atlas query` gives them all." if found.more_rows else ""
        st.caption(f"{counted(len(found.table), 'row')}.{cut}")
    if view == "Table":
        plots.table(found.table, "query")
    elif view == "Patents":
        drill.patent_list(found.patents, "query")
    else:
        _graph(found)


def _graph(found: Found) -> None:
    drawing, panel = st.columns([5, 2])
    with drawing:
        marks = plots.chart(
            nodes.drawing(found.network, set(), None), "answer", nodes.as_table(found.network)
        )
        if found.more_nodes:
            st.caption(f"Only the first {MOST_NODES} nodes are drawn.")
    picked = next((node for node in found.network.nodes if marks and reference(node) == marks[-1].key), None)
    with panel:
        if not picked:
            st.caption("Click a node to inspect it.")
            return
        nodes.introduce(picked)
        links.link("graph", "Expand it on the Graph page", ":material/hub:", node=reference(picked))
        nodes.properties(picked)
    nodes.patents_of(picked, "answer")


def _answered(atlas: Atlas, cypher: str | None, name: str | None, params: dict[str, Any], run: int) -> Found:
    """`run` makes a new press of the button ask again, since an analyst's own writes start no Run."""
    with atlas.answer(cypher, name=name, params=params) as answer:
        columns, rows = answer.columns, list(islice(answer.rows, MOST_ROWS + 1))
    more, rows = len(rows) > MOST_ROWS, rows[:MOST_ROWS]
    parts = list(_parts(rows))
    every = {
        part.id: part
        for part in parts
        if isinstance(part, GraphNode) and not INTERNAL.keys() & set(part.labels)
    }
    drawn = dict(islice(every.items(), MOST_NODES))
    joins = {
        part.id: part
        for part in parts
        if isinstance(part, GraphRelationship) and {part.start, part.end} <= drawn.keys()
    }
    cells = ([as_text(value) if any(_parts(value)) else value for value in row] for row in rows)
    numbers = [node.properties.get("number") for node in every.values() if "Patent" in node.labels]
    numbers += [
        row[at] for at, column in enumerate(columns) if column.split(".")[-1] == "number" for row in rows
    ]
    with atlas.reading() as database:
        [[patents]] = database.read(
            "UNWIND $numbers AS number MATCH (p:Patent {number: number}) RETURN collect(DISTINCT p.number)",
            numbers=[number for number in numbers if isinstance(number, str)],
        )
    network = Network(list(drawn.values()), list(joins.values()))
    return Found(as_frame(Answer(columns, cells)), more, network, len(every) > len(drawn), patents)


def _parts(value: Any) -> Iterator[GraphNode | GraphRelationship]:
    if isinstance(value, GraphPath):
        yield from value.nodes
        yield from value.relationships
    elif isinstance(value, GraphNode | GraphRelationship):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _parts(item)
