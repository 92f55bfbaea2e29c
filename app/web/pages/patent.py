"""One patent: its text with terms and triples marked, its family, citations and nearest patents."""

import re
from html import escape
from typing import Any

import polars as pl
import streamlit as st

from patent_atlas.app.views.patent import Patent, patent
from patent_atlas.app.web import address, drill, highlight, links, plots, tasks, text, visit
from patent_atlas.app.web.highlight import Span
from patent_atlas.app.web.tasks import Call

LINKS_SHOWN = 12
CLAIMS_HEIGHT = 380
LONG_CLAIMS = 1_500
KEY = (
    '<p class="atlas-text atlas-small"><mark>technical term</mark> &ensp; <span class="atlas-role">subject</span> '
    '<span class="atlas-action">action</span> <span class="atlas-role">object</span>{}</p>'
)
LIT = ' &ensp; <span class="atlas-lit">the sentence that led here</span>'


def render() -> None:
    main, side = st.columns([5, 2], gap="large")
    with side:
        number = address.words(
            "Publication number", "number", "US10001996B2", icon=":material/search:", resets=["at"]
        )
    with main:
        if not number:
            st.title("Patent", anchor=False)
            st.info("Type a publication number, or open a patent from any list.")
            links.link("search", "Search by words or meaning", ":material/search:")
            return
        found = visit.read(patent, number)
        _text(found)
        _related(found)
    with side:
        _bibliography(found.facts)


def _text(found: Patent) -> None:
    facts = found.facts
    st.html(f'<h2 class="atlas-title">{escape(facts.get("title") or facts["number"])}</h2>')
    dated = facts.get("date") and f"{facts['dated_by']} date {facts['date']}"
    status = None if facts.get("status") == "unknown" else facts.get("status")
    text.paragraph(" · ".join(filter(None, [facts["number"], dated, status])), small=True)
    if not facts.get("abstract") and not facts.get("claims"):
        st.info("The files give no abstract or claims for this patent.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        marking = address.choice(
            "Mark", "mark", ["Terms and triples", "Terms", "Triples", "Plain"], buttons=True
        )
        st.html(KEY.format(LIT if address.get("at") else ""), width="content")
    if abstract := facts.get("abstract"):
        st.subheader("Abstract", anchor=False)
        _passage(abstract, _spans(found, "abstract", marking) + _lit("abstract"))
    if claims := facts.get("claims"):
        st.subheader("Claims", anchor=False)
        spans = _spans(found, "claims", marking) + _lit("claims")
        long = len(claims) > LONG_CLAIMS
        for start, end, _ in _lit("claims") if long else []:
            st.caption("The sentence that led here")
            _passage(
                claims[start:end],
                [Span(a - start, b - start, style) for a, b, style in spans if start <= a < b <= end],
            )
        with st.container(height=CLAIMS_HEIGHT if long else "content", border=long):
            _passage(claims, spans)


def _passage(written: str, spans: list[Span]) -> None:
    within = [span for span in spans if span.start < span.end <= len(written)]
    st.html(f'<p class="atlas-text">{highlight.marked(written, within)}</p>')


def _lit(field: str) -> list[Span]:
    place = re.fullmatch(rf"{field}-(\d{{1,9}})-(\d{{1,9}})", address.get("at") or "")
    return [Span(int(place[1]), int(place[2]), "lit")] if place else []


def _spans(found: Patent, field: str, marking: str) -> list[Span]:
    written, spans = found.facts[field], []
    if "terms" in marking.lower():
        spans += highlight.spans(highlight.finder(found.facts["terms"]), written, "term")
    if "triples" in marking.lower():
        for triple in (
            found.triples.filter(field=field).select("sentence", "subject", "action", "object").rows()
        ):
            spans += highlight.triple_spans(written, *triple)
    return spans


def _related(found: Patent) -> None:
    facts, triples = found.facts, found.triples.unique("id", keep="first", maintain_order=True)
    counts = {
        "Similar": len(facts["similar"]),
        "Triples": len(triples),
        "Family": len(found.family),
        "Cites": len(facts["cites"]) + len(facts["references"]),
        "Cited by": len(facts["cited_by"]),
    }
    st.space("xsmall")
    view = address.choice("Related", "view", counts, lambda name: f"{name} ({counts[name]:,})", buttons=True)
    if view == "Triples":
        _triples(triples)
    elif view == "Family":
        plots.table(found.family, "family")
        if joined := facts.get("joined_by"):
            text.paragraph(f"Joined by: {', '.join(joined)}.", small=True)
    elif view == "Similar":
        visit.require("vectors")
        notes = {number: f"similarity {score:.2f}" for number, score in facts["similar"]}
        drill.patent_list(list(notes), "similar", "Nearest in meaning", facts["terms"], notes=notes)
    else:
        _citations(facts, view)


def _triples(triples: pl.DataFrame) -> None:
    st.caption("Click a triple for its sentence, and for every patent that states it.")
    action = pl.when("negated").then("not " + pl.col("action")).otherwise("action").alias("action")
    shown = triples.with_columns(action).drop("negated")
    if row := plots.table(shown, "triples", pick=True, column_config={"id": None, "sentence": None}):
        text.paragraph(row["sentence"])
        drill.open_marks([plots.Mark("sao", row["id"])], "triple")


def _citations(facts: dict[str, Any], view: str) -> None:
    inside, outside = (facts["cites"], facts["references"]) if view == "Cites" else (facts["cited_by"], [])
    if inside:
        drill.patent_list(inside, "citations", f"{view}, in this atlas", facts["terms"])
    if outside:
        st.caption("Cited documents that are not in this atlas")
        text.chips(outside)
    if not inside and not outside:
        st.caption("The files list none.")
    if view == "Cited by" and facts.get("cited_by_count"):
        st.caption(f"The export counts {facts['cited_by_count']:,} citations in all.")


def _bibliography(facts: dict[str, Any]) -> None:
    _links("Topic", "topics", "topic", dict(facts["topics"]))
    _links("Applicants", "applicants", "applicant", {name: name for name in facts["applicants"]})
    _links("Classes", "classes", "code", {code: code for code in facts["classes"]})
    _links("Terms", "terms", "term", {term: term for term in facts["terms"]})
    owners = facts["owners"] if facts["owners"] != facts["applicants"] else []
    listed = {"Owners": owners, "Inventors": facts["inventors"], "Markets": facts.get("markets")}
    for heading, values in (listed | {"Tags": facts.get("tags"), "Files": facts.get("sources")}).items():
        if values:
            with st.container(gap="xxsmall"):
                st.caption(heading)
                text.chips(values)
    links.link("graph", "Explore it in the graph", ":material/hub:", node=f"Patent:{facts['number']}")
    if re.match("https?://", facts.get("link") or ""):
        st.link_button("Open at its source", facts["link"], icon=":material/open_in_new:")
    if not visit.read_only():
        with st.popover("Exclude it", icon=":material/block:", disabled=tasks.running()):
            st.caption("It is set aside and the atlas is analyzed again. The Data page takes it back.")
            if st.button("Exclude and analyze", type="primary"):
                address.put("number", None)
                tasks.start(
                    f"Excluding {facts['number']}", Call("exclude", [facts["number"]]), Call("analyze")
                )


def _links(heading: str, page: str, name: str, labels: dict[Any, str]) -> None:
    if not labels:
        return
    with st.container(gap=None):
        st.caption(heading)
        with st.container(horizontal=True, gap=None, key=f"links-{name}"):
            for key, label in list(labels.items())[:LINKS_SHOWN]:
                links.link(page, label, **{name: key})
        if rest := list(labels.values())[LINKS_SHOWN:]:
            with st.expander(f"{len(rest)} more", type="compact"):
                text.chips(rest)
