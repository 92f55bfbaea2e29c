"""Who files: the field, one applicant's profile, or two side by side."""

from functools import partial

import polars as pl
import streamlit as st

from patent_atlas.app.charts.paired import paired_bars
from patent_atlas.app.charts.years import trend_lines
from patent_atlas.app.summary import counted
from patent_atlas.app.views import landscape
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import BOTH, both
from patent_atlas.app.web import address, drawer, panels, text, visit
from patent_atlas.app.web.pages import applicants_field
from patent_atlas.app.wording import listed, percent, span

MOST_OPTIONS = 3_000
COMPARED = 16
_APPLICANT = """MATCH (a:Applicant {name: $name}) RETURN coalesce(a.raw_names, []) AS spellings,
    coalesce(a.maybe_same, []) AS maybe_same"""


def render() -> None:
    names = visit.read(landscape.applicants, None, MOST_OPTIONS)["name"].to_list()
    if not names:
        st.info("The files name no applicants.", icon=":material/info:")
        return
    left, right = st.columns(2)
    with left:
        first = _look_up("applicant", names, "All applicants. Choose one, or click its row")
    with right:
        others = [name for name in names if name != first]
        second = first and others and _look_up("versus", others, "Compare with…")
    if first and second and first != second:
        _side_by_side([first, second])
    elif first:
        _one(first)
    else:
        applicants_field.render()
    drawer.show()


def _look_up(parameter: str, names: list[str], hint: str) -> str | None:
    """Past the list's end a name can be typed."""
    name: str | None = address.choice(
        parameter.capitalize(),
        parameter,
        dict.fromkeys([*names, *address.get_all(parameter)]),
        optional=True,
        placeholder=hint,
        label_visibility="collapsed",
        filter_mode="contains",
        accept_new_options=len(names) >= MOST_OPTIONS - 1,
    )
    return name


def _head(name: str) -> bool:
    """False if the applicant has no patent to show."""
    mark = Mark("applicant", name)
    patents = panels.members(mark)
    totals, everyone = (visit.read(landscape.totals, among) for among in (patents, visit.patents()))
    facts = [f"{percent(len(patents) / everyone['patents'])} of all patents"]
    facts += [span(totals["first_year"], totals["last_year"])] if totals["first_year"] else []
    facts += [counted(totals["inventors"], "inventor")] if totals["inventors"] else []
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            text.heading(name)
            text.paragraph(" · ".join(facts) if patents else "It filed none of these patents.")
        if patents:
            drawer.button(counted(len(patents), "patent"), mark, key=f"applicant {name}")
    return bool(patents)


def _one(name: str) -> None:
    if not _head(name):
        return
    for spellings, maybe_same in visit.rows(_APPLICANT, name=name).rows():
        notes = {
            "Also spelled": [other for other in spellings if other != name],
            "May be the same as": maybe_same,
        }
        if said := [f"{note} {listed(names[:5])}" for note, names in notes.items() if names]:
            text.paragraph(" · ".join(said), small=True)
    mark = Mark("applicant", name)
    panels.views(
        {
            "Profile": partial(panels.profile, mark, ["topic", "class", "term", "office", "status"]),
            "Specialisation": partial(_specialisation, mark),
            "Partners and inventors": partial(_people, mark),
        }
    )


def _focus(kind: str, name: str) -> pl.DataFrame:
    """key, name, patents, share, specialisation: by topic or by subclass."""
    given = {"applicant": name, "patents": visit.patents()}
    if kind == "topic":
        table = visit.recipe_rows("applicant-topics", **given).rename({"topic": "key"})
    else:
        table = visit.recipe_rows("applicant-classes", limit=panels.EVERY_ROW, **given)
        code = pl.col("code").cast(pl.String)
        table = table.with_columns(key=f"{panels.main_scheme()}:" + code, name=panels.class_name())
    return table.select("key", "name", "patents", "share", "specialisation")


def _specialisation(mark: Mark) -> None:
    st.caption(
        "Specialisation is a share of its patents over the same share of everyone's: above 1 is a focus."
    )
    for kind, title in (("topic", "Topics"), ("class", "Subclasses")):
        panels.section(title)
        drawer.table(_focus(kind, str(mark.key)), f"{kind}-focus", partial(_within, kind, mark), hide=["key"])


def _within(kind: str, mark: Mark, row: drawer.Row) -> list[Mark]:
    return [Mark(kind, row["key"]), mark]


def _people(mark: Mark) -> None:
    patents, own = panels.members(mark), pl.lit(mark.key)
    pairs = visit.recipe_rows("co-filers", limit=panels.EVERY_ROW, patents=patents)
    if len(pairs):
        other = (
            pl.when(pl.col("applicant") == own)
            .then("partner")
            .when(pl.col("partner") == own)
            .then("applicant")
        )
        pairs = pairs.with_columns(partner=other).drop("applicant").drop_nulls("partner")
    panels.section("Files together with")
    drawer.table(pairs, "partners", lambda row: [Mark("applicant", row["partner"]), mark])
    applicants_field.inventors(patents, mark)


def _side_by_side(names: list[str]) -> None:
    present = []
    for cell, name in zip(st.columns(2, border=True), names, strict=True):
        with cell:
            present.append(_head(name))
    if not all(present):
        return
    own = [visit.read(landscape.filings, panels.members(Mark("applicant", name))) for name in names]
    trend = pl.concat(t.with_columns(key=pl.lit(n), name=pl.lit(n)) for t, n in zip(own, names, strict=True))
    if trend["patents"].sum():
        panels.section("Patents by year")
        figure = trend_lines(trend, visit.read(landscape.filings, visit.patents()), "applicant")
        drawer.chart(figure, "compared-years", trend["name", "year", "patents"])
    for kind, title in (("topic", "Topics"), ("class", "Subclasses")):
        if sides := [t.with_columns(side=pl.lit(name)) for name in names if len(t := _focus(kind, name))]:
            panels.section(title, "Their largest, from the first one's focus down to the second's.")
            _compare(kind, pl.concat(sides), names)


def _compare(kind: str, table: pl.DataFrame, names: list[str]) -> None:
    largest = table.sort(-pl.max("share").over("key"), "key")["key"].unique(maintain_order=True)[:COMPARED]
    lead = (pl.col("share") * pl.when(side=names[0]).then(-1).otherwise(1)).sum().over("key")
    table = table.filter(pl.col("key").is_in(largest.to_list())).sort(lead, "key")
    keys = [both(Mark(kind, key), Mark("applicant", side)).key for key, side in table["key", "side"].rows()]
    figure = paired_bars(table.with_columns(kind=pl.lit(BOTH), key=pl.Series(keys)), names)
    drawer.chart(figure, f"compared-{kind}", table.drop("key"))
