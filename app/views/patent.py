"""All that the graph holds about one patent."""

from typing import Any, NamedTuple

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.lookup import patent_of

_PATENT = """
MATCH (p:Patent {number: $number})
WITH p, COLLECT { MATCH (p)-[r:CLASSIFIED_AS]->(c) RETURN c.code ORDER BY r.main DESC, c.code } AS classes
RETURN p {.*, date: toString(p.date),
    applicants: COLLECT { MATCH (p)-[:FILED_BY]->(a) RETURN a.name ORDER BY a.name },
    owners: COLLECT { MATCH (p)-[:OWNED_BY]->(a) RETURN a.name ORDER BY a.name },
    inventors: COLLECT { MATCH (p)-[:INVENTED_BY]->(a) RETURN a.name ORDER BY a.name },
    topics: [(p)-[:IN_TOPIC]->(t) | [t.id, t.name]],
    classes: classes,
    terms: COLLECT { MATCH (p)-[r:MENTIONS]->(t) RETURN t.name ORDER BY r.count DESC, t.patents, t.name },
    similar: COLLECT { MATCH (p)-[r:SIMILAR_TO]->(q) RETURN [q.number, r.score] ORDER BY r.score DESC, q.number },
    cites: COLLECT { MATCH (p)-[:CITES]->(q:Patent) RETURN q.number ORDER BY q.date, q.number },
    cited_by: COLLECT { MATCH (p)<-[:CITES]-(q:Patent) RETURN q.number ORDER BY q.date, q.number },
    references: COLLECT { MATCH (p)-[:CITES]->(q:Reference) RETURN q.number ORDER BY q.number }},
COLLECT { MATCH (p)-[:PUBLISHED_AS]->(d)
    RETURN [d.number, d.office, d.kind, toString(d.filed), toString(d.published), d.status]
    ORDER BY d.published, d.number },
COLLECT { MATCH (p)-[r:STATES]->(s) UNWIND range(0, size(r.sentences) - 1) AS at
    RETURN [s.id, s.subject, s.action, s.object, s.negated, s.kind, COUNT { (s)<-[:STATES]-() }, r.fields[at],
        r.sentences[at]] ORDER BY s.kind, s.id, at }"""
_FAMILY = dict.fromkeys(["number", "office", "kind", "filed", "published", "status"], pl.String())
_TRIPLES: dict[str, pl.DataType] = {
    **dict.fromkeys(["id", "subject", "action", "object"], pl.String()),
    "negated": pl.Boolean(),
    "kind": pl.String(),
    "patents": pl.Int64(),
    "field": pl.String(),
    "sentence": pl.String(),
}


class Patent(NamedTuple):
    facts: dict[str, Any]
    family: pl.DataFrame
    triples: pl.DataFrame
    """A row for each sentence that states a triple. `patents` counts all that state it."""


def patent(atlas: Atlas, number: str) -> Patent:
    """The patent that has this publication, in any spelling."""
    with atlas.reading() as database:
        [[facts, family, triples]] = database.read(_PATENT, number=patent_of(database, number))
    return Patent(
        facts,
        pl.DataFrame(family, schema=_FAMILY, orient="row"),
        pl.DataFrame(triples, schema=_TRIPLES, orient="row"),
    )
