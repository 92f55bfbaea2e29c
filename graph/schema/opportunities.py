"""What the opportunities job writes."""

from patent_atlas.graph.schema.declaration import Annotation, Node, Part, Property, Relationship

_RANK = Property("rank", "integer", "1 for the most telling.")
_SENTENCE = Property("sentence", "string", "The patent's sentence that shows it.")

PARTS: tuple[Part, ...] = (
    Node(
        "Opportunity",
        "A lead to look into, not a forecast: the back-test says how such leads fared in this atlas.",
        Property("id", "integer", "From 1, by list and then by rank."),
        (
            Property("list", "string", "emerging or unusual; with the paper's method, outliers."),
            Property("rank", "integer", "1 is the first of its list."),
            Property("name", "string", "Its leading term, or for the paper's method its leading words."),
            Property("terms", "strings", "Its terms, the leading one first."),
            Property("functions", "strings", "What its patents say it does, as clauses."),
            Property("score", "float", "What its list is ranked by. Lists have different scales."),
            Property("parts", "strings", "The names of the figures that make up the score."),
            Property("part_scores", "floats", "Those figures, in the same order."),
            Property("reason", "string", "Why it is listed, as a sentence."),
            Property("patents", "integer", "How many patents use its terms."),
            Property("applicants", "integer", "How many applicants filed those patents."),
            Property("first_year", "integer", "The year of the earliest of them."),
            Property("last_year", "integer", "The year of the latest."),
        ),
        numbered=True,
    ),
    Relationship("Opportunity", "HAS_TERM", "Term", "One of its terms.", (_RANK,)),
    Relationship(
        "Opportunity",
        "EVIDENCED_BY",
        "Patent",
        "A patent that uses its terms. Near-duplicates rank last.",
        (_SENTENCE, _RANK),
    ),
    Relationship(
        "Opportunity",
        "SERVES",
        "SAO",
        "A function that its patents state with its terms.",
        (Property("text", "string", "The triple as a clause."), _RANK),
    ),
    Relationship(
        "Opportunity",
        "NEAREST_TOPIC",
        "Topic",
        "The established topic that its patents lie nearest to.",
        (Property("similarity", "float", "The cosine between their centre and the topic's."),),
    ),
    Relationship(
        "Applicant",
        "ACTIVE_IN",
        "Opportunity",
        "The applicant is there already.",
        (
            Property("patents", "integer", "How many of its patents the applicant filed."),
            Property("first_year", "integer", "The year of the applicant's first."),
        ),
    ),
    Node(
        "Gap",
        "A means and a function that no triple of the atlas joins, though similar means serve the function. "
        "A lead, never freedom to operate.",
        Property("id", "integer", "1 is the likeliest."),
        (
            Property("name", "string", "The pair as a phrase: depth camera to detect weed."),
            Property("means", "string", "A technical term that is the subject of triples."),
            Property("function", "string", "An action and its object, standing for their variants."),
            Property("score", "float", "From 0 to 1: the weighted share of similar means that serve it."),
            Property("similar_means", "strings", "The similar means that serve it, the most alike first."),
        ),
        numbered=True,
    ),
    Relationship("Gap", "HAS_MEANS", "Term", "The means that nobody has stated for the function."),
    Relationship(
        "Gap",
        "EVIDENCED_BY",
        "Patent",
        "A patent in which a similar means serves the function.",
        (Property("means", "string", "That similar means."), _SENTENCE),
    ),
    Annotation(
        "Patent",
        (
            Property(
                "novelty",
                "float",
                "1 less its mean cosine to the five nearest patents filed before it, if there are five.",
            ),
            Property("novelty_percentile", "float", "From 0 to 100, among the patents of its year."),
            Property("nearest_earlier", "string", "The number of the most similar patent filed before it."),
        ),
    ),
)
