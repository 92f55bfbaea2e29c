"""Makes the graph equal to a job's tables by writing only the difference.

Everything we write carries the hash of its row, so the difference is found without reading the properties,
and an interrupted write is completed by doing it again. Labels and types go in as parameters, so that tables
share statements: a new server spends longer planning one than running it.
"""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import polars as pl

from patent_atlas.errors import ServerError
from patent_atlas.graph import retire
from patent_atlas.graph.database import BATCH, Database
from patent_atlas.graph.schema import NODES, Annotation, Node, Part, Relationship
from patent_atlas.graph.schema.internal import MARK
from patent_atlas.graph.tables import DTYPES

ID = "_id"
RENAMABLE = ("name", "named_by_user")
BATCH_BYTES = 8_000_000

# `{properties}` stands for a map of a row's properties. Written out, it costs a third less than a parameter.
CREATE_NODES = "CREATE (n:$($label) {properties}) RETURN collect(elementId(n))"
UPDATE_NODES = "MATCH (n) WHERE elementId(n) = row[0] SET n += {properties}"
CREATE_RELATIONSHIPS = (
    "MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1] "
    "CREATE (a)-[:$($type) {properties}]->(b)"
)
UPDATE_RELATIONSHIPS = "MATCH ()-[r]->() WHERE elementId(r) = row[0] SET r += {properties}"


class Writer:
    """Writes tables for the one command that holds the atlas's lock."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._stored: dict[str, pl.DataFrame] = {}
        self._marks_ahead: dict[str, list[int]] = {}
        self._in_use: set[str] = set()

    def look_ahead(self, parts: Sequence[Part]) -> None:
        """Read now what `replace` will compare with. Not for numbered nodes, which lose their links on the way."""
        self._in_use = self.database.names_in_use()
        for part in parts:
            if isinstance(part, Node):
                self._nodes(part.label)
            elif isinstance(part, Relationship):
                self._marks_ahead[part.name] = self._marks(part)

    def replace(self, parts: Sequence[Part], tables: Mapping[str, pl.DataFrame]) -> None:
        """Replace a job's results. The tables must conform to their parts."""
        self._in_use = self.database.names_in_use()
        for part in parts:
            if isinstance(part, Node):
                self._replace_nodes(part, _marked(tables[part.name], ranked=part.numbered))
        for part in parts:
            if isinstance(part, Relationship):
                self._replace_relationships(part, _marked(tables[part.name]))
            elif isinstance(part, Annotation):
                self._replace_properties(part, tables[part.name])

    def _nodes(self, label: str) -> pl.DataFrame:
        """The key, mark and element id of each node with a label. An analyst's own node has no mark."""
        if label not in self._stored:
            key = NODES[label].key
            cypher = f"MATCH (n:{label}) RETURN collect([n.`{key.name}`, n.{MARK}, elementId(n)])"
            rows = self.database.read(cypher)[0][0] if label in self._in_use else []
            self._stored[label] = _node_table(NODES[label], rows)
        return self._stored[label]

    def _replace_nodes(self, node: Node, table: pl.DataFrame) -> None:
        key = node.key.name
        same = [key, MARK] if node.numbered else [key]
        stored = self._nodes(node.label)
        _refuse_taken_keys(node, stored.filter(pl.col(MARK).is_null()).join(table, on=key, how="semi"))
        stored = stored.drop_nulls(MARK)

        gone = stored.join(table, on=same, how="anti")[ID].to_list()
        retire.drop_nodes(self.database, node.label, gone)
        stored = stored.join(table, on=same, how="semi")
        stored = pl.concat([stored, self._revive(node, table.join(stored, on=same, how="anti"), same)])

        changed = table if node.numbered else table.join(stored, on=[key, MARK], how="anti")
        changed = changed.join(stored.select(key, ID), on=key)
        self._send(UPDATE_NODES, changed, ids=[ID])
        new = table.join(stored, on=key, how="anti", maintain_order="left")
        created = [found for [ids] in self._send(CREATE_NODES, new, label=node.label) for found in ids]
        new = new.select(key, MARK).with_columns(pl.Series(ID, created, pl.String))
        self._stored[node.label] = pl.concat([stored, new])

    def _revive(self, node: Node, missing: pl.DataFrame, same: list[str]) -> pl.DataFrame:
        wanted = "Retired" in self._in_use and not missing.is_empty()
        rows = retire.retired_nodes(self.database, node.label, node.key.name) if wanted else []
        revived = _node_table(node, rows).join(missing, on=same, how="semi").unique(node.key.name)
        retire.revive(self.database, node.label, revived[ID].to_list())
        return revived

    def _marks(self, part: Relationship) -> list[int]:
        if part.name in self._marks_ahead:
            return self._marks_ahead.pop(part.name)
        present = part.type in self._in_use and all(len(self._nodes(end)) for end in (part.start, part.end))
        return self.database.read(f"{_match(part)} RETURN collect(r.{MARK})")[0][0] if present else []

    def _replace_relationships(self, part: Relationship, table: pl.DataFrame) -> None:
        stored = pl.DataFrame({MARK: self._marks(part)}, schema={MARK: pl.Int64})
        new = table.join(stored, on=MARK, how="anti", maintain_order="left")
        new = self._with_ids(self._with_ids(new, "start", part.start), "end", part.end)

        stale_marks = stored.join(table, on=MARK, how="anti")[MARK].to_list()
        if stale_marks:
            [[rows]] = self.database.read(
                f"{_match(part)} WHERE r.{MARK} IN $marks "
                "RETURN collect([elementId(a), elementId(b), elementId(r)])",
                marks=stale_marks,
            )
            ends = ["start", "end"]
            stale = pl.DataFrame(rows, schema=dict.fromkeys([*ends, ID], pl.String), orient="row")
            retire.drop_relationships(self.database, stale.join(new, on=ends, how="anti")[ID].to_list())
            self._send(UPDATE_RELATIONSHIPS, new.join(stale, on=ends).drop(ends), ids=[ID])
            new = new.join(stale, on=ends, how="anti", maintain_order="left")
        self._send(CREATE_RELATIONSHIPS, new, ids=["start", "end"], type=part.type)

    def _replace_properties(self, part: Annotation, table: pl.DataFrame) -> None:
        key = NODES[part.label].key.name
        names = [found.name for found in part.properties]
        self.database.write(
            f"MATCH (n:{part.label}) WHERE n.{MARK} IS NOT NULL AND any(name IN $names WHERE n[name] IS NOT NULL) "
            "SET n += $nothing",
            names=names,
            nothing=dict.fromkeys(names),
        )
        self._send(UPDATE_NODES, self._with_ids(table, key, part.label), ids=[key])

    def _with_ids(self, table: pl.DataFrame, column: str, label: str) -> pl.DataFrame:
        """The table with a column of keys turned into element ids, less rows whose node an analyst deleted."""
        if table.is_empty():
            return table.with_columns(pl.col(column).cast(pl.String))
        ids = self._nodes(label).drop_nulls(MARK).select(pl.col(NODES[label].key.name).alias(column), ID)
        return table.join(ids, on=column, maintain_order="left").drop(column).rename({ID: column})

    def _send(
        self, cypher: str, table: pl.DataFrame, *, ids: Sequence[str] = (), **parameters: str
    ) -> list[list[Any]]:
        """Run a statement for each row of a table. A row starts with its element ids."""
        names = [name for name in table.columns if name not in ids]
        entries = ", ".join(f"`{name}`: row[{at}]" for at, name in enumerate(names, len(ids)))
        cypher = "UNWIND $rows AS row " + cypher.format(properties=f"{{{entries}}}")
        batch = max(1, min(BATCH, int(BATCH_BYTES * len(table) / max(table.estimated_size(), 1))))
        return [
            returned
            for piece in table.select(*ids, *names).iter_slices(batch)
            for returned in self.database.write(cypher, rows=piece.rows(), **parameters)
        ]


def _match(part: Relationship) -> str:
    return f"MATCH (a:{part.start})-[r:{part.type}]->(b:{part.end})"


def _marked(table: pl.DataFrame, *, ranked: bool = False) -> pl.DataFrame:
    """A ranked node is known by its mark, so that must outlast a new name and a new version of polars."""
    if not ranked:
        return table.with_columns(table.hash_rows().reinterpret(signed=True).alias(MARK))
    rows = table.drop(RENAMABLE, strict=False).rows()
    digests = (hashlib.sha256(msgspec.json.encode(row)).digest() for row in rows)
    return table.with_columns(pl.Series(MARK, [int.from_bytes(found[:7]) for found in digests], pl.Int64))


def _node_table(node: Node, rows: list[list[Any]]) -> pl.DataFrame:
    """Less an analyst's own nodes whose key is missing or of another type."""
    dtype = DTYPES[node.key.type]
    schema, kind = {node.key.name: dtype, MARK: pl.Int64(), ID: pl.String()}, dtype.to_python()
    return pl.DataFrame([row for row in rows if type(row[0]) is kind], schema=schema, orient="row")


def _refuse_taken_keys(node: Node, taken: pl.DataFrame) -> None:
    if not taken.is_empty():
        raise ServerError(
            f"The atlas needs a {node.label} node whose {node.key.name} is {taken[0, node.key.name]!r}, and the "
            "database holds one that Patent Atlas didn't write. Give that node another label, then run the "
            "command again."
        )
