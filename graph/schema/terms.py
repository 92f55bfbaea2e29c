"""What the terms job writes."""

from patent_atlas.graph.schema.declaration import Node, Part, Property, Relationship

PARTS: tuple[Part, ...] = (
    Node(
        "Term",
        "A technical term, or any other subject or object of a triple.",
        Property("name", "string", "One name for its plural, hyphen and acronym variants.", searchable=True),
        (
            Property("technical", "boolean", "It was selected as a term of the field.", indexed=True),
            Property("patents", "integer", "How many patents use it."),
            Property("termhood", "float", "Its C-value, for a technical term: higher is more important."),
            Property("unithood", "float", "From 0 to 1: how firmly a technical term's words hold together."),
            Property("mean_year", "float", "The mean year of the patents that use it."),
            Property("initials", "string", "Of a technical term of several words: gpu.", searchable=True),
        ),
    ),
    Relationship(
        "Patent",
        "MENTIONS",
        "Term",
        "The patent's text uses the technical term.",
        (Property("count", "integer", "How many times."),),
    ),
    Relationship("SAO", "SUBJECT", "Term", "What acts."),
    Relationship("SAO", "OBJECT", "Term", "What is acted on."),
)
