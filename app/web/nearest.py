"""The filtered patents that are nearest to a visitor's own text."""

from typing import NamedTuple

import streamlit as st

from patent_atlas.app.similar import similar_to_text
from patent_atlas.app.web import visit


class Nearest(NamedTuple):
    notes: dict[str, str]
    """Each patent's number and its similarity in words, the nearest first."""
    terms: list[str]
    place: tuple[float, float]


def nearest(idea: str, limit: int) -> Nearest:
    with st.spinner("Reading your text…"):
        near, place = visit.read(similar_to_text, idea, limit=limit, among=visit.patents())
    return Nearest(
        {number: f"similarity {score:.2f}" for number, score in near.select("number", "score").rows()},
        sorted({term for shared in near["shared_terms"] for term in shared}),
        place,
    )
