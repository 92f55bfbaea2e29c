"""Runs Cypher that an analyst typed or picked, within limits, and streams its rows as plain values."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import neo4j
from neo4j.exceptions import ClientError, Neo4jError, TransientError
from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point
from neo4j.time import Date, DateTime, Duration, Time

from patent_atlas.errors import QueryError
from patent_atlas.graph.database import Database
from patent_atlas.graph.guard import check_reads_only, steps
from patent_atlas.graph.limits import MOST_CHARACTERS, MOST_ROWS, SECONDS
from patent_atlas.graph.schema.internal import MARK
from patent_atlas.graph.values import GraphNode, GraphPath, GraphRelationship

FETCH_SIZE = 2_000

_PLAN_REQUEST = re.compile(r"\s*(EXPLAIN|PROFILE)\s", re.IGNORECASE)
_POSITION = re.compile(r"\(line (\d+), column (\d+) \(offset: \d+\)\)")
_SCALARS = {str, int, float, bool, type(None)}


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    rows: Iterator[list[Any]]
    """Nodes, relationships and paths are those of graph/values.py, and dates are Python's."""
    changes: dict[str, int] = field(default_factory=dict)
    """What a write did, such as `properties set`."""


@contextmanager
def read_query(
    database: Database,
    cypher: str,
    parameters: Mapping[str, Any],
    *,
    seconds: float = SECONDS,
    most_rows: int = MOST_ROWS,
) -> Iterator[Answer]:
    """Rows arrive as they are taken, and the query stops when the block ends. EXPLAIN and PROFILE give the plan."""
    if not 0 < seconds < 1e9 or most_rows < 1:
        raise QueryError(
            f"The limits are {seconds:g} seconds and {most_rows} rows, and both must be above 0."
        )
    _check_size(cypher)
    wants_plan = _PLAN_REQUEST.match(cypher)
    with (
        database.session(default_access_mode=neo4j.READ_ACCESS, fetch_size=FETCH_SIZE) as session,
        _explaining_errors(seconds),
        session.begin_transaction(timeout=seconds) as transaction,
    ):
        bare = cypher[wants_plan.end(1) :] if wants_plan else cypher
        with _explaining_errors(seconds, added_lines=1):
            check_reads_only(_run(transaction, f"EXPLAIN\n{bare}", parameters).consume())
        result = _run(transaction, cypher, parameters)
        yield _plan(result) if wants_plan else Answer(list(result.keys()), _rows(result, most_rows))


def write_query(database: Database, cypher: str, parameters: Mapping[str, Any]) -> Answer:
    """Run any statement to its end, with no guard and no limit."""
    _check_size(cypher)
    with database.session(fetch_size=-1) as session, _explaining_errors(None):
        result = _run(session, cypher, parameters)
        columns, rows = list(result.keys()), _plain(result.values())
        counts = vars(result.consume().counters).items()
    changes = {name.replace("_", " "): count for name, count in counts if count and type(count) is int}
    return Answer(columns, iter(rows), changes)


def _check_size(cypher: str) -> None:
    if not cypher.strip():
        raise QueryError("The query is empty. Try: MATCH (p:Patent) RETURN count(p)")
    if len(cypher) > MOST_CHARACTERS:
        raise QueryError(
            f"The query has {len(cypher):,} characters, and the limit is {MOST_CHARACTERS:,}. "
            "Pass long lists as parameters."
        )


def _run(
    runner: neo4j.Session | neo4j.Transaction, cypher: str, parameters: Mapping[str, Any]
) -> neo4j.Result:
    try:
        return runner.run(cypher, dict(parameters))
    except (TypeError, ValueError, OverflowError) as error:
        raise QueryError(
            f"The query can't be sent to Neo4j: {error}. Parameters may be text, numbers, dates, lists and maps."
        ) from None


@contextmanager
def _explaining_errors(seconds: float | None, added_lines: int = 0) -> Iterator[None]:
    try:
        yield
    except Neo4jError as error:
        code, message = error.code or "", error.message or ""
        if seconds and ("TimedOut" in code or code.endswith("Terminated")):
            message = (
                f"The query was stopped at its limit of {seconds:g} seconds. "
                "Narrow it, or raise the limit with `patent-atlas query --timeout`."
            )
        elif isinstance(error, TransientError) and "Memory" in code:
            message = "The query needs more memory than Neo4j has. Narrow it, or collect and sort fewer rows."
        elif code.endswith("ParameterMissing"):
            message += ". Give each a value, as with --param NAME=VALUE."
        elif not isinstance(error, ClientError) and ".Statement." not in code:
            raise
        message = _POSITION.sub(lambda at: f"(line {int(at[1]) - added_lines}, column {at[2]})", message)
        raise QueryError(message) from None


def _rows(result: neo4j.Result, most: int) -> Iterator[list[Any]]:
    for taken, record in enumerate(result):
        if taken == most:
            raise QueryError(
                f"The query returns more than {most:,} rows, which is the limit. "
                "Add a LIMIT, or raise the limit with `patent-atlas query --max-rows`."
            )
        yield [_plain(value) for value in record]


def _plan(result: neo4j.Result) -> Answer:
    for _ in result:
        pass
    summary = result.consume()
    rows = (
        [
            depth,
            step["operatorType"].partition("@")[0],
            round(step["args"].get("EstimatedRows", 0)),
            step.get("rows"),
            step.get("dbHits"),
            step["args"].get("Details"),
        ]
        for depth, step in steps(summary.profile or summary.plan or {})
    )
    return Answer(["depth", "operator", "estimated_rows", "rows", "db_hits", "details"], rows)


def _plain(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {name: _plain(value[name]) for name in sorted(value) if name != MARK}
    if isinstance(value, Node):
        return GraphNode(value.element_id, sorted(value.labels), _plain(dict(value)))
    if isinstance(value, Relationship):
        start, end = (node.element_id if node is not None else "" for node in value.nodes)
        return GraphRelationship(value.element_id, value.type, start, end, _plain(dict(value)))
    if isinstance(value, Path):
        return GraphPath(_plain(list(value.nodes)), _plain(list(value.relationships)))
    if isinstance(value, Date | DateTime | Time):
        return value.to_native()
    if isinstance(value, Point):
        return dict(zip("xyz", value, strict=False), srid=value.srid)
    return value.iso_format() if isinstance(value, Duration) else value
