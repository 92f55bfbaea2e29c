"""Where a Neo4j database is, and how to sign in."""

import os
from dataclasses import dataclass, field

from patent_atlas.errors import InputError


@dataclass(frozen=True)
class Address:
    uri: str
    username: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str = "neo4j"


def from_environment() -> Address | None:
    """The user's own server, if NEO4J_URI names one."""
    uri = os.environ.get("NEO4J_URI", "").strip()
    if not uri:
        return None
    if "@" in uri:
        raise InputError(
            "NEO4J_URI holds a user name or password. "
            "Take them out, and set NEO4J_USERNAME and NEO4J_PASSWORD instead."
        )
    return Address(
        uri,
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD", ""),
        os.environ.get("NEO4J_DATABASE") or "neo4j",
    )
