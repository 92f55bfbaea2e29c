"""Where an atlas is, how to connect to it, and what it holds."""

from dataclasses import dataclass
from pathlib import Path

from patent_atlas.app.summary import Contents, read_contents
from patent_atlas.app.workspace import Workspace
from patent_atlas.graph.server.address import Address
from patent_atlas.settings import PRIVATE, Settings

LANGUAGES = {"en": ", mined in English", "zh": ", mined in Chinese", None: ""}


@dataclass(frozen=True)
class Status:
    folder: Path
    settings: Settings
    address: Address | None
    """None while the private server is stopped. Likewise `contents`."""
    password_file: Path | None
    contents: Contents | None

    def __str__(self) -> str:
        lines = [f"The atlas in {self.folder}{LANGUAGES[self.settings.language]}."]
        if not self.address:
            return f"{lines[0]}\nIts private Neo4j is stopped. `patent-atlas start`, or any other command, starts it."
        password = f"in {self.password_file}" if self.password_file else "in NEO4J_PASSWORD"
        lines += [
            f"{'Its private' if self.password_file else 'Your'} Neo4j is running. To connect another tool:",
            f"  address   {self.address.uri}",
            f"  database  {self.address.database}",
            f"  user      {self.address.username}",
            f"  password  {password}",
        ]
        return "\n".join([*lines, str(self.contents)])

    __repr__ = __str__


def read_status(workspace: Workspace) -> Status:
    settings = workspace.folder.settings()
    private = settings.server == PRIVATE
    address = workspace.server.running() if private else workspace.address()
    return Status(
        workspace.folder.path,
        settings,
        address,
        workspace.server.password_file if private else None,
        read_contents(workspace.database()) if address else None,
    )
