"""The files through which commands, the watchdog and Neo4j agree on a private server's state."""

from pathlib import Path


class Home:
    """Neo4j's home folder.

    No process id is stored. A server is alive exactly while its watchdog holds `alive`, a lock of the
    operating system's, which neither outlives a crash or a reboot nor travels with a copy of the folder.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.password = path / "password"
        self.log = path / "logs" / "console.log"
        self.run = path / "run"
        self.alive = self.run / "alive.lock"
        self.turn = self.run / "turn.lock"  # Held by the command that tests `alive` or starts the server.
        self.last_start = self.run / "last-start.json"
        self.ready = self.run / "ready"
        self.used = self.run / "used"
        self.stop = self.run / "stop"
