"""Refuses typed Cypher that does more than read this graph.

Neo4j's read mode stops writes, but not LOAD CSV, TERMINATE TRANSACTIONS or every procedure. So the query's
plan is inspected, which no spelling, comment or escape in its text can disguise.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import neo4j

from patent_atlas.errors import QueryError

PROCEDURES = frozenset(
    {
        "db.index.fulltext.queryNodes",
        "db.index.fulltext.queryRelationships",
        "db.labels",
        "db.propertyKeys",
        "db.relationshipTypes",
        "db.schema.nodeTypeProperties",
        "db.schema.relTypeProperties",
        "db.schema.visualization",
        "dbms.components",
    }
)
FUNCTION_NAMESPACES = frozenset(
    {
        "coll",
        "date",
        "datetime",
        "duration",
        "localdatetime",
        "localtime",
        "point",
        "string",
        "time",
        "vector",
    }
)
"""Cypher's own. A plugin's function may run further Cypher or fetch a URL."""

_OPERATORS = {
    "LoadCSV": "LOAD CSV",
    "Terminate": "TERMINATE",
    "Show": "SHOW",
    "Administration": "administration",
}
_STRING = re.compile(r"""(`[^`]*`)|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""", re.DOTALL)
_DOTTED_CALL = re.compile(r"(?<![\w.])\w+(?:\.\w+)+(?=\()")
_REMEDY = "Queries only read the graph, unless you run them with `patent-atlas query --write`."


def check_reads_only(explained: neo4j.ResultSummary) -> None:
    """Judge a query by the summary of its EXPLAIN."""
    for _, step in steps(explained.plan or {}):
        if refused := _refused(step["operatorType"], step["args"].get("Details", "")):
            raise QueryError(f"The query was refused, because it uses {refused}. {_REMEDY}")
    if explained.query_type != "r" or not explained.plan:
        raise QueryError(f"The query was refused, because it could change the database. {_REMEDY}")


def steps(plan: Mapping[str, Any], depth: int = 0) -> Iterator[tuple[int, Mapping[str, Any]]]:
    """Every operator of a plan, with its depth."""
    if plan:
        yield depth, plan
    for child in plan.get("children", []):
        yield from steps(child, depth + 1)


def _refused(operator: str, details: str) -> str | None:
    for prefix, words in _OPERATORS.items():
        if operator.startswith(prefix):
            return words
    code = _STRING.sub(r"\1", details).replace("`", "")
    if operator.startswith("ProcedureCall"):
        name, _, code = code.partition("(")
        if name not in PROCEDURES:
            return f"the procedure {name}"
    foreign = (
        name for name in _DOTTED_CALL.findall(code) if name.split(".")[0].lower() not in FUNCTION_NAMESPACES
    )
    return next((f"the function {name}" for name in foreign), None)
