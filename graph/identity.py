"""Which atlas a database holds. Nothing is read or written before this is checked."""

from dataclasses import dataclass

from patent_atlas.errors import ServerError
from patent_atlas.graph.database import Database
from patent_atlas.graph.schema import INTERNAL, NODES
from patent_atlas.graph.schema.internal import MARK
from patent_atlas.settings import FORMAT_VERSION

OUR_LABELS = {*NODES, *INTERNAL}
WAYS_OUT = "Point NEO4J_URI or NEO4J_DATABASE at an empty database, or unset NEO4J_URI for a private one."


@dataclass(frozen=True)
class Claim:
    host: str
    folder: str


def check_identity(database: Database, atlas_id: str | None) -> Claim | None:
    """This atlas's claim on the database, or None where the database is free for it."""
    rows = database.read(
        f"MATCH (a:Atlas) WHERE a.{MARK} IS NOT NULL RETURN a.id, a.format, a.host, a.folder"
    )
    if not rows:
        named = sorted(OUR_LABELS & database.names_in_use())
        if taken := [label for label in named if database.read(f"MATCH (:{label}) RETURN 1 LIMIT 1")]:
            raise ServerError(
                f"The database holds {', '.join(taken)} nodes that Patent Atlas didn't write, so it is left "
                f"as it is. {WAYS_OUT}"
            )
        return None
    for found, stored_format, _, folder in rows:
        if found != atlas_id:
            raise ServerError(f"The database holds another atlas, the one in {folder}. {WAYS_OUT}")
        if stored_format > FORMAT_VERSION:
            raise ServerError(
                f"The database has format {stored_format}, and this version of Patent Atlas reads up to "
                f"{FORMAT_VERSION}. Upgrade Patent Atlas to open it."
            )
    return Claim(*rows[0][2:])


def refuse_clashes(database: Database) -> None:
    """Stop before writing anything if an analyst has used our labels in a way that would spoil the graph."""
    strangers = database.read(f"MATCH (p:Patent) WHERE p.{MARK} IS NULL RETURN p.number LIMIT 1")
    if strangers:
        raise ServerError(
            f"The database holds a Patent node that Patent Atlas didn't write (number: {strangers[0][0]}), "
            "which would spoil every count. Give it another label, then run the command again."
        )
    doubled = database.read(
        "MATCH (n) WHERE size(labels(n)) > 1 AND size([label IN labels(n) WHERE label IN $ours]) > 1 "
        "RETURN [label IN labels(n) WHERE label IN $ours] LIMIT 1",
        ours=sorted(OUR_LABELS),
    )
    if doubled:
        raise ServerError(
            f"A node has the labels {' and '.join(doubled[0][0])}, and Patent Atlas uses both. Replace the one that "
            "you added by a label of your own, with `patent-atlas query --write`, then run the command again."
        )


def claim(database: Database, atlas_id: str, writer: Claim) -> None:
    """Record that this atlas writes here."""
    database.write(
        f"MERGE (a:Atlas {{id: $id, {MARK}: 0}}) SET a.format = $format, a.host = $host, a.folder = $folder",
        id=atlas_id,
        format=FORMAT_VERSION,
        host=writer.host,
        folder=writer.folder,
    )
