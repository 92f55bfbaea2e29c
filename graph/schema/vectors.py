"""What the vectors job writes."""

from patent_atlas.graph.schema.declaration import Annotation, Node, Part, Property, Relationship

PARTS: tuple[Part, ...] = (
    Annotation(
        "Patent",
        (
            Property("x", "float", "Its place on the map, from -1 to 1. Near patents are alike."),
            Property("y", "float", "Its place on the map's other axis."),
            Property("key_sentences", "strings", "The abstract's four most central sentences, in order."),
        ),
    ),
    Relationship(
        "Patent",
        "SIMILAR_TO",
        "Patent",
        "One of the ten patents nearest to the first, no two with the same abstract.",
        (Property("score", "float", "How alike their texts are, up to 1."),),
    ),
    Node(
        "SAOGroup",
        "Two or more triples that say the same thing. A triple with no like has no group.",
        Property("id", "string", "The id of its leading triple, which the most patents state."),
        (
            Property("name", "string", "The leading triple, as a phrase."),
            Property("negated", "boolean", "Its triples are denied. A group never mixes the two."),
            Property("size", "integer", "How many triples it holds."),
            Property("patents", "integer", "How many patents state one of them."),
        ),
    ),
    Relationship(
        "SAO",
        "IN_GROUP",
        "SAOGroup",
        "The triple says what the group's leading triple says.",
        (Property("similarity", "float", "The product of the subjects', actions' and objects' cosines."),),
    ),
)
