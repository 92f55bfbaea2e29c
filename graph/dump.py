"""A whole graph as batches of plain values, and back: a logical copy that any Neo4j can load."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import pytz
from neo4j import spatial, time

from patent_atlas.errors import ServerError
from patent_atlas.graph.database import Database
from patent_atlas.graph.schema.internal import MARK

Properties = dict[str, Any]
DumpedNode = tuple[list[str], Properties]
DumpedRelationship = tuple[int, str, Properties, int]
"""Its ends are the places of its nodes among all that were dumped."""

BATCH = 5_000
LARGE_BATCH = 16
"""For Model nodes, which hold a megabyte each."""
PENDING = "_restoring"
"""On analysts' own nodes during a load, so that an interrupted load can be told from other people's data."""
_CLAIM = f"n:Atlas AND n.{MARK} IS NOT NULL"
_TEMPORAL: dict[str, Any] = {"date": time.Date, "time": time.Time, "datetime": time.DateTime}


class Dump:
    """Read `nodes` to its end before `relationships`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._places: dict[str, int] = {}

    def nodes(self) -> Iterator[list[DumpedNode]]:
        for which, size in ((f"NOT n:Model AND NOT ({_CLAIM})", BATCH), ("n:Model", LARGE_BATCH)):
            for rows in self._batches(
                f"MATCH (n) WHERE {which} RETURN elementId(n), labels(n), properties(n)", size
            ):
                self._places.update({row[0]: place for place, row in enumerate(rows, len(self._places))})
                yield [(labels, _plain(properties)) for _, labels, properties in rows]

    def relationships(self) -> Iterator[list[DumpedRelationship]]:
        places = self._places
        for rows in self._batches(
            "MATCH (a)-[r]->(b) RETURN elementId(a), type(r), properties(r), elementId(b)", BATCH
        ):
            yield [
                (places[a], kind, _plain(given), places[b])
                for a, kind, given, b in rows
                if a in places and b in places
            ]

    def _batches(self, cypher: str, size: int) -> Iterator[list[Any]]:
        with self._database.session(fetch_size=size, default_access_mode="READ") as session:
            rows = iter(session.run(cypher))
            while batch := list(islice(rows, size)):
                yield batch


class Load:
    """Give it every batch of nodes, then every batch of relationships, then call `finish`."""

    def __init__(self, database: Database) -> None:
        """Clears what an interrupted load left."""
        self._database = database
        self._ids: list[str] = []
        left = f"MATCH (n) WHERE (n.{MARK} IS NOT NULL OR n.{PENDING}) AND NOT ({_CLAIM})"
        while database.write(f"{left} WITH n LIMIT {BATCH} DETACH DELETE n RETURN count(*)") != [[0]]:
            pass

    def nodes(self, batch: Sequence[DumpedNode]) -> None:
        rows = [
            (labels, _typed(given) | ({} if MARK in given else {PENDING: True})) for labels, given in batch
        ]
        [[ids]] = self._database.write(
            "UNWIND $rows AS row CREATE (n:$(row[0])) SET n = row[1] RETURN collect(elementId(n))", rows=rows
        )
        self._ids += ids

    def relationships(self, batch: Sequence[DumpedRelationship]) -> None:
        by_type = defaultdict(list)
        for start, kind, properties, end in batch:
            by_type[kind].append((self._ids[start], self._ids[end], _typed(properties)))
        for kind, rows in by_type.items():
            self._database.write(
                "UNWIND $rows AS row MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1] "
                "CREATE (a)-[r:$($type)]->(b) SET r = row[2]",
                rows=rows,
                type=kind,
            )

    def finish(self) -> None:
        self._database.write(f"MATCH (n) WHERE n.{PENDING} REMOVE n.{PENDING}")


def refuse_occupied(database: Database) -> None:
    if database.read("MATCH (n) RETURN 1 LIMIT 1"):
        raise ServerError(
            "A backup is restored into an empty database, and this one holds data. "
            "Name another in NEO4J_URI or NEO4J_DATABASE, or unset NEO4J_URI for a private server."
        )


def _plain(properties: Properties) -> Properties:
    return {name: _plain_value(value) for name, value in properties.items()}


def _plain_value(value: Any) -> Any:
    """A property is never a map, so a map can stand for one of Cypher's own types."""
    if isinstance(value, str | int | float | bytes | bytearray):
        return value
    if isinstance(value, time.Duration):
        return {"type": "duration", "value": tuple(value)}
    if isinstance(value, spatial.Point):
        return {
            "type": "wgs84" if isinstance(value, spatial.WGS84Point) else "cartesian",
            "value": tuple(value),
        }
    if isinstance(value, list):
        return [_plain_value(item) for item in value]
    for name, kind in _TEMPORAL.items():
        if isinstance(value, kind):
            zone = getattr(getattr(value, "tzinfo", None), "zone", None)
            return {"type": name, "value": value.iso_format(), "zone": zone}
    raise ServerError(
        f"A property holds a {type(value).__name__}, which a backup can't hold. Store it as a list."
    )


def _typed(properties: Properties) -> Properties:
    return {name: _typed_value(value) for name, value in properties.items()}


def _typed_value(value: Any) -> Any:
    match value:
        case list():
            return [_typed_value(item) for item in value]
        case {"type": "duration", "value": [months, days, seconds, nanoseconds]}:
            return time.Duration(months=months, days=days, seconds=seconds, nanoseconds=nanoseconds)
        case {"type": "wgs84" | "cartesian" as system, "value": coordinates}:
            return (spatial.WGS84Point if system == "wgs84" else spatial.CartesianPoint)(coordinates)
        case {"type": "datetime", "value": text, "zone": str(zone)}:
            return time.DateTime.from_iso_format(text).as_timezone(pytz.timezone(zone))
        case {"type": name, "value": text}:
            return _TEMPORAL[name].from_iso_format(text)
    return value
