"""How an exported table is declared: as a Cypher pattern and typed columns, taken from the graph's schema."""

from dataclasses import dataclass, replace

from patent_atlas.graph.schema import NODES, RELATIONSHIPS, Property, properties_of
from patent_atlas.graph.schema.declaration import Type
from patent_atlas.graph.schema.patents import SCHEMES

CLASS = "CPC"
"""Stands for both schemes, which share the table `classes`."""

DIMENSIONS = {
    "Patent": "patents",
    "Publication": "publications",
    "Year": "years",
    "Applicant": "applicants",
    "Inventor": "inventors",
    CLASS: "classes",
    "Topic": "topics",
    "Term": "terms",
    "TermCluster": "term_clusters",
    "PeriodTopic": "period_topics",
    "Stage": "stages",
    "Burst": "bursts",
    "Opportunity": "opportunities",
    "Gap": "gaps",
}
_LISTS = ("strings", "integers", "floats")


@dataclass(frozen=True)
class Column:
    name: str
    type: Type
    meaning: str
    cypher: str
    references: str | None = None
    """The table whose key it holds."""


@dataclass(frozen=True)
class Table:
    name: str
    meaning: str
    source: str
    """Cypher that gives a row for each `a`."""
    expansion: str
    """Cypher that leads from one `a` to the table's rows."""
    key: tuple[Column, ...]
    others: tuple[Column, ...] = ()
    shared_within: tuple[str, ...] = ()
    """In a bridge, the rows that agree on these columns share one patent."""

    @property
    def columns(self) -> tuple[Column, ...]:
        return (*self.key, *self.others, *(WEIGHTS if self.shared_within else ()))


WEIGHTS = (
    Column("whole", "integer", "1. Its sum counts a patent once for each of its rows.", "1"),
    Column("fraction", "float", "The patent's equal share. Its sum counts each patent once in all.", "null"),
)


def scheme_of(variable: str) -> str:
    return f"CASE WHEN {variable}:CPC THEN 'CPC' ELSE 'IPC' END"


def dimension(label: str, *extra: Column, without: tuple[str, ...] = ()) -> Table:
    """A row for each node, with its properties that are no lists. An extra column replaces one of its name."""
    key = replace(_key("class" if label == CLASS else NODES[label].key.name, label, "a"), references=None)
    own = {column.name: column for column in (*_scalars(properties_of(label), "a"), *extra)}
    others = tuple(column for name, column in own.items() if name not in (key.name, *without))
    key = replace(key, meaning=NODES[label].key.meaning if label != CLASS else key.meaning)
    return Table(DIMENSIONS[label], NODES[label].meaning, f"MATCH (a:{_labels(label)})", "", (key,), others)


def to_one(name: str, relationship: str, meaning: str, *, backwards: bool = False) -> Column:
    """A foreign key in a dimension, for a relationship that a node has at most one of."""
    part = RELATIONSHIPS[relationship]
    label, arrow = (part.start, f"<-[:{part.type}]-") if backwards else (part.end, f"-[:{part.type}]->")
    key = _key(name, label, "b")
    return replace(key, meaning=meaning, cypher=f"[(a){arrow}(b:{_labels(label)}) | {key.cypher}][0]")


def links(name: str, relationship: str, start: str, end: str, meaning: str | None = None) -> Table:
    """A row for each relationship, with the keys of its nodes in the columns `start` and `end`."""
    part = RELATIONSHIPS[relationship]
    return Table(
        name,
        meaning or part.meaning,
        f"MATCH (:{_labels(part.start)})-[a:{part.type}]->(:{_labels(part.end)})",
        "WITH a AS r, startNode(a) AS a, endNode(a) AS b",
        (_key(start, part.start, "a"), _key(end, part.end, "b")),
        _scalars(part.properties, "r"),
    )


def bridge(name: str, relationship: str, end: str, meaning: str) -> Table:
    """Links from patents, with whole and fractional weights. Each class scheme shares out its own whole."""
    table = links(name, relationship, "number", end, meaning)
    if RELATIONSHIPS[relationship].end != CLASS:
        return replace(table, shared_within=("number",))
    scheme = Column("scheme", "string", "CPC or IPC. Filter on one before you add weights.", scheme_of("b"))
    return replace(table, others=(scheme, *table.others), shared_within=("number", "scheme"))


def items(name: str, label: str, owner: str, meaning: str, *lists: Column) -> Table:
    """A row for each item of a node's list, or of parallel lists. Each column's `cypher` names its property."""
    first, *rest = (replace(column, cypher=f"([] + a.{column.cypher})[at]") for column in lists)
    position = Column("position", "integer", "Its place in the list, from 1.", "at + 1")
    return Table(
        name,
        meaning,
        f"MATCH (a:{label})",
        f"UNWIND range(0, size([] + a.{lists[0].cypher}) - 1) AS at",
        (_key(owner, label, "a"), first),
        (*rest, position),
        shared_within=(owner,) if label == "Patent" else (),
    )


def _key(name: str, label: str, variable: str) -> Column:
    if label == CLASS:
        cypher = f"{scheme_of(variable)} + ':' + {variable}.code"
        return Column(name, "string", "A scheme and a code: CPC:G06F.", cypher, DIMENSIONS[label])
    key = NODES[label].key
    meaning = f"The {key.name} of a row in {DIMENSIONS[label]}." if label in DIMENSIONS else key.meaning
    return Column(name, key.type, meaning, f"{variable}.`{key.name}`", DIMENSIONS.get(label))


def _labels(label: str) -> str:
    return "|".join(SCHEMES) if label == CLASS else label


def _scalars(properties: tuple[Property, ...], variable: str) -> tuple[Column, ...]:
    return tuple(
        Column(found.name, found.type, found.meaning, f"{variable}.`{found.name}`")
        for found in properties
        if found.type not in _LISTS
    )
