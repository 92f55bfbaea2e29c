"""An atlas's folder: its settings, its topic names, and the lock that lets one command write at a time."""

import os
import tomllib
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from filelock import FileLock, Timeout

from patent_atlas.app.files import swapped_in
from patent_atlas.errors import BusyError, InputError
from patent_atlas.settings import FORMAT_VERSION, Settings

DEFAULT_FOLDER = "atlas"
LOCK_SECONDS = 1.0


class Folder:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = Path(path or os.environ.get("PATENT_ATLAS_DIR") or DEFAULT_FOLDER).expanduser().resolve()
        self.settings_file = self.path / "atlas.toml"
        self.thesaurus_file = self.path / "thesaurus.csv"
        self.exclusions_file = self.path / "excluded.csv"
        self.topic_names_file = self.path / "topic-names.json"
        self.restoring_file = self.path / ".restoring"
        self._writer_file = self.path / ".writer"

    @property
    def exists(self) -> bool:
        return self.settings_file.is_file()

    def refuse_orphaned_database(self) -> None:
        if (self.path / "neo4j").exists():
            raise InputError(
                f"{self.path} has a folder named neo4j but no atlas.toml, so it is left as it is. "
                "Put atlas.toml back, or choose another folder with --atlas."
            )

    def create(self, settings: Settings) -> None:
        self.refuse_orphaned_database()
        self.save_settings(settings)
        for path, header in (
            (self.thesaurus_file, "label,replace by"),
            (self.exclusions_file, "kind,value,reason"),
        ):
            if not path.exists():
                with swapped_in(path) as partial:
                    partial.write_text(f"{header}\n", "utf-8-sig")

    def settings(self) -> Settings:
        if not self.exists:
            raise InputError(
                f"There is no atlas in {self.path}. Make one with `patent-atlas build FILE`, "
                "or name another folder with --atlas."
            )
        return parse_settings(self.settings_file.read_bytes(), self.settings_file)

    def save_settings(self, settings: Settings) -> None:
        """Write the file only when a setting changes, so that the user's comments last."""
        if self.exists and self.settings() == settings:
            return
        values = {name: value for name, value in msgspec.to_builtins(settings).items() if value is not None}
        with swapped_in(self.settings_file) as partial:
            partial.write_text(tomli_w.dumps(values), "utf-8")

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        """Remember these settings. None leaves one as it is."""
        self.save_settings(changed_settings(self.settings(), changes))

    def topic_names(self) -> dict[str, list[str]]:
        """The user's names for topics, each with the patents that the topic had."""
        if not self.topic_names_file.exists():
            return {}
        try:
            return msgspec.json.decode(self.topic_names_file.read_bytes(), type=dict[str, list[str]])
        except msgspec.DecodeError as error:
            raise InputError(
                f"{self.topic_names_file} can't be used: {error}. Mend it or delete it."
            ) from None

    def save_topic_names(self, names: dict[str, list[str]]) -> None:
        with swapped_in(self.topic_names_file) as partial:
            partial.write_bytes(msgspec.json.format(msgspec.json.encode(names, order="sorted")))

    @contextmanager
    def locked(self, command: str, *, wait: bool = False) -> Iterator[None]:
        """The system frees the lock when its process ends, so it is never stale."""
        lock = FileLock(self.path / ".lock")
        try:
            lock.acquire(-1 if wait else LOCK_SECONDS)
        except Timeout:
            raise BusyError(
                f"{self.writer()} is working on this atlas. Try again when it has finished."
            ) from None
        except OSError as error:
            raise InputError(f"Could not write in {self.path}: {error.strerror or error}.") from None
        try:
            with swapped_in(self._writer_file) as partial:
                partial.write_text(f"`patent-atlas {command}` (process {os.getpid()})", "utf-8")
            yield
        finally:
            with suppress(OSError):
                os.utime(self._writer_file)
            lock.release()

    def last_written(self) -> int:
        """Changes when a command takes the lock, and again when it gives it up."""
        return self._writer_file.stat().st_mtime_ns if self._writer_file.exists() else 0

    def writer(self) -> str:
        """The command that last took the lock."""
        return self._writer_file.read_text("utf-8") if self._writer_file.exists() else "Another command"


def parse_settings(content: bytes, source: Path) -> Settings:
    try:
        given = tomllib.loads(content.decode("utf-8-sig"))
        if isinstance(found := given.get("format"), int) and found > FORMAT_VERSION:
            raise InputError(
                f"{source} has format {found}, and this version of Patent Atlas reads up to {FORMAT_VERSION}. "
                "Upgrade Patent Atlas to open it."
            )
        return msgspec.convert(given, Settings)
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(f"{source} can't be used: {error}. Mend it in an editor.") from None


def new_settings(*, demo: bool = False) -> Settings:
    return Settings(id=str(uuid.uuid4()), demo=demo)


def changed_settings(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    given = {name: value for name, value in changes.items() if value is not None}
    if settings.language and given.get("language", settings.language) != settings.language:
        raise InputError(
            f"This atlas is mined in {settings.language}, which was fixed at its first build. "
            f"For {given['language']}, build another with --atlas."
        )
    values = msgspec.to_builtins(settings)
    merged = {name: values[name] | new if isinstance(new, dict) else new for name, new in given.items()}
    try:
        return msgspec.convert(values | merged, Settings)
    except msgspec.ValidationError as error:
        raise InputError(f"A setting can't be used: {error}.") from None
