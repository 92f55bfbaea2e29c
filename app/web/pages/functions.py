"""What does what: a search of the triples, and the means × function matrix."""

from functools import partial

import polars as pl
import streamlit as st

from patent_atlas.analytics.naming.wording import is_empty
from patent_atlas.app.charts.bars import ranked_bars
from patent_atlas.app.charts.matrix import heat_map
from patent_atlas.app.summary import counted
from patent_atlas.app.views.evidence import Mark
from patent_atlas.app.views.openings import Found
from patent_atlas.app.views.triples import Wanted, stated
from patent_atlas.app.web import address, drawer, links, panels, visit

BARS = 15
COMMONEST = 25
MOST_ROWS = 2_000
SCOPES = ("Functions", "All statements")
_VAGUE = (pl.col("subject") == "") | is_empty(pl.col("subject"))
_DOING = """MATCH (s:SAO)-[:OBJECT]->(:Term {name: $object}) WHERE s.action = $action AND s.kind = 'function'
    AND NOT s.negated MATCH (s)<-[:STATES]-(p) RETURN s.id AS sao, p.number AS number ORDER BY number"""


def render() -> None:
    panels.views({"Search": _search, "Means × function": _matrix})


def _search() -> None:
    hints = {"subject": "What acts", "action": "What it does", "object": "What it acts on"}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        subject, action, thing = [
            address.words(slot.capitalize(), slot, hint) for slot, hint in hints.items()
        ]
        everything = address.choice("Scope", "scope", SCOPES, buttons=True) == SCOPES[1]
    if not (subject or action or thing):
        _commonest()
        return
    found = visit.read(stated, Wanted(subject, action, thing, everything), visit.patents())
    if found.is_empty():
        wider = (
            "" if everything else " “All statements” adds structure (includes, is mounted on) and denials."
        )
        st.info(
            f"No triple matches. Try fewer words, or the verb's base form.{wider}", icon=":material/info:"
        )
        return
    _matches(found)
    stating = partial(_stating, found)
    drawer.show(subject=stating, function=stating, matches=stating)


def _commonest() -> None:
    visit.require("terms")
    panels.section("The commonest functions", "Click one for its sentences, or search above.")
    table = visit.recipe_rows("functions", limit=COMMONEST, patents=visit.patents())
    if table.is_empty():
        st.caption("These patents state no function of a technical term.")
        return
    named = table.with_columns(
        name=pl.format("{} {}", "action", "object"), key=pl.format("{}|{}", "action", "object")
    )
    drawer.chart(ranked_bars(named, kind="doing", key="key"), "functions", table)
    drawer.show(doing=_doing)


def _doing(mark: Mark) -> Found:
    action, _, thing = str(mark.key).partition("|")
    return _found(f"{action} {thing}", visit.rows(_DOING, action=action, object=thing))


def _matches(found: pl.DataFrame) -> None:
    triples = _by(found, "sao", "subject", "action", "object", "negated").sort(_VAGUE, maintain_order=True)
    label = f"{counted(len(triples), 'triple')} in {counted(found['number'].n_unique(), 'patent')}"
    drawer.button(label, Mark("matches", ""), key="matches")
    sides = {"subject": "Means", "function": "Functions"}
    for cell, (kind, title) in zip(st.columns(2, gap="large"), sides.items(), strict=True):
        with cell:
            panels.section(title)
            if len(table := _by(found.filter(~_VAGUE) if kind == "subject" else found, kind)):
                drawer.chart(ranked_bars(table.head(BARS), kind=kind, name=kind), f"by-{kind}", table)
            else:
                st.caption("These sentences name no particular means.")
    panels.section("Triples", f"The first {MOST_ROWS:,}." * (len(triples) > MOST_ROWS))
    hidden = ["sao"] if found["negated"].any() else ["sao", "negated"]
    drawer.table(triples.head(MOST_ROWS), "triples", lambda row: [Mark("sao", row["sao"])], hidden)


def _by(found: pl.DataFrame, *columns: str) -> pl.DataFrame:
    counts = found.group_by(columns).agg(patents=pl.n_unique("number").cast(pl.Int64))
    return counts.sort(-pl.col("patents"), columns[0])


def _stating(found: pl.DataFrame, mark: Mark) -> Found:
    if mark.kind == "matches":
        return _found("Matches", found)
    return _found(str(mark.key), found.filter(pl.col(mark.kind) == str(mark.key)))


def _found(name: str, statements: pl.DataFrame) -> Found:
    numbers, saos = (list(dict.fromkeys(statements[column])) for column in ("number", "sao"))
    return Found(name, numbers, saos=saos)


def _matrix() -> None:
    visit.require("opportunities")
    cells, evidence = (visit.figure_table("opportunities", name) for name in ("matrix", "matrix_evidence"))
    if cells is None or evidence is None:
        st.caption("Too few patents state the same functions to make a matrix.")
        return
    cells = cells.filter(pl.sum("patents").over("function") > 0)
    if (passing := visit.patents()) is not None:
        evidence = evidence.filter(pl.col("number").is_in(passing))
    counts = _by(evidence, "means", "function")
    cells = cells.drop("patents").join(counts, on=["means", "function"], how="left", maintain_order="left")
    st.caption(
        "How many patents state that a means (a row) serves a function (a column). A star is a gap: nobody states "
        "it, though similar means serve the function. It is a lead, never freedom to operate."
    )
    panels.whole_atlas("The rows, columns and gaps are")
    gap, filled = pl.col("gap").is_not_null(), pl.col("patents").is_not_null()
    drawn = cells.select(
        row="means",
        column="function",
        value="patents",
        kind=pl.when(gap).then(pl.lit("gap")).when(filled).then(pl.lit("cell")),
        key=pl.coalesce(pl.col("gap").cast(pl.String), pl.format("{}|{}", "means", "function")),
    )
    drawer.chart(heat_map(drawn, "Patents", star="A gap: click for the similar means"), "matrix", cells)
    links.link("opportunities", "All gaps, on the Opportunities page", ":material/lightbulb:", view="Gaps")
    drawer.show(cell=partial(_cell, evidence))


def _cell(evidence: pl.DataFrame, mark: Mark) -> Found:
    means, _, function = str(mark.key).partition("|")
    sentences = dict(evidence.filter(means=means, function=function).select("number", "sentence").rows())
    return Found(f"{means} → {function}", list(sentences), [means, *function.split()], sentences=sentences)
