"""What the topics job writes."""

from patent_atlas.graph.schema.declaration import Node, Part, Property, Relationship
from patent_atlas.graph.schema.patents import SCHEMES

_RANK = Property("rank", "integer", "1 for the topic's heaviest.")

PARTS: tuple[Part, ...] = (
    Node(
        "Topic",
        "Patents about one thing. Every patent with text is in one topic.",
        Property("id", "integer", "1 is the largest."),
        (
            Property("name", "string", "A short noun phrase, or the user's own name. No two are the same."),
            Property("label", "string", "Its chosen SAO label. Empty if its patents state no triple."),
            Property("size", "integer", "How many patents it holds."),
            Property("named_by_user", "boolean", "The name is the user's own."),
            Property("summary", "strings", "Its representative sentences, the most central first."),
            Property("summary_patents", "strings", "For each of those sentences, its patent's number."),
            Property("cohesion", "float", "The mean cosine of its patents to its centre."),
            Property("isolation", "float", "How few words it shares with the rest: 0 is usual, 1 is none."),
            Property("outlying", "boolean", "It lies far from the rest, and may be worth excluding."),
            Property("x", "float", "The median place of its patents on the map."),
            Property("y", "float", "The same on the map's other axis."),
        ),
        numbered=True,
    ),
    Node(
        "Label",
        "A candidate label for a topic.",
        Property("text", "string", "A triple as a clause: traversal circuit tests bounding volume."),
    ),
    Relationship(
        "Patent",
        "IN_TOPIC",
        "Topic",
        "The patent's main topic.",
        (
            Property("weight", "float", "From 0 to 1: how typical of the topic the patent is."),
            Property("rank", "integer", "1 is the most typical. Near-duplicates of a higher one come last."),
        ),
    ),
    Relationship(
        "Topic",
        "HAS_LABEL",
        "Label",
        "A candidate, scored by its place in the topic's SAO network.",
        (
            Property("score", "float", "Degree + betweenness + closeness."),
            Property("degree", "float", "Its degree centrality, from 0 to 1."),
            Property("betweenness", "float", "Its betweenness centrality, from 0 to 1."),
            Property("closeness", "float", "Its closeness centrality, from 0 to 1."),
            Property("chosen", "boolean", "It is the topic's label."),
            Property("sao", "string", "The id of the SAO that it spells out."),
        ),
    ),
    Relationship(
        "Topic",
        "HAS_TERM",
        "Term",
        "A technical term that marks the topic out.",
        (
            Property(
                "weight", "float", "From 0 to 1: high if the topic uses it widely and others seldom do."
            ),
            Property("patents", "integer", "How many of the topic's patents use it."),
            _RANK,
        ),
    ),
    Relationship(
        "Topic",
        "HAS_SAO",
        "SAO",
        "One of the topic's top triples.",
        (
            Property("weight", "float", "From 0 to 1: how characteristic it is, beside the topic's first."),
            Property("patents", "integer", "How many of the topic's patents state it."),
            _RANK,
        ),
    ),
    *(
        Relationship(
            "Topic",
            "HAS_CLASS",
            scheme,
            "A subclass or main group that is common in the topic. Tell them apart by the code's `level`.",
            (
                Property("weight", "float", "The share of the topic's classified patents that are in it."),
                Property("patents", "integer", "How many of the topic's patents are in it."),
            ),
        )
        for scheme in SCHEMES
    ),
)
