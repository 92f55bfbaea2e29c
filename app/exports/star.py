"""The star schema: every exported table. They are the same for every atlas, whichever jobs have run."""

from dataclasses import replace

from patent_atlas.app.exports.declaration import (
    CLASS,
    Column,
    Table,
    bridge,
    dimension,
    items,
    links,
    scheme_of,
    to_one,
)
from patent_atlas.graph.schema import NODES
from patent_atlas.graph.schema.internal import MARK

_NUMBER = Column("number", "string", "The patent's number.", "a.number", "patents")
_EVENTS = ("born", "continuing", "split", "merged", "paused", "resumed", "ended")


def _count(meaning: str, pattern: str, name: str = "patents") -> Column:
    return Column(name, "integer", meaning, f"COUNT {{ {pattern} }}")


def _text(name: str, meaning: str, cypher: str) -> Column:
    return Column(name, "string", meaning, cypher)


def _above(name: str, length: int) -> Column:
    cypher = f"CASE WHEN size(a.code) >= {length} THEN left(a.code, {length}) END"
    return _text(f"{name}_code", f"The code of its {name}, for drilling down.", cypher)


_DIMENSIONS = (
    dimension(
        "Patent",
        Column("year", "integer", "The year of its date.", "a.year", "years"),
        to_one("topic", "Patent-IN_TOPIC-Topic", "The id of its main topic."),
        Column(
            "topic_weight",
            "float",
            "How typical of that topic it is.",
            "[(a)-[r:IN_TOPIC]->() | r.weight][0]",
        ),
        to_one("period_topic", "Patent-IN_PERIOD_TOPIC-PeriodTopic", "The id of its topic on the roadmap."),
        without=("claims",),
    ),
    dimension(
        "Publication",
        to_one("patent", "Patent-PUBLISHED_AS-Publication", "Its patent's number.", backwards=True),
    ),
    # An analyst may have moved a patent to a year that has no node.
    replace(
        dimension("Year"),
        source="""CALL () {
            MATCH (y:Year) RETURN y {.*} AS a
            UNION MATCH (p:Patent) WITH DISTINCT toIntegerOrNull(p.year) AS year
            WHERE NOT EXISTS { (:Year {year: year}) } RETURN {year: year, complete: false} AS a }""",
    ),
    dimension("Applicant", _count("How many patents it filed.", "(a)<-[:FILED_BY]-()")),
    dimension("Inventor", _count("How many patents name the inventor.", "(a)<-[:INVENTED_BY]-()")),
    dimension(
        CLASS,
        _text("scheme", "CPC or IPC.", scheme_of("a")),
        to_one("parent", "CPC-PARENT-CPC", "The level above."),
        _above("section", 1),
        _above("class", 3),
        _above("subclass", 4),
        _text(
            "group_code",
            "The code of its main group, for drilling down.",
            "CASE WHEN a.code CONTAINS '/' THEN split(a.code, '/')[0] + '/00' END",
        ),
    ),
    dimension("Topic", _count("How many patents it holds.", "(a)<-[:IN_TOPIC]-(:Patent)", "size")),
    dimension("Term", to_one("cluster", "Term-IN_CLUSTER-TermCluster", "The id of its co-word cluster.")),
    dimension("TermCluster"),
    dimension(
        "PeriodTopic",
        *(
            Column(event, "boolean", f"Its events include `{event}`.", f"'{event}' IN a.events")
            for event in _EVENTS
        ),
        to_one("stage", "PeriodTopic-IN_STAGE-Stage", "The id of its stage."),
        to_one(
            "topic", "PeriodTopic-NEAREST_TOPIC-Topic", "The overall topic that holds most of its patents."
        ),
    ),
    dimension("Stage"),
    dimension("Burst"),
    dimension(
        "Opportunity", to_one("topic", "Opportunity-NEAREST_TOPIC-Topic", "The nearest established topic.")
    ),
    dimension("Gap"),
)

_BRIDGES = (
    bridge("patent_applicants", "Patent-FILED_BY-Applicant", "applicant", "Who filed each patent."),
    bridge("patent_owners", "Patent-OWNED_BY-Applicant", "owner", "Who owns each patent now."),
    bridge("patent_inventors", "Patent-INVENTED_BY-Inventor", "inventor", "Who invented each patent."),
    bridge("patent_classes", "Patent-CLASSIFIED_AS-CPC", "class", "Each patent's full codes."),
    bridge("patent_subclasses", "Patent-IN_SUBCLASS-CPC", "class", "Each patent's subclasses, once each."),
    bridge("patent_sections", "Patent-IN_SECTION-CPC", "class", "Each patent's sections, once each."),
    bridge("patent_terms", "Patent-MENTIONS-Term", "term", "The technical terms that each patent uses."),
    items(
        "patent_markets",
        "Patent",
        "number",
        "Where each patent was filed.",
        _text("office", "Two letters.", "markets"),
    ),
    items(
        "patent_tags", "Patent", "number", "Your own columns.", _text("tag", "As `header: value`.", "tags")
    ),
    items(
        "patent_sources",
        "Patent",
        "number",
        "The files that hold each patent.",
        _text("source", "A file's name.", "sources"),
    ),
)

_TRIPLES = Table(
    "triples",
    "What each patent states: a row for each triple and sentence.",
    "MATCH (a:Patent)",
    "MATCH (a)-[r:STATES]->(b:SAO) UNWIND range(0, size([] + coalesce(r.sentences, [''])) - 1) AS at",
    (),
    (
        _NUMBER,
        *(
            Column(found.name, found.type, found.meaning, f"b.{found.name}")
            for found in NODES["SAO"].properties
        ),
        _text("field", "title, abstract or claims.", "([] + r.fields)[at]"),
        _text("sentence", "The sentence that states it.", "([] + r.sentences)[at]"),
    ),
)

_DETAILS = (
    _TRIPLES,
    Table(
        "claims",
        "Each patent's claims, kept apart for their length.",
        "MATCH (a:Patent) WHERE a.claims <> ''",
        "",
        (_NUMBER,),
        (_text("claims", "The representative's claims.", "a.claims"),),
    ),
    links(
        "similar",
        "Patent-SIMILAR_TO-Patent",
        "number",
        "similar",
        "The ten nearest to each patent, no two with the same abstract.",
    ),
    links("citations", "Patent-CITES-Patent", "number", "cited", "Citations within the atlas."),
    links("outside_citations", "Patent-CITES-Reference", "number", "cited", "Citations of other documents."),
    links(
        "co_filings",
        "Applicant-FILED_WITH-Applicant",
        "applicant",
        "partner",
        "Joint filers, each pair once.",
    ),
    items(
        "applicant_spellings",
        "Applicant",
        "applicant",
        "The names that were merged.",
        _text("spelling", "As in a file.", "raw_names"),
    ),
    links(
        "class_links", "CPC-CO_CLASSIFIED-CPC", "class", "other", "Main groups used together, each pair once."
    ),
    links("topic_terms", "Topic-HAS_TERM-Term", "topic", "term"),
    links("topic_labels", "Topic-HAS_LABEL-Label", "topic", "label", "Each topic's candidate labels."),
    links("topic_classes", "Topic-HAS_CLASS-CPC", "topic", "class"),
    items(
        "topic_sentences",
        "Topic",
        "topic",
        "Each topic's representative sentences.",
        _text("sentence", "The sentence.", "summary"),
        _text("number", "Its patent's number when the topics were found.", "summary_patents"),
    ),
    links("term_links", "Term-CO_OCCURS-Term", "term", "other", "The co-word network, each pair once."),
    links("cluster_links", "TermCluster-LINKS_TO-TermCluster", "cluster", "other"),
    links("evolution", "PeriodTopic-EVOLVES_TO-PeriodTopic", "earlier", "later"),
    links("resumptions", "PeriodTopic-RESUMES_AS-PeriodTopic", "earlier", "later"),
    links("changes_of_means", "PeriodTopic-CHANGES_MEANS_TO-PeriodTopic", "earlier", "later"),
    items(
        "period_topic_terms",
        "PeriodTopic",
        "period_topic",
        "Each period topic's top terms.",
        _text("term", "The term.", "terms"),
    ),
    links(
        "opportunity_terms", "Opportunity-HAS_TERM-Term", "opportunity", "term", "Each opportunity's terms."
    ),
    items(
        "opportunity_functions",
        "Opportunity",
        "opportunity",
        "What each one does.",
        _text("function", "A clause.", "functions"),
    ),
    items(
        "opportunity_scores",
        "Opportunity",
        "opportunity",
        "The figures that make up each score.",
        _text("part", "The figure's name.", "parts"),
        Column("score", "float", "The figure.", "part_scores"),
    ),
    links("opportunity_evidence", "Opportunity-EVIDENCED_BY-Patent", "opportunity", "number"),
    links("opportunity_applicants", "Applicant-ACTIVE_IN-Opportunity", "applicant", "opportunity"),
    links("gap_evidence", "Gap-EVIDENCED_BY-Patent", "gap", "number"),
)

_ADDITIONS = Table(
    "additions",
    "Your own labels, properties and relationships on the atlas's nodes.",
    """CALL () {
        MATCH (n)
        WITH n, [label IN labels(n) WHERE $declared[label] IS NOT NULL][0] AS label WHERE label IS NOT NULL
        UNWIND [name IN labels(n) WHERE name <> label | ['label', name, '']]
            + [name IN keys(n) WHERE NOT name IN $declared[label] | ['property', name, n[name]]] AS found
        RETURN n, label, found
        UNION ALL
        CALL db.relationshipTypes() YIELD relationshipType WHERE NOT relationshipType IN $types
        WITH collect(relationshipType) AS own WHERE own <> []
        MATCH (n)-[r]-(m) WHERE type(r) IN own
        UNWIND [label IN labels(n) WHERE $declared[label] IS NOT NULL] AS label
        WITH n, label, r, coalesce(m.number, m.name, m.code, m.text, m.id, labels(m)[0], '') AS other
        RETURN n, label, ['relationship', type(r), other] AS found
    }
    UNWIND found[2] AS value
    WITH [label, n[$declared[label][0]], found[0], found[1], value] AS a""",
    "",
    (),
    (
        _text("node", "The node's label: Patent, Applicant, Topic.", "a[0]"),
        _text("key", "The node's number, name, code or id.", "a[1]"),
        _text("kind", "label, property or relationship.", "a[2]"),
        _text("name", "The name of the label or property, or the relationship's type.", "a[3]"),
        _text(
            "value",
            "The property's value (a row for each item of a list), or the node at the other end.",
            "a[4]",
        ),
    ),
)

_RUNS = Table(
    "runs",
    "What produced each job's tables. A job that has never run has no row.",
    f"MATCH (a:Run) WHERE a.{MARK} IS NOT NULL",
    "",
    (_text("job", "load, or an analytics job.", "a.job"),),
    (
        _text("state", "finished or skipped.", "a.state"),
        Column("out_of_date", "boolean", "The patents have changed since it ran.", "a.out_of_date"),
        _text("parameters", "Its options and seed, as JSON.", "a.parameters"),
        _text("version", "The version of Patent Atlas.", "a.version"),
    ),
)

TABLES = {table.name: table for table in (*_DIMENSIONS, *_BRIDGES, *_DETAILS, _ADDITIONS, _RUNS)}
