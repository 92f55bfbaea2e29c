"""The sidebar's filters, which hold on every page."""

import re
from dataclasses import dataclass

import streamlit as st

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.summary import counted
from patent_atlas.app.views.evidence import Mark, patents_behind
from patent_atlas.app.web import address, visit
from patent_atlas.app.web.text import inert

MOST_OPTIONS = 3_000
YEARS = f"{address.FILTER}years"
_RANKED = f"ORDER BY patents DESC, key LIMIT {MOST_OPTIONS} RETURN toString(key), toString(name), patents"
_BY_VALUE = f"WITH key, key AS name, count(*) AS patents {_RANKED}"
_OPTIONS = {
    "applicant": "MATCH (a:Applicant) WITH a.name AS key, a.name AS name, COUNT { (a)<-[:FILED_BY]-() } AS patents "
    f"WHERE patents > 0 {_RANKED}",
    "class": "MATCH (p:Patent)-[:IN_SECTION|IN_SUBCLASS]->(c) WITH c.code AS key, "
    f"max(c.code + ' ' + coalesce(c.title, '')) AS name, count(DISTINCT p) AS patents {_RANKED}",
    "topic": f"MATCH (t:Topic) WITH t.id AS key, t.name AS name, t.size AS patents {_RANKED}",
    "status": f"MATCH (p:Patent) WITH p.status AS key {_BY_VALUE}",
    "source": f"MATCH (p:Patent) UNWIND p.sources AS key {_BY_VALUE}",
    "tag": f"MATCH (p:Patent) UNWIND p.tags AS key {_BY_VALUE}",
}


@dataclass(frozen=True)
class Facets:
    patents: int
    first_year: int | None
    last_year: int | None
    options: dict[str, dict[str, str]]
    """For each filter that could narrow the atlas, its keys and their captions, the commonest first."""


def facets(atlas: Atlas) -> Facets:
    with atlas.reading() as database:
        [[patents, first, last]] = database.read("MATCH (p:Patent) RETURN count(p), min(p.year), max(p.year)")
        found = {kind: database.read(cypher) for kind, cypher in _OPTIONS.items()}
    options = {
        kind: {key: f"{name.strip()} ({count:,})" for key, name, count in rows if key}
        for kind, rows in found.items()
        if any(count < patents for *_, count in rows)
    }
    return Facets(patents, first, last, options)


def show(*, applied: bool) -> list[str] | None:
    """Draw the filters, and give the patents that pass them: None if none is set."""
    known = visit.read(facets)
    with st.sidebar:
        st.subheader(inert(visit.atlas().folder.path.name), anchor=False)
        total = st.empty()
        wanted = [_years(known), *(_chosen(kind, known.options.get(kind, {})) for kind in _OPTIONS)]
        if not any(wanted):
            total.caption(counted(known.patents, "patent"))
            return None
        passing = visit.read(_passing, [marks for marks in wanted if marks])
        total.caption(f"**{len(passing):,}** of {counted(known.patents, 'patent')} pass the filters")
        st.button("Clear filters", icon=":material/filter_alt_off:", on_click=_clear, width="stretch")
        if not applied:
            st.caption("This page shows all patents, whatever the filters.")
    return passing if applied else None


def year_span() -> list[int]:
    """The first and the last year that the filter lets through."""
    given = re.fullmatch(r"(\d{4})-(\d{4})", address.get(YEARS) or "")
    return sorted(map(int, given.groups())) if given else [0, 9999]


def _years(known: Facets) -> list[Mark]:
    first, last = known.first_year, known.last_year
    if first is None or last is None or first == last:
        return []
    span = [min(max(year, first), last) for year in year_span()]
    st.session_state[YEARS] = tuple(span)

    def keep() -> None:
        low, high = st.session_state[YEARS]
        address.put(YEARS, None if (low, high) == (first, last) else f"{low}-{high}")

    st.slider(
        "Year", first, last, key=YEARS, on_change=keep, help="Of priority, else filing, else publication."
    )
    return [] if span == [first, last] else [Mark("year", year) for year in range(span[0], span[1] + 1)]


def _chosen(kind: str, options: dict[str, str]) -> list[Mark]:
    """Applicants past the list's end, and classes of any level, can be typed."""
    name = address.FILTER + kind
    keys = [*options, *address.get_all(name)]
    if not keys:
        return []
    chosen = address.choices(
        kind.capitalize(),
        name,
        keys,
        lambda key: options.get(key, key),
        placeholder="All",
        filter_mode="contains",
        accept_new_options=kind == "class" or len(options) == MOST_OPTIONS,
    )
    return [Mark(kind, key) for key in chosen]


def _passing(atlas: Atlas, wanted: list[list[Mark]]) -> list[str]:
    return sorted(set.intersection(*(set(patents_behind(atlas, marks)) for marks in wanted)))


def _clear() -> None:
    for name in address.carried():
        if name.startswith(address.FILTER):
            address.put(name, None)
