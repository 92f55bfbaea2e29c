"""Find patents by words, by number or by meaning."""

import re
from itertools import groupby
from operator import attrgetter

import polars as pl
import streamlit as st

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.charts.bars import ranked_bars
from patent_atlas.app.charts.style import cut
from patent_atlas.app.charts.years import filings_by_year
from patent_atlas.app.lookup import patent_of
from patent_atlas.app.views.evidence import patents_behind
from patent_atlas.app.views.landscape import applicants, filings
from patent_atlas.app.web import address, drill, plots, text, visit
from patent_atlas.app.web.nearest import nearest
from patent_atlas.errors import InputError
from patent_atlas.graph.cookbook.arguments import full_text_query

NEAREST = 50
MOST_NUMBERS = 500
APPLICANTS_SHOWN = 8
NAME_WIDTH = 24
PICKS = ("on_hits-by-year", "on_hits-by-applicant")


def render() -> None:
    searches = {"Words": _by_words, "Number": _by_number, "Meaning": _by_meaning}
    searches[address.choice("Search by", "by", searches, buttons=True)]()


def _by_words() -> None:
    words = address.words("Words", "words", 'cooling "heat pipe"', icon=":material/search:", resets=PICKS)
    if not words:
        st.caption("Finds the patents whose title, abstract or claims hold all the words and quoted phrases.")
        return
    found = visit.rows(
        "CALL db.index.fulltext.queryNodes('patent_text', $query) YIELD node, score "
        "RETURN node.number AS number ORDER BY score DESC, number",
        query=full_text_query(words),
    )["number"].to_list()
    if not found and re.search(r"\d{4}", words):
        found = visit.read(_numbered, [words])[0]
    terms = [phrase or word for phrase, word in re.findall(r'["“]([^"“”]+)["”]|([^\s"“”]+)', words)]
    _hits(found, [form for term in terms for form in (term, term.removesuffix("s"))])


def _by_number() -> None:
    typed = address.words(
        "Publication numbers", "numbers", "One a line, or with commas between", area=True, resets=PICKS
    )
    st.button("Search", type="primary")
    wanted = [number.strip() for number in re.split(r"[\n;；，]|,(?!\d{3}\b)", typed) if number.strip()]
    if len(wanted) > MOST_NUMBERS:
        raise InputError(f"These are {len(wanted):,} numbers, and the limit is {MOST_NUMBERS}.")
    if not wanted:
        st.caption("Any member of a family finds its patent, in any spelling, with or without the kind code.")
        return
    found, problems = visit.read(_numbered, wanted)
    text.bullets(problems)
    if found:
        _hits(found, [])


def _by_meaning() -> None:
    visit.require("vectors")
    idea = address.words(
        "An idea, an abstract or a claim", "idea", "In your own words", area=True, resets=PICKS
    )
    st.button("Search", type="primary")
    if not idea:
        st.caption(f"Finds the {NEAREST} patents nearest in meaning, whether or not they use the same words.")
        return
    near = nearest(idea, NEAREST)
    _hits(list(near.notes), near.terms, near.notes)


def _hits(found: list[str], terms: list[str], notes: dict[str, str] | None = None) -> None:
    passing = set(visit.patents() or found)
    numbers = [number for number in found if number in passing]
    if not numbers:
        st.info(f"The filters hide all that match: {len(found):,}." if found else "No patent matches.")
        return
    listing, profile = st.columns([2, 1])
    with profile:
        marks = _profile(numbers)
    within = set(numbers).intersection(
        *(visit.read(patents_behind, list(same)) for _, same in groupby(marks, attrgetter("kind")))
    )
    heading = f"Found, within {', '.join(str(mark.key) for mark in marks[:3])}" if marks else "Found"
    with listing:
        drill.patent_list(
            [number for number in numbers if number in within], "search", heading, terms, notes=notes
        )


def _profile(numbers: list[str]) -> list[plots.Mark]:
    """When and by whom the hits were filed. A click narrows the list."""
    marks = []
    if len(years := visit.read(filings, numbers)) > 1:
        st.subheader("By year", anchor=False)
        figure = filings_by_year(years).update_layout(height=260, xaxis_dtick=1 + len(years) // 5)
        marks += plots.chart(figure, "hits-by-year", years)
    if len(filers := visit.read(applicants, numbers, APPLICANTS_SHOWN)):
        st.subheader("By applicant", anchor=False)
        short = filers.with_columns(short=pl.Series(cut(name, NAME_WIDTH) for name in filers["name"]))
        marks += plots.chart(
            ranked_bars(short, kind="applicant", name="short", key="name"), "hits-by-applicant", filers
        )
    return marks


def _numbered(atlas: Atlas, wanted: list[str]) -> tuple[list[str], list[str]]:
    """The patents, and a line for each number that finds none."""
    found, problems = [], []
    with atlas.reading() as database:
        for number in wanted:
            try:
                found.append(patent_of(database, number))
            except InputError as problem:
                problems.append(str(problem))
    return list(dict.fromkeys(found)), problems
