"""Patent Atlas: from patent search exports to a Neo4j knowledge graph."""

from typing import TYPE_CHECKING, Any

from patent_atlas.errors import AtlasError

if TYPE_CHECKING:
    from patent_atlas.app.atlas import Atlas
    from patent_atlas.app.triples import triples

__all__ = ["Atlas", "AtlasError", "triples"]


def __getattr__(name: str) -> Any:
    if name == "Atlas":
        from patent_atlas.app.atlas import Atlas

        return Atlas
    if name == "triples":
        from patent_atlas.app.triples import triples

        return triples
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
