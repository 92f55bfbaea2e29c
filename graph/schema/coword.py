"""What the coword job writes."""

from patent_atlas.graph.schema.declaration import Node, Part, Property, Relationship

PARTS: tuple[Part, ...] = (
    Relationship(
        "Term",
        "CO_OCCURS",
        "Term",
        "A strong link between technical terms that patents use together. Stored once: match it undirected.",
        (
            Property("count", "integer", "How many patents use both."),
            Property("distinct_count", "integer", "The same, with near-duplicate patents counted once."),
            Property("equivalence", "float", "From 0 to 1: C_ij² / (C_i · C_j), on the distinct counts."),
            Property("kind", "string", "internal (it built a cluster), external (it joins two) or unused."),
        ),
    ),
    Node(
        "TermCluster",
        "A theme: technical terms that are strongly linked.",
        Property("id", "integer", "From 1, in the order in which the clusters were found."),
        (
            Property("name", "string", "Its terms of highest degree."),
            Property("size", "integer", "How many terms it has."),
            Property("patents", "integer", "How many patents mention one of them."),
            Property("mean_year", "float", "The mean year of those patents."),
            Property("ceiling", "float", "The equivalence of its strongest internal link."),
            Property("saturation", "float", "The equivalence of its weakest internal link."),
            Property("role", "string", "principal, secondary (it extends another) or isolated."),
            Property(
                "crossroads", "boolean", "It links three or more clusters and holds its sub-domain together."
            ),
            Property(
                "subdomain", "integer", "Its connected group of clusters, from the largest. Null if isolated."
            ),
            Property("centrality", "float", "Callon's: 10 times the sum of its external links."),
            Property("density", "float", "Callon's: 100 times the sum of its internal links, per term."),
            Property("quadrant", "string", "motor, basic, niche, or `emerging or declining`."),
        ),
        numbered=True,
    ),
    Relationship(
        "Term",
        "IN_CLUSTER",
        "TermCluster",
        "A term is in one cluster at most.",
        (Property("links", "integer", "How many of the cluster's internal links it has."),),
    ),
    Relationship(
        "TermCluster",
        "LINKS_TO",
        "TermCluster",
        "From principal to secondary, both ways between principals, from the earlier of two secondaries.",
        (Property("links", "integer", "How many external links join the two."),),
    ),
)
