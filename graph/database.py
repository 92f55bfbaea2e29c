"""One Neo4j database, with the driver's errors turned into ours."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from patent_atlas.errors import ServerError

BATCH = 10_000
RETRY_SECONDS = 5.0
LEAST_FREE_BYTES = 200 << 20


@contextmanager
def _interrupt_first() -> Iterator[None]:
    """After Ctrl-C in the middle of a message, the driver's clean-up fails in ways of its own."""
    try:
        yield
    except Exception as error:
        earlier = error.__context__
        while earlier and not isinstance(earlier, KeyboardInterrupt):
            earlier = earlier.__context__
        if earlier:
            raise KeyboardInterrupt from None
        raise


class Database:
    def __init__(self, driver: neo4j.Driver, name: str | None, disk: Path | None = None) -> None:
        """`disk` is where a private server keeps its data."""
        self.driver = driver
        self.name = name
        self.disk = disk
        self._cancelled = False

    def cancel(self) -> None:
        """Make every later use fail, which ends another thread's work between two transactions."""
        self._cancelled = True

    @contextmanager
    def session(self, **config: Any) -> Iterator[neo4j.Session]:
        """A session that sees every earlier write of this process, also on a cluster."""
        if self._cancelled:
            raise ServerError("The write was cancelled.")
        try:
            with (
                _interrupt_first(),
                self.driver.session(
                    database=self.name,
                    bookmark_manager=self.driver.execute_query_bookmark_manager,
                    max_transaction_retry_time=RETRY_SECONDS,
                    **config,
                ) as session,
            ):
                yield session
        except Neo4jError as error:
            raise ServerError(
                f"Neo4j reported: {error.message}\nIf the disk is full, free some space and run "
                "`patent-atlas stop`. Then run the command again: it carries on where it stopped."
            ) from error
        except DriverError as error:
            raise ServerError(
                f"The connection to Neo4j was lost ({error}).\n"
                "Run the command again: it carries on where it stopped."
            ) from error

    def read(self, cypher: str, /, **parameters: Any) -> list[list[Any]]:
        with self.session(fetch_size=-1) as session:
            return session.execute_read(lambda tx: tx.run(cypher, parameters).values())

    def write(self, cypher: str, /, **parameters: Any) -> list[list[Any]]:
        # Neo4j has to be restarted once it has run out of room in the middle of a write.
        if self.disk and (free := shutil.disk_usage(self.disk).free) < LEAST_FREE_BYTES:
            raise ServerError(
                f"The disk of {self.disk} has {free >> 20} MB free, and writing needs {LEAST_FREE_BYTES >> 20} MB. "
                "Free some space and run the command again: it carries on where it stopped."
            )
        with self.session(fetch_size=-1) as session:
            return session.execute_write(lambda tx: tx.run(cypher, parameters).values())

    def write_rows(
        self, cypher: str, rows: Sequence[Any], /, *, batch: int = BATCH, **parameters: Any
    ) -> list[list[Any]]:
        """Run a statement over `$rows`, a transaction for each batch."""
        return [
            returned
            for start in range(0, len(rows), batch)
            for returned in self.write(cypher, rows=rows[start : start + batch], **parameters)
        ]

    def names_in_use(self) -> set[str]:
        """The labels and relationship types that something carries, or that an index names."""
        rows = self.read(
            "CALL db.labels() YIELD label RETURN label AS name "
            "UNION CALL db.relationshipTypes() YIELD relationshipType RETURN relationshipType AS name"
        )
        return {name for (name,) in rows}

    def close(self) -> None:
        self.driver.close()
