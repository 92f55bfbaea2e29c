"""The graph, declared once. Constraints, writes, reads, exports and the schema page derive from this."""

from patent_atlas.graph.schema import (
    centrality,
    coword,
    internal,
    opportunities,
    patents,
    roadmap,
    terms,
    topics,
    triples,
    vectors,
)
from patent_atlas.graph.schema.declaration import Annotation, Node, Part, Property, Relationship

__all__ = ["Annotation", "Node", "Part", "Property", "Relationship"]

LOAD = "load"

PARTS: dict[str, tuple[Part, ...]] = {
    LOAD: patents.PARTS + triples.PARTS,
    "terms": terms.PARTS,
    "vectors": vectors.PARTS,
    "topics": topics.PARTS,
    "coword": coword.PARTS,
    "centrality": centrality.PARTS,
    "roadmap": roadmap.PARTS,
    "opportunities": opportunities.PARTS,
}
"""What each job writes, in the order in which the jobs run."""

EVERY_PART = [part for parts in PARTS.values() for part in parts]
NODES = {part.label: part for part in EVERY_PART if isinstance(part, Node)}
INTERNAL = {part.label: part for part in internal.PARTS if isinstance(part, Node)}
RELATIONSHIPS = {part.name: part for part in EVERY_PART if isinstance(part, Relationship)}


def properties_of(label: str) -> tuple[Property, ...]:
    """A node's key, its own properties and those that other jobs add."""
    added = [
        found
        for part in EVERY_PART
        if isinstance(part, Annotation) and part.label == label
        for found in part.properties
    ]
    node = (NODES | INTERNAL)[label]
    return (node.key, *node.properties, *added)
