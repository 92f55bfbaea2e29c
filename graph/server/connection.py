"""Open a driver that is known to work, or say why it doesn't."""

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from patent_atlas.errors import ServerError
from patent_atlas.graph.server.address import Address

CONNECT_SECONDS = 5
OR_PRIVATE = "or unset NEO4J_URI to use a private server"


def connect(address: Address) -> neo4j.Driver:
    """A driver that has reached the address's database. The caller closes it."""
    driver = _driver(address)
    try:
        # Not a managed transaction, which would retry for half a minute.
        with driver.session(database=address.database, default_access_mode=neo4j.READ_ACCESS) as session:
            session.run("RETURN 1").consume()
    except (DriverError, Neo4jError, ValueError, OSError) as error:
        driver.close()
        raise ServerError(_explain(error, address)) from None
    return driver


def _driver(address: Address) -> neo4j.Driver:
    malformed = ServerError(
        f"{address.uri} is not a Neo4j address. Set NEO4J_URI to one such as bolt://localhost:7687 or "
        f"neo4j+s://host, {OR_PRIVATE}."
    )
    # The driver also takes http://, as a preview. From a user, that is Neo4j Browser's address by mistake.
    if not address.uri.startswith(("bolt", "neo4j")):
        raise malformed
    try:
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password) if address.password else None,
            connection_timeout=CONNECT_SECONDS,
            connection_acquisition_timeout=2 * CONNECT_SECONDS,
            liveness_check_timeout=60,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
        )
    except (ConfigurationError, ValueError):
        raise malformed from None


def _explain(error: Exception, address: Address) -> str:
    code = getattr(error, "code", None) or ""
    if isinstance(error, AuthError) or ".Security." in code:
        return (
            f"Neo4j at {address.uri} refused the user {address.username} ({code.rpartition('.')[2]}). "
            f"Check NEO4J_USERNAME and NEO4J_PASSWORD, {OR_PRIVATE}."
        )
    if code.endswith("DatabaseNotFound"):
        return (
            f"Neo4j at {address.uri} has no database named {address.database}. "
            f"Create it, name another in NEO4J_DATABASE, {OR_PRIVATE}."
        )
    cause = (getattr(error, "message", None) if code else str(error)) or type(error).__name__
    return (
        f"Could not reach Neo4j at {address.uri}: {cause.strip().splitlines()[-1].rstrip('.')}.\n"
        "Check that it runs, its Bolt port (usually 7687) and whether it needs TLS (neo4j+s://), "
        f"{OR_PRIVATE}."
    )
