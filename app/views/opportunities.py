"""The leads, with their evidence and their track record."""

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.views.reading import Patents, from_cypher

_TEXTS = pl.List(pl.String)
_LEADS = {
    "id": int,
    "list": str,
    "rank": int,
    "name": str,
    "reason": str,
    "terms": _TEXTS,
    "functions": _TEXTS,
    "score": float,
    "patents": int,
    "first_year": int,
    "last_year": int,
}
_EVIDENCE = pl.List(pl.Struct({"number": pl.String, "title": pl.String, "sentence": pl.String}))


def opportunities(atlas: Atlas, patents: Patents = None) -> pl.DataFrame:
    """The leads in order, each with its nearest topic, three leading applicants and three pieces of evidence.

    `patents` keeps the leads that have evidence among those patents.
    """
    return from_cypher(
        atlas,
        f"""MATCH (o:Opportunity)
        WITH o, COLLECT {{
          MATCH (o)-[r:EVIDENCED_BY]->(p:Patent) WHERE $patents IS NULL OR p.number IN $patents
          RETURN {{number: p.number, title: p.title, sentence: r.sentence}} ORDER BY r.rank LIMIT 3
        }} AS evidence
        WHERE $patents IS NULL OR size(evidence) > 0
        RETURN {", ".join(f"o.{name}" for name in _LEADS)}, head([(o)-[:NEAREST_TOPIC]->(t) | t.name]),
          COLLECT {{
            MATCH (a:Applicant)-[r:ACTIVE_IN]->(o) RETURN a.name ORDER BY r.patents DESC, a.name LIMIT 3
          }}, evidence
        ORDER BY o.id""",
        {**_LEADS, "topic_name": str, "applicants": _TEXTS, "evidence": _EVIDENCE},
        patents=patents,
    )


def backtest(atlas: Atlas) -> pl.DataFrame | None:
    """None if the job has not run, or the atlas spans too few years."""
    result = atlas.result("opportunities")
    return result.figures.get("backtest") if result else None


def track_record(atlas: Atlas) -> str:
    """What the back-test shows, or why there is none, in a sentence."""
    run = atlas.runs().get("opportunities")
    return "".join(run.notes[1:2]) if run else ""
