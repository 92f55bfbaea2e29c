"""An atlas in one zip file: its graph, its settings and its lists, and no password."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from patent_atlas.app.files import swapped_in
from patent_atlas.app.folder import Folder, new_settings, parse_settings
from patent_atlas.app.workspace import Workspace
from patent_atlas.errors import InputError
from patent_atlas.graph.database import Database
from patent_atlas.graph.dump import Dump, DumpedNode, DumpedRelationship, Load, refuse_occupied
from patent_atlas.graph.indexes import create_indexes
from patent_atlas.graph.schema import EVERY_PART
from patent_atlas.settings import Settings

MOST_MEMBER_BYTES = 1 << 30
SETTINGS = "atlas.toml"
FIRST_BATCH = "nodes/00000000.msgpack"
"""Always there, even for an empty graph. It tells a backup from a zipped atlas folder."""


def write_backup(workspace: Workspace, database: Database, path: Path) -> None:
    folder, dump = workspace.folder, Dump(database)
    if path.exists() and not _is_backup(path):
        raise InputError(f"{path} exists and is not a backup, so it is left as it is. Name another file.")
    workspace.progress("Backing up", 0, 1)
    with (
        swapped_in(path) as partial,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for file in (folder.settings_file, *_lists(folder)):
            if file.exists():
                archive.writestr(file.name, file.read_bytes())
        archive.writestr(FIRST_BATCH, msgspec.msgpack.encode([]))
        for kind, batches in (("nodes", dump.nodes()), ("relationships", dump.relationships())):
            for number, batch in enumerate(batches, 1):
                archive.writestr(f"{kind}/{number:08}.msgpack", msgspec.msgpack.encode(batch))
    workspace.progress("Backing up", 1, 1)


def restore_backup(workspace: Workspace, path: Path) -> None:
    """The restored atlas gets an id of its own, so that it can never write into the original's graph."""
    folder = workspace.folder
    with _opened(path) as archive:
        settings = parse_settings(archive.read(SETTINGS), path)
        _refuse_existing(folder)
        if not folder.exists:
            workspace.check_free(refuse_occupied)
        with folder.locked("restore"):
            _refuse_existing(folder)
            settings = _start(workspace, settings)
            for file in _lists(folder):
                if file.name in archive.namelist():
                    with swapped_in(file) as partial:
                        partial.write_bytes(archive.read(file.name))
            database = workspace.database(writing=True, restoring=True)
            _load(archive, Load(database), workspace)
            if settings.language:
                create_indexes(database, EVERY_PART, settings.language)
            folder.restoring_file.unlink()


def _refuse_existing(folder: Folder) -> None:
    if not folder.exists:
        folder.refuse_orphaned_database()
    elif not folder.restoring_file.exists():
        raise InputError(f"{folder.path} is an atlas already. Restore into a new folder, named with --atlas.")


def _start(workspace: Workspace, saved: Settings) -> Settings:
    folder = workspace.folder
    folder.restoring_file.touch()
    if not folder.exists:
        workspace.create(new_settings(demo=saved.demo))
    own = folder.settings()
    settings = msgspec.structs.replace(saved, id=own.id, server=own.server)
    folder.save_settings(settings)
    return settings


def _load(archive: zipfile.ZipFile, load: Load, workspace: Workspace) -> None:
    members = sorted(name for name in archive.namelist() if name.endswith(".msgpack"))
    for done, name in enumerate(members):
        workspace.progress("Restoring", done, len(members))
        if name.startswith("nodes/"):
            load.nodes(msgspec.msgpack.decode(archive.read(name), type=list[DumpedNode]))
        else:
            load.relationships(msgspec.msgpack.decode(archive.read(name), type=list[DumpedRelationship]))
    load.finish()
    workspace.progress("Restoring", len(members), len(members))


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    if not _is_backup(path):
        raise InputError(f"{path} is missing, or is not a file that `patent-atlas backup` wrote.")
    try:
        with zipfile.ZipFile(path) as archive:
            if any(member.file_size > MOST_MEMBER_BYTES for member in archive.infolist()):
                raise ValueError(f"a part of it unpacks to more than {MOST_MEMBER_BYTES >> 30} GB")
            if damaged := archive.testzip():
                raise ValueError(f"{damaged} fails its checksum")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, LookupError, msgspec.DecodeError) as error:
        raise InputError(f"The backup {path} is damaged: {error}. Restore another copy of it.") from None


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return {SETTINGS, FIRST_BATCH} <= set(archive.namelist())
    except (OSError, zipfile.BadZipFile):
        return False


def _lists(folder: Folder) -> tuple[Path, ...]:
    return folder.thesaurus_file, folder.exclusions_file, folder.topic_names_file
