"""Reads an exported table from the graph as it is now, with whatever analysts changed or added."""

from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import polars as pl

from patent_atlas.app.exports.declaration import Table
from patent_atlas.app.exports.star import TABLES
from patent_atlas.errors import InputError
from patent_atlas.graph.database import Database
from patent_atlas.graph.schema import NODES, RELATIONSHIPS, properties_of
from patent_atlas.graph.schema.internal import MARK
from patent_atlas.graph.tables import DTYPES

BATCH = 2_000
TABLES_AT_ONCE = 3
_CONVERSIONS = {"integer": "toIntegerOrNull", "float": "toFloatOrNull", "boolean": "toBooleanOrNull"}
_DECLARED = {
    "declared": {label: [*(found.name for found in properties_of(label)), MARK] for label in NODES},
    "types": sorted({"IN_SOURCE", "RETIRED", *(part.type for part in RELATIONSHIPS.values())}),
}


def read_star_table(database: Database, name: str) -> pl.DataFrame:
    """A table with its declared columns and types, sorted, and with one row for each key."""
    if not (table := TABLES.get(name)):
        raise InputError(f"There is no table named {name!r}. The tables: {', '.join(TABLES)}.")
    schema = {
        column.name: DTYPES["string" if column.type == "date" else column.type] for column in table.columns
    }
    with database.session(default_access_mode="READ", fetch_size=4) as session:
        batches = session.run(_statement(table), _DECLARED)
        pieces = [pl.DataFrame(rows, schema=schema, orient="row") for (rows,) in batches]
    frame = pl.concat([pl.DataFrame(schema=schema), *pieces]).with_columns(
        pl.col(column.name).str.head(10).str.to_date("%F", strict=False)
        for column in table.columns
        if column.type == "date"
    )
    frame = frame.sort(frame.columns)
    if key := [column.name for column in table.key]:
        frame = frame.drop_nulls(key).unique(key, keep="first", maintain_order=True)
    if table.shared_within:
        frame = frame.with_columns(fraction=1 / pl.len().over(table.shared_within))
    return frame


def read_star_tables(database: Database, names: Collection[str]) -> Iterator[tuple[str, pl.DataFrame]]:
    """In order, but a few at once: the server answers one while another is unpacked or written."""
    threads = ThreadPoolExecutor(TABLES_AT_ONCE)
    try:
        yield from zip(names, threads.map(partial(read_star_table, database), names), strict=True)
    finally:
        threads.shutdown(cancel_futures=True)


def _statement(table: Table) -> str:
    """Rows travel in batches, which the driver unpacks far faster than records. A value of a wrong type is null."""
    values = ", ".join(f"{_CONVERSIONS.get(c.type, 'toStringOrNull')}({c.cypher})" for c in table.columns)
    return f"""{table.source}
        WITH collect(a) AS every
        UNWIND [at IN range(0, size(every) - 1, {BATCH}) | every[at..at + {BATCH}]] AS batch
        CALL (batch) {{ UNWIND batch AS a {table.expansion} RETURN collect([{values}]) AS rows }}
        RETURN rows"""
