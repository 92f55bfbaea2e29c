"""What a query can return besides plain values, and any value as text or as JSON."""

import json
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from patent_atlas.graph.schema import NODES


@dataclass(frozen=True)
class GraphNode:
    id: str
    labels: list[str]
    properties: dict[str, Any]

    @property
    def key(self) -> dict[str, Any]:
        """The properties that say which node it is. For a label of the analyst's own, all of them."""
        keys = [NODES[label].key.name for label in self.labels if label in NODES]
        return {
            key: self.properties[key] for key in (*keys, "name") if key in self.properties
        } or self.properties

    def pattern(self, properties: dict[str, Any]) -> str:
        return f"({_described(self.labels, properties)})"

    def __str__(self) -> str:
        return self.pattern(self.key | self.properties)


@dataclass(frozen=True)
class GraphRelationship:
    id: str
    type: str
    start: str
    end: str
    """`start` and `end` are the ids of its nodes."""
    properties: dict[str, Any]

    def __str__(self) -> str:
        return f"[{_described([self.type], self.properties)}]"


@dataclass(frozen=True)
class GraphPath:
    nodes: list[GraphNode]
    relationships: list[GraphRelationship]

    def __str__(self) -> str:
        steps = (
            (f"-{link}->" if link.end == node.id else f"<-{link}-") + node.pattern(node.key)
            for link, node in zip(self.relationships, self.nodes[1:], strict=True)
        )
        return self.nodes[0].pattern(self.nodes[0].key) + "".join(steps)


def as_text(value: Any) -> str:
    """A value for one cell: null is empty, a flat list is joined by semicolons, and nodes read as in Cypher."""
    if value is None:
        return ""
    if isinstance(value, list | tuple) and not any(isinstance(item, list | tuple) for item in value):
        return "; ".join(map(as_text, value))
    return value if isinstance(value, str) else _literal(value)


def as_json(value: Any) -> Any:
    """A value in JSON's types. NaN and the infinities, which JSON lacks, become null."""
    if isinstance(value, GraphNode | GraphRelationship | GraphPath):
        return as_json(vars(value))
    if isinstance(value, dict):
        return {name: as_json(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, float):
        return value if abs(value) < float("inf") else None
    return value if value is None or isinstance(value, str | int) else _literal(value)


def _literal(value: Any) -> str:
    if value is None or isinstance(value, bool | str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_literal(item)}" for name, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_literal, value)) + "]"
    if isinstance(value, bytes | bytearray):
        return f"<{len(value):,} bytes>"
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _described(labels: list[str], properties: dict[str, Any]) -> str:
    return (
        "".join(f":{label}" for label in labels) + (f" {_literal(properties)}" if properties else "")
    ).strip()
