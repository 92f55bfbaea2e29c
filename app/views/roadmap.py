"""The period topics, their links and the stages."""

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.views.reading import Patents, from_cypher, from_recipe

_TOPICS = {
    "id": int,
    "name": str,
    "label": str,
    "period": int,
    "first_year": int,
    "last_year": int,
    "complete": bool,
    "events": pl.List(pl.String),
    "lineage": int,
    "lineage_name": str,
}


def roadmap(atlas: Atlas, patents: Patents = None) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The period topics, with their size and nearest overall topic; start, end, type, similarity; the stages.

    The links, events and stages are the whole atlas's. `patents` limits the sizes, and leaves out topics with none.
    """
    topics = from_cypher(
        atlas,
        f"""CALL () {{
          MATCH (t:PeriodTopic) WHERE $patents IS NULL RETURN t, t.size AS size
          UNION ALL
          MATCH (p:Patent) WHERE p.number IN $patents
          WITH p MATCH (p)-[:IN_PERIOD_TOPIC]->(t:PeriodTopic) RETURN t, count(p) AS size
        }}
        RETURN {", ".join(f"t.{name}" for name in _TOPICS)}, size, head([(t)-[:NEAREST_TOPIC]->(n) | n.id])
        ORDER BY t.id""",
        {**_TOPICS, "size": int, "topic": int},
        patents=patents,
    )
    links = from_cypher(
        atlas,
        "MATCH (a:PeriodTopic)-[r:EVOLVES_TO|RESUMES_AS|CHANGES_MEANS_TO]->(b:PeriodTopic) "
        "RETURN a.id, b.id, type(r), r.similarity ORDER BY a.id, b.id, type(r)",
        {"start": int, "end": int, "type": str, "similarity": float},
    )
    stages = from_recipe(atlas, "stages", {"name": str, "first_year": int, "last_year": int, "reason": str})
    return topics, links, stages
