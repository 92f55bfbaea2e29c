"""A Neo4j of the atlas's own: on loopback, started on demand, and gone when nobody uses it."""

import json
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from patent_atlas.errors import ServerError
from patent_atlas.graph.server import configuration
from patent_atlas.graph.server.address import Address
from patent_atlas.graph.server.configuration import LOOPBACK, USERNAME
from patent_atlas.graph.server.home import Home
from patent_atlas.graph.server.installation import (
    NEO4J_VERSION,
    OWN_SERVER,
    Installation,
    install,
    java_environment,
)
from patent_atlas.progress import Progress, silent

__all__ = ["IDLE_SECONDS", "NEO4J_VERSION", "PrivateServer", "install"]

IDLE_SECONDS = 30 * 60
PATIENCE_SECONDS = 5 * 60
POLL_SECONDS = 0.1

if sys.platform == "win32":
    DETACHED = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
else:
    DETACHED = 0


class PrivateServer:
    """The server of the atlas in `folder`. It keeps its files in the sub-folder neo4j."""

    def __init__(self, folder: Path, idle_seconds: float = IDLE_SECONDS) -> None:
        self._home = Home(folder.resolve() / "neo4j")
        self._idle_seconds = idle_seconds
        self.password_file = self._home.password

    def launch(self, progress: Progress = silent) -> None:
        """Set the server booting, unless it runs, and don't wait for it. The first time ever, fetch it."""
        if self._alive():
            return
        installation = install(progress)
        with self._turn():
            if not self._watchdog_holds_lock():
                self._start(installation)

    def address(self, progress: Progress = silent) -> Address:
        """The server's address once it answers, launching it if need be. Asking counts as use."""
        launched = announced = False
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (address := self.running()):
            if not self._alive():
                if launched:
                    raise self._failure("did not start")
                self.launch(progress)
                launched, deadline = True, time.monotonic() + PATIENCE_SECONDS
            if not announced:
                progress("Starting Neo4j")
                announced = True
            if time.monotonic() > deadline:
                raise self._failure(f"did not answer within {PATIENCE_SECONDS} seconds")
            time.sleep(POLL_SECONDS)
        self._home.used.touch()
        return address

    def running(self) -> Address | None:
        """The server's address if it is ready now. This starts nothing, and doesn't count as use."""
        home = self._home
        if not self._alive() or not home.ready.exists() or home.stop.exists():
            return None
        port = self._own_port()
        if port is None or _is_free(port):
            return None
        try:
            return Address(f"bolt://{LOOPBACK}:{port}", USERNAME, home.password.read_text().strip())
        except OSError as error:
            raise ServerError(
                f"Could not read {home.password}: {error.strerror}. "
                "If it is lost, run `patent-atlas stop`: the next start makes a new password."
            ) from None

    def stop(self) -> bool:
        """Stop the server and wait until it has gone. False if it wasn't running."""
        if not self._alive():
            return False
        self._home.stop.touch()
        deadline = time.monotonic() + PATIENCE_SECONDS
        # The request disappears if another command has started the server again meanwhile.
        while self._alive() and self._home.stop.exists():
            if time.monotonic() > deadline:
                raise self._failure(f"did not stop within {PATIENCE_SECONDS} seconds")
            time.sleep(POLL_SECONDS)
        return True

    def _alive(self) -> bool:
        if not self._home.run.exists():
            return False
        with self._turn():
            return self._watchdog_holds_lock()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        try:
            self._home.run.mkdir(parents=True, exist_ok=True)
            with FileLock(self._home.turn):
                yield
        except OSError as error:
            raise ServerError(
                f"Could not run Neo4j in {self._home.path}: {error.strerror or error}. "
                "Check that you may write there and that the disk has room, or choose another --atlas."
            ) from None

    def _watchdog_holds_lock(self) -> bool:
        try:
            with FileLock(self._home.alive, timeout=0):
                return False
        except Timeout:
            return True

    def _own_port(self) -> int | None:
        """The port of the last start, unless the folder has been moved or copied since."""
        try:
            start = json.loads(self._home.last_start.read_bytes())
            return int(start["port"]) if self._home.path.samefile(start["home"]) else None
        except (OSError, ValueError):
            return None

    def _start(self, installation: Installation) -> None:
        home = self._home
        # Keeping the port keeps the connections that are saved in other tools working.
        port = self._own_port()
        if port is None or not _is_free(port):
            port = _bind(0)
        home.ready.unlink(missing_ok=True)
        home.stop.unlink(missing_ok=True)
        home.used.touch()
        home.last_start.write_text(json.dumps({"home": str(home.path), "port": port}))
        configuration.ensure_password(home)
        configuration.write_settings(home, installation, port)
        arguments = [str(home.path), str(port), str(self._idle_seconds)]
        _spawn_watchdog([*arguments, *configuration.java_command(home, installation)], home.log)

    def _failure(self, what: str) -> ServerError:
        log = self._home.log
        lines = [line for line in log.read_text("utf-8", "replace").splitlines() if line[:1].strip()]
        causes = [line for line in lines if line.startswith("Caused by")]
        errors = [line for line in lines if "ERROR" in line]
        cause = "\n".join(causes[-1:] or errors[-1:] or lines[-4:]).removeprefix("Caused by: ")
        return ServerError(
            f"The private Neo4j {what}: {cause}\nIts log is {log}. Mend that and try again, {OWN_SERVER}."
        )


def _spawn_watchdog(arguments: list[str], log: Path) -> None:
    """Return once the watchdog holds its lock, or has died."""
    log.parent.mkdir(exist_ok=True)
    with log.open("wb") as output:
        watchdog = subprocess.Popen(
            [sys.executable, "-P", "-m", "patent_atlas.graph.server.watchdog", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=output,
            env=java_environment(),
            start_new_session=True,
            creationflags=DETACHED,
        )
    assert watchdog.stdout
    with watchdog.stdout:
        watchdog.stdout.readline()
    threading.Thread(target=watchdog.wait, daemon=True).start()  # Leaves no zombie under a long-lived app.


def _bind(port: int) -> int:
    with socket.create_server((LOOPBACK, port)) as probe:
        return int(probe.getsockname()[1])


def _is_free(port: int) -> bool:
    try:
        return bool(_bind(port))
    except OSError:
        return False
