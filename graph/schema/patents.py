"""Patents and their bibliographic data."""

from patent_atlas.graph.schema.declaration import Node, Part, Property, Relationship

SCHEMES = ("CPC", "IPC")


def _scheme(label: str) -> tuple[Part, ...]:
    return (
        Node(
            label,
            f"A place in the {label} tree.",
            Property("code", "string", "Compact: G06F21/10."),
            (
                Property("level", "string", "section, class, subclass, group or subgroup.", indexed=True),
                Property(
                    "title", "string", "A short caption, or the official title once that list is added."
                ),
            ),
        ),
        Relationship(label, "PARENT", label, "The level above."),
        Relationship(
            "Patent",
            "CLASSIFIED_AS",
            label,
            "A code that a member of the family carries.",
            (Property("main", "boolean", "It is the patent's first code."),),
        ),
        Relationship("Patent", "IN_SUBCLASS", label, "Once for each subclass of the patent's codes."),
        Relationship("Patent", "IN_SECTION", label, "Once for each section of the patent's codes."),
    )


PARTS: tuple[Part, ...] = (
    Node(
        "Patent",
        "One invention: a simple family.",
        Property("number", "string", "The number of its representative publication."),
        (
            Property("title", "string", "The representative's title.", searchable=True),
            Property("abstract", "string", "The representative's abstract.", searchable=True),
            Property("claims", "string", "The representative's claims.", searchable=True),
            Property("mined", "boolean", "It has text in the atlas's language."),
            Property("date", "date", "The earliest priority date, else filing date, else publication date."),
            Property("year", "integer", "The year of that date.", indexed=True),
            Property("dated_by", "string", "priority, filing or publication."),
            Property("status", "string", "pending, granted, dead or unknown."),
            Property("origin", "string", "The office of the earliest priority, where one is given."),
            Property("markets", "strings", "The offices of all known members, in the files or not."),
            Property("joined_by", "strings", "The evidence that joined its publications."),
            Property("cited_by_count", "integer", "Citations received, as the export counted them."),
            Property("link", "string", "Its page at the source."),
            Property("sources", "strings", "The files that hold it."),
            Property("tags", "strings", "The user's own columns, each as `header: value`."),
        ),
    ),
    Node(
        "Publication",
        "One published document.",
        Property("number", "string", "Compact: US10001996B2."),
        (
            Property("office", "string", "The office's two letters."),
            Property("kind", "string", "The kind code."),
            Property("published", "date", "The publication date."),
            Property("filed", "date", "The filing date."),
            Property("status", "string", "pending, granted, dead or unknown."),
        ),
    ),
    Node(
        "Applicant",
        "An organisation or person that filed or owns patents.",
        Property("name", "string", "One spelling for all its variants.", searchable=True),
        (
            Property("raw_names", "strings", "The spellings in the files."),
            Property("maybe_same", "strings", "Applicants that may be the same. Suggested, never merged."),
        ),
    ),
    Node("Inventor", "A person named as inventor.", Property("name", "string", "The name.")),
    Node(
        "Reference",
        "A document that is cited but not in the atlas.",
        Property("number", "string", "Its publication number."),
    ),
    Node(
        "Year",
        "A year from the atlas's first to its last.",
        Property("year", "integer", "The year."),
        (
            Property(
                "complete", "boolean", "False where the export's window or the publication lag cuts it."
            ),
            Property(
                "coverage", "float", "The estimated share of the year's patents that the export can hold."
            ),
        ),
    ),
    Relationship("Patent", "PUBLISHED_AS", "Publication", "A member of the family."),
    Relationship("Patent", "FILED_BY", "Applicant", "Named as applicant on a member."),
    Relationship("Patent", "OWNED_BY", "Applicant", "The current owner, by the newest export."),
    Relationship("Patent", "INVENTED_BY", "Inventor", "Named as inventor on a member."),
    Relationship(
        "Applicant",
        "FILED_WITH",
        "Applicant",
        "Named together on one publication. Stored once: match it undirected.",
        (Property("patents", "integer", "How many patents they filed together."),),
    ),
    Relationship(
        "Patent",
        "CITES",
        "Patent",
        "A member cites a member of the other.",
        (Property("self", "boolean", "The two share an applicant."),),
    ),
    Relationship("Patent", "CITES", "Reference", "A member cites a document outside the atlas."),
    *(part for label in SCHEMES for part in _scheme(label)),
)
