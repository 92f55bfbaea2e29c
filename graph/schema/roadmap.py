"""What the roadmap job writes."""

from patent_atlas.graph.schema.declaration import Part

PARTS: tuple[Part, ...] = ()
