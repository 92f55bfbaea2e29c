"""The declared parts of the graph as tables."""

import polars as pl

from patent_atlas.graph.database import Database
from patent_atlas.graph.schema import NODES, Annotation, Part, Property, Relationship
from patent_atlas.graph.schema.declaration import Type
from patent_atlas.graph.schema.internal import MARK

DTYPES: dict[Type, pl.DataType] = {
    "string": pl.String(),
    "integer": pl.Int64(),
    "float": pl.Float64(),
    "boolean": pl.Boolean(),
    "date": pl.Date(),
    "bytes": pl.Binary(),
    "strings": pl.List(pl.String),
    "integers": pl.List(pl.Int64),
    "floats": pl.List(pl.Float64),
}


def key_columns(part: Part) -> dict[str, Property]:
    if isinstance(part, Relationship):
        return {"start": NODES[part.start].key, "end": NODES[part.end].key}
    key = NODES[part.label].key
    return {key.name: key}


def table_schema(part: Part) -> dict[str, pl.DataType]:
    columns = key_columns(part) | {found.name: found for found in part.properties}
    return {name: DTYPES[found.type] for name, found in columns.items()}


def conform(part: Part, table: pl.DataFrame) -> pl.DataFrame:
    """A job's table exactly as it would be read back: declared columns and types, sorted by key."""
    keys = list(key_columns(part))
    table = table.select(pl.col(name).cast(dtype) for name, dtype in table_schema(part).items()).sort(keys)
    if table.select(keys).drop_nulls().n_unique() != len(table):
        raise ValueError(f"The table {part.name} has an empty or repeated key.")
    return table


def empty_table(part: Part) -> pl.DataFrame:
    return pl.DataFrame(schema=table_schema(part))


def read_table(database: Database, part: Part) -> pl.DataFrame:
    """The rows that we wrote for a part, as the graph has them now."""
    if isinstance(part, Relationship):
        match = f"MATCH (a:{part.start})-[x:{part.type}]->(b:{part.end}) WHERE x.{MARK} IS NOT NULL"
        keys = [f"a.`{NODES[part.start].key.name}`", f"b.`{NODES[part.end].key.name}`"]
    else:
        match = f"MATCH (x:{part.label}) WHERE x.{MARK} IS NOT NULL"
        keys = [f"x.`{NODES[part.label].key.name}`"]
    if isinstance(part, Annotation):
        match += " AND (" + " OR ".join(f"x.`{found.name}` IS NOT NULL" for found in part.properties) + ")"
    # Dates travel as text, and rows in one list: the driver builds both its dates and its records slowly.
    values = [f"toString(x.`{p.name}`)" if p.type == "date" else f"x.`{p.name}`" for p in part.properties]
    [[rows]] = database.read(f"{match} RETURN collect([{', '.join(keys + values)}])")
    schema = {name: pl.String() if dtype == pl.Date else dtype for name, dtype in table_schema(part).items()}
    table = pl.DataFrame(rows, schema=schema, orient="row", strict=False)
    dates = [pl.col(p.name).str.to_date("%F", strict=False) for p in part.properties if p.type == "date"]
    return table.with_columns(dates).sort(list(key_columns(part)))
