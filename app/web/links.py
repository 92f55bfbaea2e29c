"""The pages, and the ways from one to another."""

from typing import NamedTuple, NoReturn

import streamlit as st

from patent_atlas.app.web import address
from patent_atlas.app.web.text import inert


class Entry(NamedTuple):
    """`filtered` says whether the filters apply to the page."""

    group: str
    filtered: bool = True


PAGES = {
    "overview": Entry("Landscape"),
    "map": Entry("Landscape"),
    "topics": Entry("Landscape"),
    "classes": Entry("Landscape"),
    "applicants": Entry("Landscape"),
    "terms": Entry("Technology"),
    "functions": Entry("Technology"),
    "roadmap": Entry("Technology"),
    "opportunities": Entry("Technology"),
    "search": Entry("Explore"),
    "patent": Entry("Explore", filtered=False),
    "graph": Entry("Explore"),
    "cypher": Entry("Explore"),
    "data": Entry("", filtered=False),
}
HOME = "overview"


def link(page: str, label: str, icon: str | None = None, **params: object) -> None:
    st.page_link(st.session_state["pages"][page], label=inert(label), icon=icon, query_params=_query(params))


def go(page: str, **params: object) -> NoReturn:
    st.switch_page(st.session_state["pages"][page], query_params=_query(params))


def _query(params: dict[str, object]) -> dict[str, list[str]]:
    given = {name: value if isinstance(value, list) else [value] for name, value in params.items()}
    merged = address.carried() | {
        name: [str(v) for v in values if v is not None] for name, values in given.items()
    }
    return {name: values for name, values in merged.items() if values}
