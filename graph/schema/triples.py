"""What the patents state."""

from patent_atlas.graph.schema.declaration import Node, Part, Property, Relationship

PARTS: tuple[Part, ...] = (
    Node(
        "SAO",
        "A subject-action-object triple, shared by the patents that state it.",
        Property("id", "string", "`subject|action|object`, with `not ` before a negated action."),
        (
            Property("subject", "string", "Empty where the sentence names none."),
            Property("action", "string", "The verb, with its particle or preposition."),
            Property("object", "string", "What is acted on."),
            Property("negated", "boolean", "The sentence denies it."),
            Property("kind", "string", "structure (includes, is mounted on) or function (detects, cools)."),
        ),
    ),
    Relationship(
        "Patent",
        "STATES",
        "SAO",
        "The patent's text states the triple.",
        (
            Property("sentences", "strings", "The sentences that state it."),
            Property("fields", "strings", "For each sentence: title, abstract or claims."),
        ),
    ),
)
