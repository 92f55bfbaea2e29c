"""The default method's two lists."""

from collections.abc import Callable, Mapping
from typing import Any

import polars as pl

from patent_atlas.analytics.naming.spelling import spelling_of
from patent_atlas.analytics.opportunities.emerging import emerging_terms
from patent_atlas.analytics.opportunities.ranking import joined
from patent_atlas.analytics.opportunities.snapshot import Snapshot
from patent_atlas.analytics.opportunities.unusual import unusual_terms
from patent_atlas.corpus import Vectors
from patent_atlas.mined import Language

LEAD = pl.Schema(
    {
        "id": pl.Int64(),
        "list": pl.String(),
        "rank": pl.Int64(),
        "name": pl.String(),
        "terms": pl.List(pl.String),
        "score": pl.Float64(),
        "parts": pl.List(pl.String),
        "part_scores": pl.List(pl.Float64),
        "reason": pl.String(),
    }
)


def _why_emerging(term: str, parts: Mapping[str, Any]) -> str:
    return (
        f"“{term}” is {parts['recency']:.1f} times as common in recent filings as in the whole atlas, and its "
        f"patents are {'more' if parts['breadth'] >= 1 else 'less'} varied than most terms'."
    )


def _why_unusual(term: str, parts: Mapping[str, Any]) -> str:
    return (
        f"Patents on “{term}” are like each other but unlike the rest: they stood apart in "
        f"{parts['recurrence']:.0%} of the samples drawn from the atlas."
    )


LISTS: dict[str, tuple[Callable[[Snapshot], pl.DataFrame], Callable[[str, Mapping[str, Any]], str]]] = {
    "emerging": (emerging_terms, _why_emerging),
    "unusual": (unusual_terms, _why_unusual),
}


def find_leads(snapshot: Snapshot, vectors: Vectors, count: int) -> pl.DataFrame:
    """Up to `count` leads for each list. A lead has the score of its leading term."""
    leads: list[tuple[object, ...]] = []
    for name, (ranking_of, why) in LISTS.items():
        ranking = ranking_of(snapshot)
        for rank, rows in enumerate(joined(ranking["row"].to_list(), snapshot.uses, vectors, count), 1):
            parts = ranking.filter(row=rows[0]).drop("row", "term").row(0, named=True)
            terms, score = snapshot.terms.gather(rows).to_list(), parts.pop("score")
            scored = (
                score,
                list(parts),
                list(parts.values()),
                why(spelling_of(snapshot.corpus).phrase(terms[0]), parts),
            )
            leads.append((len(leads) + 1, name, rank, _name(terms, snapshot.corpus.language), terms, *scored))
    return pl.DataFrame(leads, LEAD, orient="row")


def _name(terms: list[str], language: Language) -> str:
    """One word says little: "vehicle" gives way to "autonomous vehicle", or is paired with the next term."""
    if language == "zh" or " " in terms[0]:
        return terms[0]
    return next((term for term in terms[1:] if terms[0] in term.split()), " and ".join(terms[:2]))
