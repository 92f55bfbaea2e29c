"""The CPC and IPC trees, with their trends."""

from functools import partial

import polars as pl
import streamlit as st

from patent_atlas.app.charts.style import ACCENT, GREY, PALETTE
from patent_atlas.app.charts.tree import outline
from patent_atlas.app.summary import counted
from patent_atlas.app.views.classes import branch, class_tree, class_years, path_to
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import years
from patent_atlas.app.web import address, drawer, links, panels, text, visit
from patent_atlas.app.wording import spans

TREE_LINES = 40
TRENDS = 20
COLOURS = {"growing": PALETTE[2], "declining": PALETTE[5], "steady": ACCENT}
_SCHEMES = """MATCH (c:CPC|IPC) WHERE c.level = 'section' OR c.code = $code
    WITH CASE WHEN c:CPC THEN 'CPC' ELSE 'IPC' END AS scheme, c
    WITH scheme, count(CASE WHEN c.code = $code THEN 1 END) AS holds, sum(COUNT { (c)<-[:IN_SECTION]-() }) AS uses
    RETURN scheme ORDER BY holds DESC, uses DESC, scheme"""


def render() -> None:
    schemes = visit.rows(_SCHEMES, code=address.get("code"))["scheme"].to_list()
    if not schemes:
        st.info("The files give no CPC or IPC codes.", icon=":material/info:")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        scheme = address.choice("Scheme", "scheme", schemes, buttons=True)
        code = _look_up(scheme)
    tree = visit.read(class_tree, scheme, visit.patents())
    tree = tree.with_columns(key=f"{scheme}:" + pl.col("code"))
    if tree.is_empty() or (code and code not in tree["code"]):
        st.info("No patent in this class passes the filters.", icon=":material/filter_alt_off:")
        return
    shown = {"Tree": partial(_tree, tree, scheme, code), "Trends": partial(_trends, tree, scheme, code)}
    if code:
        mark = Mark("class", f"{scheme}:{code}")
        _head(tree, scheme, code, mark)
        profile = {"Profile": partial(panels.profile, mark, ["topic", "applicant", "term"])}
        panels.views(shown | profile if code in tree["parent"] else profile)
    else:
        panels.views(shown | {"Converging": partial(_converging, scheme)})
    drawer.show()


def _look_up(scheme: str) -> str | None:
    """Subgroups run to tens of thousands, so they are reached through the tree."""
    whole = visit.read(class_tree, scheme, None)
    listed = whole.filter((pl.col("level") != "subgroup") | (pl.col("code") == (address.get("code") or "")))
    names = dict(listed.select("code", name=panels.class_name()).rows())
    code: str | None = address.choice(
        "Class",
        "code",
        names,
        names.__getitem__,
        optional=True,
        placeholder="All classes. Choose one, or click it in the tree",
        label_visibility="collapsed",
        filter_mode="contains",
    )
    return code


def _head(tree: pl.DataFrame, scheme: str, code: str, mark: Mark) -> None:
    name, patents = panels.described(tree.filter(code=code), scheme).select("name", "patents").row(0)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        text.heading(name)
        for above in [None, *path_to(tree, code)[:-1]]:
            links.link("classes", above or "All", ":material/arrow_upward:", scheme=scheme, code=above)
        drawer.button(counted(patents, "patent"), mark, key="class")


def _tree(tree: pl.DataFrame, scheme: str, code: str | None) -> None:
    largest = branch(tree, code, 3 if code is None else 2, TREE_LINES)
    places = panels.described(largest, scheme)
    hint = panels.BRACKETS if largest["title"].has_nulls() else ""
    st.caption(f"The largest places; a patent counts in each of its own. Click one to open it. {hint}")
    colours = {f"Share {trend}": colour for trend, colour in COLOURS.items()}
    judged = places["trend"].is_in(list(COLOURS)).any()
    if judged:
        panels.whole_atlas("Whether a share is growing or declining is judged")
    colour = pl.col("trend").replace_strict(
        COLOURS, default=GREY if judged else ACCENT, return_dtype=pl.String
    )
    nodes = places.with_columns(id="code", key="code", kind=pl.lit("code"), colour=colour)
    figure = outline(nodes, colours | {"Not judged": GREY} if judged else None)
    columns = ["code", "title", "level", "patents", "trend"]
    drawer.chart(figure, "class-tree", places[columns], leads_to={"code": "code"})
    below = panels.described(_below(tree, code), scheme)
    panels.section("One level down" if code else "All subclasses")
    table = panels.with_sparklines(below[columns], "code", class_years(below).rename({"code": "key"}))
    drawer.menu(table, "classes", "code", hide=[name for name in columns if not below[name].count()])


def _below(tree: pl.DataFrame, code: str | None) -> pl.DataFrame:
    return tree.filter(parent=code) if code else tree.filter(level="subclass")


def _trends(tree: pl.DataFrame, scheme: str, code: str | None) -> None:
    leading = panels.described(_below(tree, code).head(TRENDS), scheme)
    table = class_years(leading).join(leading["code", "key", "name"], on="code", maintain_order="left")
    panels.trends(table.select("key", "name", "year", "patents"), "class")


def _converging(scheme: str) -> None:
    earlier, recent = panels.recipe_years()
    if not recent:
        st.caption("Fewer than two years are complete, so no change can be given.")
        return
    st.caption(
        f"Pairs of subclasses that shared more of their patents in {spans(recent)} than in {spans(earlier)}. "
        "Overlap is the patents in both over those in either. Click a pair for its recent patents."
    )
    table = panels.compared("converging-classes", scheme=scheme)
    lately = years(recent[0], recent[-1])
    drawer.table(
        table,
        "converging",
        lambda row: [*(Mark("class", f"{scheme}:{row[c]}") for c in ("code", "other")), lately],
    )
