"""Taking our nodes and relationships out of the graph without losing what analysts put on them."""

from collections.abc import Sequence
from typing import Any

from patent_atlas.graph.database import Database
from patent_atlas.graph.schema import RELATIONSHIPS, properties_of
from patent_atlas.graph.schema.internal import MARK

NODE_BATCH = 2_000
_OUR_RELATIONSHIP_KEYS = [MARK, *{found.name for part in RELATIONSHIPS.values() for found in part.properties}]

_DROP_RELATIONSHIP = f"""
    WITH r, startNode(r) AS a, endNode(r) AS b
    FOREACH (_ IN CASE WHEN all(key IN keys(r) WHERE key IN $relationship_keys) THEN [] ELSE [1] END |
        CREATE (a)-[kept:RETIRED]->(b) SET kept = properties(r), kept.retired_from = type(r), kept.{MARK} = null)
    DELETE r"""


def drop_relationships(database: Database, element_ids: Sequence[str]) -> None:
    """Delete relationships. One that carries an analyst's property stays as a RETIRED relationship."""
    database.write_rows(
        f"UNWIND $rows AS id MATCH ()-[r]->() WHERE elementId(r) = id AND r.{MARK} IS NOT NULL"
        + _DROP_RELATIONSHIP,
        element_ids,
        relationship_keys=_OUR_RELATIONSHIP_KEYS,
    )


def drop_nodes(database: Database, label: str, element_ids: Sequence[str]) -> None:
    """Delete nodes. One with an analyst's label, property or relationship is relabelled Retired."""
    database.write_rows(
        f"""UNWIND $rows AS id MATCH (n) WHERE elementId(n) = id AND n.{MARK} IS NOT NULL
        WITH collect(n) AS nodes
        CALL (nodes) {{
            UNWIND nodes AS n MATCH (n)-[r]-() WHERE r.{MARK} IS NOT NULL WITH DISTINCT r {_DROP_RELATIONSHIP}
        }}
        UNWIND nodes AS n
        WITH n, size(labels(n)) > 1 OR any(key IN keys(n) WHERE NOT key IN $keys)
            OR EXISTS {{ (n)--() }} AS kept
        FOREACH (_ IN CASE WHEN kept THEN [1] ELSE [] END |
            REMOVE n:$($label) SET n:Retired, n.retired_from = $label)
        FOREACH (_ IN CASE WHEN kept THEN [] ELSE [1] END | DELETE n)""",
        element_ids,
        batch=NODE_BATCH,
        label=label,
        keys=[MARK, *(found.name for found in properties_of(label))],
        relationship_keys=_OUR_RELATIONSHIP_KEYS,
    )


def retired_nodes(database: Database, label: str, key: str) -> list[list[Any]]:
    """The key, mark and element id of each node that was retired from a label."""
    return database.read(
        f"MATCH (n:Retired {{retired_from: $label}}) RETURN n[$key], n.{MARK}, elementId(n)",
        label=label,
        key=key,
    )


def revive(database: Database, label: str, element_ids: Sequence[str]) -> None:
    database.write_rows(
        "UNWIND $rows AS id MATCH (n) WHERE elementId(n) = id "
        "REMOVE n:Retired, n.retired_from SET n:$($label)",
        element_ids,
        label=label,
    )


def count_retired(database: Database) -> dict[str, int]:
    rows = database.read(
        f"MATCH (n:Retired) WHERE n.{MARK} IS NOT NULL RETURN n.retired_from AS label, count(*) ORDER BY label"
    )
    return dict(map(tuple, rows))
