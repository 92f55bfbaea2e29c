"""Constraints and indexes, from the declaration."""

from collections.abc import Iterator, Sequence

import neo4j

from patent_atlas.graph.database import Database
from patent_atlas.graph.schema import INTERNAL, Node, Part, Relationship
from patent_atlas.mined import Language

ANALYZERS: dict[Language, str] = {"en": "english", "zh": "cjk"}
WAIT_SECONDS = 3600


def _statements(parts: Sequence[Part], language: Language) -> Iterator[tuple[str, str]]:
    """Each index's name and definition. A label's full-text index is named like `patent_text`."""
    for part in parts:
        if isinstance(part, Relationship):
            continue
        prefix, nodes, properties = part.label.lower(), f"FOR (n:{part.label})", part.properties
        if isinstance(part, Node):
            name, properties = f"{prefix}_key", (part.key, *properties)
            yield (
                name,
                f"CREATE CONSTRAINT {name} IF NOT EXISTS {nodes} REQUIRE n.`{part.key.name}` IS UNIQUE",
            )
        for found in part.properties:
            if found.indexed:
                name = f"{prefix}_{found.name}"
                yield name, f"CREATE INDEX {name} IF NOT EXISTS {nodes} ON n.`{found.name}`"
        if searchable := ", ".join(f"n.`{found.name}`" for found in properties if found.searchable):
            name = f"{prefix}_text"
            options = f"OPTIONS {{indexConfig: {{`fulltext.analyzer`: '{ANALYZERS[language]}'}}}}"
            yield name, f"CREATE FULLTEXT INDEX {name} IF NOT EXISTS {nodes} ON EACH [{searchable}] {options}"


def drop_full_text_indexes(database: Database, parts: Sequence[Part]) -> None:
    for name, statement in _statements(parts, "en"):
        if "FULLTEXT" in statement:
            database.write(f"DROP INDEX {name} IF EXISTS")


def create_indexes(database: Database, parts: Sequence[Part], language: Language) -> None:
    """Create what is missing. Indexing after a first load is faster than indexing during it."""
    parts = [*parts, INTERNAL["Text"]]
    present = {name for (name,) in database.read("SHOW INDEXES YIELD name")}
    missing = [statement for name, statement in _statements(parts, language) if name not in present]

    def create(tx: neo4j.ManagedTransaction) -> None:
        for statement in missing:
            tx.run(statement).consume()

    if missing:
        with database.session() as session:
            session.execute_write(create)
    database.read("CALL db.awaitIndexes($seconds)", seconds=WAIT_SECONDS)
