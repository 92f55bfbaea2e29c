"""All applicants together: who leads, where, who comes and goes, and who works with whom."""

import polars as pl
import streamlit as st

from patent_atlas.app.charts.matrix import heat_map
from patent_atlas.app.charts.network import node_link
from patent_atlas.app.summary import counted
from patent_atlas.app.views import landscape, topics
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import BOTH, both
from patent_atlas.app.views.reading import Patents
from patent_atlas.app.web import drawer, panels, visit

RANKED = 200
TRENDS = 20
COLUMNS = 14
LISTED = 50
PAIRS = 30


def render() -> None:
    panels.views(
        {
            "Ranking": _ranking,
            "Trends": lambda: panels.trends(
                visit.read(landscape.applicant_years, visit.patents(), TRENDS), "applicant"
            ),
            "Topics": by_topic,
            "Entering and leaving": _turnover,
            "Partners": _partners,
            "Citations": _citations,
            "Owners": _owners,
            "Inventors": lambda: inventors(visit.patents()),
        }
    )


def by_topic() -> None:
    visit.require("topics")
    found = visit.recipe_rows("topic-applicants", limit=panels.EVERY_ROW, patents=visit.patents())
    if found.is_empty():
        st.caption("The files name no applicant for these patents.")
        return
    st.caption("The leading applicants' patents in each topic.")
    leaders = visit.read(landscape.applicants, visit.patents(), COLUMNS).select(applicant="name")
    grid = visit.read(topics.topics, visit.patents()).select("topic", "name").join(leaders, how="cross")
    pair = ["topic", "applicant"]
    grid = grid.join(found[*pair, "patents"], on=pair, how="left", maintain_order="left")
    keys = [both(Mark("topic", topic), Mark("applicant", name)).key for topic, name in grid[pair].rows()]
    kind = pl.when(pl.col("patents") > 0).then(pl.lit(BOTH))
    cells = grid.select(row="name", column="applicant", value="patents", kind=kind, key=pl.Series(keys))
    drawer.chart(heat_map(cells, "Patents"), "topics-by-applicant", grid.fill_null(0))


def inventors(patents: Patents, *within: Mark) -> None:
    panels.section("Key inventors", "Two people with the same name count as one.")
    table = visit.recipe_rows("key-inventors", limit=LISTED, patents=patents)
    drawer.table(table, "inventors", lambda row: [Mark("inventor", row["inventor"]), *within])


def _ranking() -> None:
    table = visit.recipe_rows("leading-applicants", limit=RANKED, patents=visit.patents())
    trend = visit.read(landscape.applicant_years, visit.patents(), RANKED)
    drawer.menu(panels.with_sparklines(table, "applicant", trend), "applicants", "applicant")
    first = f"The first {RANKED}. " * (len(table) == RANKED)
    st.caption(f"{first}A joint filing counts for each applicant, and the fractional count shares it out.")


def _turnover() -> None:
    recent = panels.recipe_years()[1]
    if not recent:
        st.caption("Fewer than two years are complete, so nobody can be said to enter or leave.")
        return
    none = "No patent here" if visit.patents() is None else "No patent that passes the filters"
    notes = {"entering": f"{none} before {recent[0]}.", "leaving": f"{none} from {recent[0]} on."}
    for cell, (way, note) in zip(st.columns(2, gap="large"), notes.items(), strict=True):
        with cell:
            panels.section(way.capitalize(), note)
            table = panels.compared(f"{way}-applicants", limit=LISTED).drop("since")
            drawer.table(table, way, lambda row: [Mark("applicant", row["applicant"])])


def _partners() -> None:
    st.caption(f"The applicants that file together most often, up to {PAIRS} pairs.")
    _relations("co-filers", "applicant", "No publication of these patents names two applicants.")


def _citations() -> None:
    st.caption(f"Who builds on whom, up to {PAIRS} pairs. An arrow leads to the cited applicant.")
    _relations(
        "applicant-citations", "citing", "None of these patents cites another applicant's in the atlas."
    )


def _relations(recipe: str, second: str, absent: str) -> None:
    """A network and a table. The first two columns name applicants, and `second` is the latter's kind of mark."""
    pairs = visit.recipe_rows(recipe, limit=PAIRS, patents=visit.patents())
    if pairs.is_empty():
        st.info(absent, icon=":material/info:")
        return
    start, end = pairs.columns[:2]

    def marks(row: drawer.Row) -> list[Mark]:
        return [Mark("applicant", row[start]), Mark(second, row[end])]

    sizes = dict(
        visit.read(landscape.applicants, visit.patents(), panels.EVERY_ROW)["name", "patents"].rows()
    )
    nodes = pl.DataFrame(
        {"id": name, "label": name, "size": size, "hover": counted(size, "patent"), "kind": "applicant"}
        for name in sorted({*pairs[start], *pairs[end]})
        for size in [sizes.get(name, 0)]
    )
    links = pl.DataFrame(
        {
            "start": row[start],
            "end": row[end],
            "weight": row["patents"],
            "label": counted(row["patents"], "patent"),
        }
        | {"kind": BOTH, "key": both(*marks(row)).key}
        for row in pairs.to_dicts()
    )
    figure = node_link(
        nodes, links, arrows=second == "citing", unit="patents", height=min(640, 220 + 25 * len(nodes))
    )
    drawer.chart(figure, f"{recipe}-network", pairs)
    drawer.table(pairs, recipe, marks)


def _owners() -> None:
    st.caption(
        "Who holds what is granted, pending or dead. Where the files name no owner, the applicants stand in."
    )
    table = visit.recipe_rows("owners", limit=RANKED, patents=visit.patents())
    drawer.table(table, "owners", lambda row: [Mark("holder", row["owner"])])
