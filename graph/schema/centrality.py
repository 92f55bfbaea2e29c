"""What the centrality job writes."""

from patent_atlas.graph.schema.declaration import Annotation, Part, Property, Relationship
from patent_atlas.graph.schema.patents import SCHEMES


def _centralities(network: str) -> tuple[Property, ...]:
    return (
        Property("degree", "integer", f"Its neighbours in the {network} network."),
        Property(
            "betweenness", "float", "From 0 to 1: the share of shortest paths there that pass through it."
        ),
        Property(
            "closeness", "float", "How near the others are, scaled by the share of them that it reaches."
        ),
        Property("pagerank", "float", "Its PageRank. A network's values add up to 1."),
    )


def _scheme(label: str) -> tuple[Part, ...]:
    return (
        Relationship(
            label,
            "CO_CLASSIFIED",
            label,
            "Two main groups that patents are classified in together. Stored once: match it undirected.",
            (Property("patents", "integer", "How many patents are in both."),),
        ),
        Annotation(label, _centralities("CO_CLASSIFIED")),
    )


PARTS: tuple[Part, ...] = (
    Annotation("Term", _centralities("CO_OCCURS")),
    Annotation("TermCluster", _centralities("LINKS_TO")),
    Annotation("Applicant", _centralities("FILED_WITH")),
    *(part for label in SCHEMES for part in _scheme(label)),
    Annotation(
        "Patent",
        (
            *_centralities("CITES"),
            Property("citations", "integer", "How many patents of the atlas cite it."),
            Property("self_citations", "integer", "How many of those share an applicant with it."),
            Property("citation_index", "float", "Its citations over the mean of its year's patents."),
            Property("cited_by_index", "float", "Its `cited_by_count` over the mean of its year's patents."),
            Property(
                "main_path_step", "integer", "Its place on the main path, from 1 for the first to be cited."
            ),
        ),
    ),
    Relationship(
        "Patent",
        "MAIN_PATH",
        "Patent",
        "A step of the main path, from the cited patent to the one that cites it.",
        (
            Property("step", "integer", "From 1."),
            Property("share", "float", "Its search path count, as a share of all search paths."),
        ),
    ),
)
