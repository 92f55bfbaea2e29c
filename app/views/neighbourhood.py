"""The part of the graph around a node, grown a step at a time."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from patent_atlas.app.atlas import Atlas
from patent_atlas.errors import InputError
from patent_atlas.graph.database import Database
from patent_atlas.graph.schema import INTERNAL, NODES
from patent_atlas.graph.schema.internal import MARK
from patent_atlas.graph.values import GraphNode, GraphRelationship, as_text

MOST_NODES = 150
STEP_NODES = 14
MATCHES = 50
EVERY_WAY = "*"

_NODE = "[elementId(m), labels(m), properties(m)]"
_KEY = "coalesce(m.number, m.code, m.id, m.name, m.text, m.year)"
_NEIGHBOURS = """
MATCH (n)-[r]-(m) WHERE elementId(n) = $id AND none(label IN labels(m) WHERE label IN $hidden)
    AND ($patents IS NULL OR NOT m:Patent OR m.number IN $patents)
WITH m, r, type(r) + CASE startNode(r) WHEN n THEN '>' ELSE '<' END
    + coalesce(head([label IN labels(m) WHERE label IN $known] + labels(m)), '') AS way"""


class Network(NamedTuple):
    nodes: list[GraphNode]
    links: list[GraphRelationship]


def label_of(node: GraphNode) -> str:
    return next((label for label in node.labels if label in NODES), node.labels[0] if node.labels else "Node")


def reference(node: GraphNode) -> str:
    """`Label:key`, which outlasts a rebuild. An analyst's own node has only Neo4j's id."""
    label = label_of(node)
    key = node.properties.get(NODES[label].key.name) if label in NODES else None
    return f"@:{node.id}" if key is None else f"{label}:{key}"


def caption(node: GraphNode) -> str:
    label, values = label_of(node), node.properties
    if label == "SAO":
        return " ".join(str(values.get("id")).split("|")).strip()
    if "code" in values:
        return f"{values['code']} {values.get('title') or ''}".strip()
    named = (values.get(name) for name in ("title", "name", "text", "number", "year", "id"))
    return as_text(next(filter(None, named), label))


def matching(atlas: Atlas, label: str, words: str) -> list[GraphNode]:
    """The best connected nodes of a label whose key, name or title holds the words."""
    if label not in NODES:
        return []
    with atlas.reading() as database:
        rows = database.read(
            f"MATCH (m:{label}) WHERE $words = '' OR any(value IN [toString({_KEY}), m.name, m.title] "
            f"WHERE toLower(value) CONTAINS $words) WITH m ORDER BY COUNT {{ (m)--() }} DESC, {_KEY} "
            f"LIMIT {MATCHES} RETURN {_NODE}",
            words=words.lower(),
        )
    return [_node(*row) for (row,) in rows]


def neighbourhood(
    atlas: Atlas, start: str, steps: Sequence[str], hidden: Sequence[str], patents: Sequence[str] | None
) -> Network:
    """A step is a way, a space and a node's reference. Taking it again adds the next strongest neighbours."""
    with atlas.reading() as database:
        first = _find(database, start)
        shown = {reference(first): first}
        for step in steps:
            way, _, origin = step.partition(" ")
            if origin in shown and len(shown) < MOST_NODES:
                more = _neighbours(database, shown[origin], way, list(shown.values()), hidden, patents)
                shown |= {reference(node): node for node in more[: MOST_NODES - len(shown)]}
        rows = database.read(
            "UNWIND $ids AS id MATCH (a)-[r]->(b) WHERE elementId(a) = id AND elementId(b) IN $ids "
            "RETURN elementId(r), type(r), id, elementId(b), properties(r) ORDER BY id, type(r), elementId(b)",
            ids=[node.id for node in shown.values()],
        )
    links = [GraphRelationship(link, kind, a, b, _public(values)) for link, kind, a, b, values in rows]
    return Network(list(shown.values()), links)


def ways(atlas: Atlas, node_id: str, hidden: Sequence[str], patents: Sequence[str] | None) -> dict[str, int]:
    """How many neighbours lie along each way, such as `CITES>Patent` out or `CITES<Patent` in."""
    with atlas.reading() as database:
        rows = database.read(
            f"{_NEIGHBOURS} RETURN way, count(DISTINCT m) ORDER BY way",
            id=node_id,
            **_within(hidden, patents),
        )
    return dict(map(tuple, rows))


def _find(database: Database, wanted: str) -> GraphNode:
    label, _, key = wanted.partition(":")
    if label in NODES:
        declared = NODES[label].key
        match = (
            f"(m:{label} {{{declared.name}: {'toInteger($key)' if declared.type == 'integer' else '$key'}}})"
        )
    else:
        match = "(m) WHERE elementId(m) = $key"
    for (row,) in database.read(f"MATCH {match} RETURN {_NODE}", key=key):
        if not INTERNAL.keys() & set(row[1]):
            return _node(*row)
    raise InputError(f"The graph has no node {wanted}. Pick another to start from.")


def _neighbours(
    database: Database,
    node: GraphNode,
    way: str,
    shown: Sequence[GraphNode],
    hidden: Sequence[str],
    patents: Sequence[str] | None,
) -> list[GraphNode]:
    """The strongest that aren't shown yet, taking the ways in turn."""
    rows = database.read(
        f"{_NEIGHBOURS} WHERE $way IN [way, '{EVERY_WAY}'] AND NOT elementId(m) IN $shown "
        f"WITH way, m ORDER BY coalesce(r.weight, r.score, r.count, r.patents, m.patents, 0) DESC, {_KEY} "
        f"WITH way, collect(m)[..{STEP_NODES}] AS best RETURN [m IN best | {_NODE}] ORDER BY way",
        id=node.id,
        way=way,
        shown=[known.id for known in shown],
        **_within(hidden, patents),
    )
    in_turn = filter(None, chain.from_iterable(zip_longest(*(best for (best,) in rows))))
    return list({row[0]: _node(*row) for row in in_turn}.values())[:STEP_NODES]


def _within(hidden: Sequence[str], patents: Sequence[str] | None) -> dict[str, Any]:
    return {"hidden": [*hidden, *INTERNAL], "known": list(NODES), "patents": patents}


def _node(node_id: str, labels: list[str], values: dict[str, Any]) -> GraphNode:
    return GraphNode(node_id, sorted(labels), _public(values))


def _public(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in sorted(values.items()) if name != MARK}
