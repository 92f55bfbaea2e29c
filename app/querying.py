"""Answers a typed or a named query, as a stream of rows or as a data frame."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from patent_atlas.app.lookup import patent_of, topic_members
from patent_atlas.errors import InputError
from patent_atlas.graph.cookbook.arguments import arguments
from patent_atlas.graph.cookbook.recipes import recipe, split_head
from patent_atlas.graph.database import Database
from patent_atlas.graph.limits import MOST_ROWS, SECONDS
from patent_atlas.graph.queries import Answer, read_query, write_query
from patent_atlas.graph.runs import read_runs
from patent_atlas.graph.values import GraphNode, GraphPath, GraphRelationship, as_text

if TYPE_CHECKING:
    import polars as pl

    from patent_atlas.app.atlas import Atlas


@contextmanager
def answering(
    atlas: Atlas,
    cypher: str | None,
    name: str | None,
    params: Mapping[str, Any],
    *,
    write: bool = False,
    timeout: float = SECONDS,
    max_rows: int = MOST_ROWS,
) -> Iterator[Answer]:
    if (cypher is None) == (name is None):
        raise InputError("Give either a Cypher query or the name of one in the cookbook.")
    if write and cypher is not None:
        atlas.folder.settings()
        with atlas.folder.locked("query --write"):
            database = atlas.workspace.database(writing=True)
            written = write_query(database, *_typed(database, cypher, params))
        yield written
        return
    with atlas.reading() as database:
        query = (
            _typed(database, cypher, params)
            if cypher is not None
            else _named(atlas, database, str(name), params)
        )
        with read_query(database, *query, seconds=timeout, most_rows=max_rows) as answer:
            yield answer


def as_frame(answer: Answer) -> pl.DataFrame:
    """A node or relationship becomes a struct of its properties. A column of mixed types becomes text."""
    import polars as pl

    columns = list(zip(*answer.rows, strict=True)) or [()] * len(answer.columns)
    return pl.DataFrame(
        [_series(name, list(values)) for name, values in zip(answer.columns, columns, strict=True)]
    )


def staleness(database: Database, job: str) -> str | None:
    """Why a job's results are missing or old, if they are."""
    run = read_runs(database).get(job)
    if not run or run.out_of_date:
        return f"The {job} job has not run on these patents. `patent-atlas analyze` runs it."
    return f"The {job} job was skipped. {' '.join(run.notes)}" if run.state == "skipped" else None


def _typed(database: Database, script: str, params: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """A script may open with Neo4j Browser's `:param {...};`, as the cookbook's files do."""
    _, defaults, cypher = split_head(script)
    if not defaults:
        return script, dict(params)
    with read_query(database, f"RETURN {defaults}", {}) as answer:
        return cypher, {**next(answer.rows)[0], **params}


def _named(
    atlas: Atlas, database: Database, name: str, params: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    found, given = recipe(name), dict(params)
    if found.job and (reason := staleness(database, found.job)):
        atlas.workspace.progress(reason, 0, None)
    named = {key for key in found.parameters if given.get(key) is not None}
    if "number" in named:
        given["number"] = patent_of(database, str(given["number"]))
    if "topic" in named:
        given["topic"] = topic_members(database, given["topic"])[0]
    return found.cypher, arguments(found, given)


def _series(name: str, values: list[Any]) -> pl.Series:
    import polars as pl

    kinds = set(map(type, values)) - {type(None)}
    if len(kinds) <= 1 or kinds == {int, float}:
        nested = kinds & {list, dict, GraphNode, GraphRelationship, GraphPath}
        try:
            if nested:
                return pl.from_dicts([{name: _unwrapped(v)} for v in values], infer_schema_length=None)[name]
            return pl.Series(name, values, pl.Float64 if float in kinds else None)
        except (TypeError, ValueError, pl.exceptions.PolarsError):
            pass
    return pl.Series(name, [None if value is None else as_text(value) for value in values], pl.String)


def _unwrapped(value: Any) -> Any:
    if isinstance(value, GraphNode | GraphRelationship):
        return value.properties
    if isinstance(value, dict):
        return {name: _unwrapped(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_unwrapped(item) for item in value]
    return str(value) if isinstance(value, GraphPath) else value
