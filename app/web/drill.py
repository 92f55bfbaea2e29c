"""Opens a number, dot, node or ribbon to the patents and sentences behind it."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import polars as pl
import streamlit as st

from patent_atlas.app.summary import counted
from patent_atlas.app.views.evidence import Mark, details, patents_behind, reasons
from patent_atlas.app.web import highlight, links, plots, text, visit

PER_PAGE = 10
NAMES_SHOWN = 3
MARKS_EXPLAINED = 20


def open_marks(marks: Sequence[Mark], key: str) -> None:
    """List the filtered patents behind what was picked in a chart."""
    if not marks:
        return
    numbers = visit.read(patents_behind, marks, visit.patents())
    why = visit.read(reasons, [mark for mark in marks if mark.kind != "patent"][:MARKS_EXPLAINED])
    heading = "; ".join(why.names[:NAMES_SHOWN]) + (" and more" if len(why.names) > NAMES_SHOWN else "")
    patent_list(numbers, key, heading or "Picked", why.terms, why.saos, why.sentences)


def patent_list(
    numbers: Sequence[str],
    key: str,
    heading: str = "",
    terms: Sequence[str] = (),
    saos: Sequence[str] = (),
    sentences: Mapping[str, str] | None = None,
    notes: Mapping[str, str] | None = None,
) -> None:
    """Each patent with its sentence: the one given, or one with the triples or terms, or its first key sentence."""
    numbers, atlas = list(numbers), visit.atlas()
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.heading(f"{heading}{': ' if heading else ''}{counted(len(numbers), 'patent')}")
            if numbers:
                plots.download(lambda: _listing(details(atlas, numbers, claims=False)), f"{key}-patents")
        if not numbers:
            st.caption(
                "No patent is behind this."
                if visit.patents() is None
                else "None of its patents passes the filters."
            )
            return
        hits = st.container()
        start = (_page(numbers, key) - 1) * PER_PAGE
        shown = visit.read(details, numbers[start : start + PER_PAGE], list(saos)).to_dicts()
        stated = (part for patent in shown for sao, _ in patent["stating"] for part in sao.split("|")[::2])
        pattern = highlight.finder([*terms, *stated])
        with hits:
            for patent in shown:
                number = patent["number"]
                sentence = (sentences or {}).get(number) or _sentence(patent, pattern)
                _hit(patent, key, sentence, pattern, (notes or {}).get(number, ""))


def _page(numbers: list[str], key: str) -> int:
    if len(numbers) <= PER_PAGE:
        return 1
    listed = hashlib.sha256(" ".join(numbers).encode()).hexdigest()  # Another list starts on its first page.
    return st.pagination(-(-len(numbers) // PER_PAGE), key=f"page {key} {listed}")


def _sentence(patent: dict[str, Any], pattern: re.Pattern[str]) -> str:
    texts = [patent["abstract"] or "", patent["claims"] or ""]
    found = [
        *(sentence for _, sentence in patent["stating"]),
        highlight.best_sentence(texts, pattern),
        *(patent["key_sentences"] or []),
        *texts,
    ]
    return next(filter(None, found), "")


def _hit(patent: dict[str, Any], key: str, sentence: str, pattern: re.Pattern[str], note: str) -> None:
    number, shown = patent["number"], highlight.shortened(sentence, pattern)
    applicants = "; ".join(patent["applicants"][:NAMES_SHOWN])
    facts = [
        number,
        patent["year"],
        applicants,
        patent["status"] != "unknown" and patent["status"],
        patent["topic"],
        note,
    ]
    with st.container(gap=None, key=f"hit-{key}-{number}"):
        links.link("patent", patent["title"] or number, number=number, at=_place(patent, sentence))
        st.html(
            f'<p class="atlas-text atlas-small">{escape(" · ".join(str(fact) for fact in facts if fact))}</p>'
            f'<p class="atlas-text">{highlight.marked(shown, highlight.spans(pattern, shown, "term"))}</p>'
        )


def _place(patent: dict[str, Any], sentence: str) -> str | None:
    """Where the patent page finds the sentence: its field, start and end."""
    for field in ("abstract", "claims", "title"):
        if sentence and (start := (patent[field] or "").find(sentence)) >= 0:
            return f"{field}-{start}-{start + len(sentence)}"
    return None


def _listing(patents: pl.DataFrame) -> pl.DataFrame:
    return patents.drop("claims", "key_sentences", "stating")
