"""The files that were added, row by row. Everything else in the graph derives from these."""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import msgspec

from patent_atlas.graph import retire
from patent_atlas.graph.database import Database
from patent_atlas.graph.schema.internal import MARK
from patent_atlas.records import ImportReport, Record, Source

RECORD_BATCH = 2_000
_SOURCE = f"MATCH (s:Source {{id: $id, {MARK}: 0}})"


@dataclass(frozen=True)
class StoredSource:
    id: str
    name: str
    digest: str
    as_of: date | None
    import_number: int
    report: ImportReport


def source_id(source: Source) -> str:
    content = (source.digest, source.as_of, source.records, source.class_titles)
    return hashlib.sha256(msgspec.json.encode(content, order="deterministic")).hexdigest()[:32]


def list_sources(database: Database) -> list[StoredSource]:
    rows = database.read(
        f"MATCH (s:Source {{{MARK}: 0}}) WHERE s.import IS NOT NULL "
        "RETURN s.id, s.name, s.digest, s.as_of, s.import, s.report ORDER BY s.import, s.name, s.id"
    )
    return [
        StoredSource(
            found,
            name,
            digest,
            as_of and as_of.to_native(),
            number,
            msgspec.json.decode(report, type=ImportReport),
        )
        for found, name, digest, as_of, number, report in rows
    ]


def read_source(database: Database, stored: StoredSource) -> Source:
    [[titles]] = database.read(f"{_SOURCE} RETURN s.class_titles", id=stored.id)
    rows = database.read(f"{_SOURCE}<-[:IN_SOURCE]-(r:Record) RETURN r.position, r.data", id=stored.id)
    decode = msgspec.json.Decoder(Record).decode
    return Source(
        name=stored.name,
        digest=stored.digest,
        as_of=stored.as_of,
        report=stored.report,
        records=[decode(data) for _, data in sorted(rows)],
        class_titles=msgspec.json.decode(zlib.decompress(titles), type=list[tuple[str, int, str]]),
    )


def stage_source(database: Database, staged_id: str, source: Source) -> None:
    """Write a file's rows. They count for nothing until `commit_sources`."""
    database.write(
        "CREATE (s:Source) SET s = $source",
        source={
            MARK: 0,
            "id": staged_id,
            "name": source.name,
            "digest": source.digest,
            "as_of": source.as_of,
            "report": msgspec.json.encode(source.report).decode(),
            "class_titles": zlib.compress(msgspec.json.encode(source.class_titles)),
        },
    )
    database.write_rows(
        f"{_SOURCE} UNWIND $rows AS row "
        f"CREATE (:Record {{position: row[0], data: row[1], {MARK}: 0}})-[:IN_SOURCE {{{MARK}: 0}}]->(s)",
        [(at, msgspec.json.encode(record).decode()) for at, record in enumerate(source.records)],
        batch=RECORD_BATCH,
        id=staged_id,
    )


def commit_sources(database: Database, ids: Sequence[str], import_number: int) -> None:
    """In one transaction, make exactly these sources the atlas's."""
    database.write(
        f"MATCH (s:Source {{{MARK}: 0}}) "
        "SET s.import = CASE WHEN s.id IN $ids THEN coalesce(s.import, $number) END",
        ids=list(ids),
        number=import_number,
    )


def sweep_sources(database: Database) -> None:
    """Delete the sources that were removed, or staged and never committed."""
    for source, records in database.read(
        f"MATCH (s:Source {{{MARK}: 0}}) WHERE s.import IS NULL "
        "RETURN elementId(s), COLLECT { MATCH (s)<-[:IN_SOURCE]-(r:Record) RETURN elementId(r) }"
    ):
        retire.drop_nodes(database, "Record", records)
        retire.drop_nodes(database, "Source", [source])
