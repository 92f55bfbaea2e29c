"""The co-word clusters and their links."""

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.views.reading import Patents, from_cypher


def clusters(atlas: Atlas, patents: Patents = None) -> tuple[pl.DataFrame, pl.DataFrame]:
    """id, name, role, crossroads, size, mean_year, patents; and start, end, links.

    The network is the whole atlas's. `patents` limits the counts, and leaves out clusters with none.
    """
    nodes = from_cypher(
        atlas,
        """CALL () {
          MATCH (c:TermCluster) WHERE $patents IS NULL RETURN c, c.patents AS patents
          UNION ALL
          MATCH (p:Patent) WHERE p.number IN $patents
          WITH p MATCH (p)-[:MENTIONS]->()-[:IN_CLUSTER]->(c:TermCluster) RETURN c, count(DISTINCT p) AS patents
        }
        RETURN c.id, c.name, c.role, c.crossroads, c.size, c.mean_year, patents ORDER BY c.id""",
        {
            "id": int,
            "name": str,
            "role": str,
            "crossroads": bool,
            "size": int,
            "mean_year": float,
            "patents": int,
        },
        patents=patents,
    )
    links = from_cypher(
        atlas,
        "MATCH (a:TermCluster)-[r:LINKS_TO]->(b:TermCluster) WHERE a.id IN $ids AND b.id IN $ids "
        "RETURN a.id, b.id, r.links ORDER BY a.id, b.id",
        {"start": int, "end": int, "links": int},
        ids=nodes["id"].to_list(),
    )
    return nodes, links
