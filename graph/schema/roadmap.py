"""What the roadmap job writes."""

from patent_atlas.graph.schema.declaration import Annotation, Node, Part, Property, Relationship
from patent_atlas.graph.schema.patents import SCHEMES

_YEARS = (
    Property("first_year", "integer", "Its first year."),
    Property("last_year", "integer", "Its last year."),
)
_LINK = (
    Property("similarity", "float", "How alike the two are, up to 1."),
    Property("shared_terms", "strings", "The terms that justify the link, the heaviest first."),
    Property("main", "boolean", "It is a step of a lineage."),
)


def _scheme(label: str) -> tuple[Part, ...]:
    return (
        Relationship(
            "PeriodTopic",
            "HAS_CLASS",
            label,
            "One of the topic's three commonest subclasses or main groups. The code's `level` tells which.",
            (
                Property("weight", "float", "The share of the topic's classified patents that are in it."),
                Property("patents", "integer", "How many of the topic's patents are in it."),
            ),
        ),
        Annotation(
            label,
            (
                Property(
                    "share", "float", "Of a section, class or subclass: its share of classified patents."
                ),
                Property("popular", "boolean", "Its share is at least half the largest at its level."),
                Property(
                    "trend", "string", "growing, declining, steady, or blank (under 0.5% and unmoving)."
                ),
                Property("share_change", "float", "Its share in the later complete years less the earlier."),
                Property("share_years", "integers", "The years that have classified patents."),
                Property("shares", "floats", "Its share in each of those years."),
            ),
        ),
    )


PARTS: tuple[Part, ...] = (
    Node(
        "PeriodTopic",
        "A topic found among the patents of one period alone.",
        Property("id", "integer", "From 1, by period and then from the largest."),
        (
            Property("name", "string", "A short noun phrase. No two in a period are the same."),
            Property("label", "string", "Its most telling triple. Empty if its patents state no triple."),
            Property("terms", "strings", "Its top 20 terms, the most distinctive first."),
            Property("period", "integer", "From 1 for the earliest."),
            *_YEARS,
            Property("complete", "boolean", "Its period has a complete year. If not, it is never born."),
            Property("size", "integer", "How many patents it holds."),
            Property("share", "float", "Its share of the period's patents."),
            Property("events", "strings", "Of born, resumed, continuing, merged, split, paused and ended."),
            Property("change_of_means", "boolean", "An earlier topic CHANGES_MEANS_TO it."),
            Property("lineage", "integer", "The rank of its chain of topics. 1 holds the most patents."),
            Property("lineage_name", "string", "The name of that chain. No two are the same."),
        ),
        numbered=True,
    ),
    Node(
        "Stage",
        "A run of periods of one character. An atlas whose periods are alike has none.",
        Property("id", "integer", "From 1 for the earliest."),
        (
            Property("name", "string", "development, focus or transition."),
            *_YEARS,
            Property("topics", "float", "The mean number of topics in a period."),
            Property("link_density", "float", "The mean number of predecessors of a topic."),
            Property("new_topics", "float", "The share of its topics that are born."),
            Property("new_classes", "float", "The share of its main groups at twice their earlier share."),
            Property("reason", "string", "The figures that placed it, as a sentence."),
        ),
        numbered=True,
    ),
    Node(
        "Burst",
        "Complete years in which a term, topic, class or applicant held an unusual share of the patents.",
        Property("id", "integer", "1 is the strongest."),
        (
            Property("kind", "string", "term, topic, class or applicant."),
            Property("name", "string", "The term, the topic's or applicant's name, or the class's code."),
            *_YEARS,
            Property("ongoing", "boolean", "It lasts to the last complete year."),
            Property("strength", "float", "Kleinberg's weight: the log-likelihood that the burst gains."),
            Property("patents", "integer", "How many patents of those years it holds."),
            Property("share", "float", "Its share of the patents of those years."),
            Property("other_share", "float", "Its share in the other complete years."),
        ),
        numbered=True,
    ),
    Relationship("Patent", "IN_PERIOD_TOPIC", "PeriodTopic", "Every patent with text and a date has one."),
    Relationship(
        "PeriodTopic", "EVOLVES_TO", "PeriodTopic", "A topic of the next period that carries it on.", _LINK
    ),
    Relationship(
        "PeriodTopic",
        "RESUMES_AS",
        "PeriodTopic",
        "A like topic two to four periods later, where one of the two has no EVOLVES_TO on that side.",
        _LINK,
    ),
    Relationship(
        "PeriodTopic",
        "CHANGES_MEANS_TO",
        "PeriodTopic",
        "A possible change of means: an unlinked topic of the next period that serves the same function.",
        (
            Property("function", "string", "The action and object that mark both out."),
            Property("similarity", "float", "How alike the two are: too little for EVOLVES_TO."),
        ),
    ),
    Relationship(
        "PeriodTopic",
        "NEAREST_TOPIC",
        "Topic",
        "The overall topic that holds the most of its patents.",
        (Property("share", "float", "The share of its patents that are in that topic."),),
    ),
    Relationship("PeriodTopic", "IN_STAGE", "Stage", "Its period lies in the stage."),
    *(part for label in SCHEMES for part in _scheme(label)),
    *(
        Relationship(label, "HAS_BURST", "Burst", "Its share rose in those years.")
        for label in ("Term", "Topic", *SCHEMES, "Applicant")
    ),
)
