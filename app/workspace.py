"""An atlas's folder together with the database that holds its graph."""

import platform
import threading
from collections.abc import Callable

from patent_atlas.app.folder import Folder
from patent_atlas.errors import BusyError, InputError, ServerError
from patent_atlas.graph.database import Database
from patent_atlas.graph.identity import Claim, check_identity, claim
from patent_atlas.graph.server.address import Address, from_environment
from patent_atlas.graph.server.connection import connect
from patent_atlas.graph.server.private import PrivateServer
from patent_atlas.progress import Progress
from patent_atlas.settings import PRIVATE, Settings


class Workspace:
    def __init__(self, folder: Folder, progress: Progress) -> None:
        self.folder = folder
        self.progress = progress
        self.server = PrivateServer(folder.path)
        self._here = Claim(platform.node(), str(folder.path))
        self._connection: tuple[Address, Database] | None = None
        self._connecting = threading.Lock()

    def check_free(self, *checks: Callable[[Database], None]) -> str:
        """Where a new atlas's graph would go: to the server that NEO4J_URI names, if its database is free."""
        if not (address := from_environment()):
            return PRIVATE
        database = self._connected(address)
        check_identity(database, atlas_id=None)
        for check in checks:
            check(database)
        return _place(address)

    def create(self, settings: Settings) -> None:
        settings.server = PRIVATE if settings.demo else self.check_free()
        self.folder.create(settings)

    def address(self) -> Address:
        """Where the graph is. A private server is started if need be, and NEO4J_URI has no say over it."""
        settings = self.folder.settings()
        if settings.server == PRIVATE:
            return self.server.address(self.progress)
        if not (address := from_environment()):
            raise ServerError(
                f"The atlas in {self.folder.path} keeps its graph at {settings.server}. "
                "Set NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE to reach it."
            )
        return address

    def database(self, *, writing: bool = False, restoring: bool = False) -> Database:
        """The database, once it is known to hold this atlas or nothing."""
        if self.folder.restoring_file.exists() and not restoring:
            raise BusyError(
                f"A backup is being restored into {self.folder.path}. "
                "If that was interrupted, run `patent-atlas restore` again."
            )
        settings, address = self.folder.settings(), self.address()
        database = self._connected(address)
        claimed = check_identity(database, settings.id)
        if settings.server != PRIVATE and not claimed and _place(address) != settings.server:
            raise ServerError(
                f"The atlas in {self.folder.path} keeps its graph at {settings.server}, and NEO4J_URI names "
                f"{_place(address)}, which doesn't hold it. Mend the variable, or move the atlas with "
                "`patent-atlas backup` and `restore`."
            )
        if writing:
            if settings.server != PRIVATE and claimed:
                self._refuse_copy(Folder(claimed.folder), settings)
            claim(database, settings.id, self._here)
        return database

    def written_from_elsewhere(self) -> str | None:
        """The machine and folder that last wrote to a shared server, unless they are these: its lock is there."""
        settings = self.folder.settings()
        last = check_identity(self.database(), settings.id)
        return (
            f"{last.folder} on {last.host}"
            if settings.server != PRIVATE and last and last != self._here
            else None
        )

    def close(self) -> None:
        with self._connecting:
            if self._connection:
                self._connection[1].close()
            self._connection = None

    def _connected(self, address: Address) -> Database:
        with self._connecting:
            if not self._connection or self._connection[0] != address:
                disk = self.folder.path if address == self.server.running() else None
                previous, self._connection = (
                    self._connection,
                    (address, Database(connect(address), address.database, disk)),
                )
                if previous:
                    previous[1].close()
            return self._connection[1]

    def _refuse_copy(self, last: Folder, settings: Settings) -> None:
        if last.exists and not last.path.samefile(self.folder.path):
            original = last.settings()
            if original.id == settings.id and original.server != PRIVATE:
                raise InputError(
                    f"{self.folder.path} is a copy of {last.path}, whose graph is at {settings.server}. "
                    "Work in the original, or give the copy a graph of its own with `patent-atlas backup` "
                    "and `restore`."
                )


def _place(address: Address) -> str:
    return f"{address.uri}/{address.database}"
