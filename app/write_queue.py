"""Writes to Neo4j in order, on a thread of its own, while the next step is computed."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from types import TracebackType
from typing import Self

from patent_atlas.app.workspace import Workspace
from patent_atlas.graph.database import Database
from patent_atlas.graph.identity import refuse_clashes
from patent_atlas.graph.writer import Writer


class WriteQueue:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._thread = ThreadPoolExecutor(1, "writer")
        self._last: Future[Database] | Future[None]
        self._last = self._opened = self._thread.submit(self._open)

    @property
    def database(self) -> Database:
        """Waits for the server, but not for the writes."""
        return self._opened.result()

    @cached_property
    def writer(self) -> Writer:
        return Writer(self.database)

    def put(self, write: Callable[[Database], object]) -> None:
        """Queue a write. After a failure nothing more is written, and the error is raised here."""
        before = self._last
        if before.done():
            before.result()

        def step() -> None:
            before.result()
            write(self.database)

        self._last = self._thread.submit(step)

    def wait(self) -> None:
        self._last.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        """Finish the queue, so that an error loses no finished work. Ctrl-C stops it after the current batch."""
        try:
            if not isinstance(error, KeyboardInterrupt):
                self.wait()
        finally:
            self._thread.shutdown(wait=False, cancel_futures=True)
            if self._opened.exception() is None:
                self.database.cancel()
            self._thread.shutdown()

    def _open(self) -> Database:
        shared = self._workspace.database(writing=True)
        refuse_clashes(shared)
        return Database(shared.driver, shared.name, shared.disk)
