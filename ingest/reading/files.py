"""The files inside folders and archives, unpacked in memory or as streams and never onto a disk."""

import gzip
import hashlib
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading import limits

ZIP = b"PK\x03\x04"
CHUNK = 2**20
_GZIP = b"\x1f\x8b"
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}
# zipfile raises RuntimeError for a password, and its subclass NotImplementedError for an unknown method.
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


class NotPatents(InputError):
    """The file is whole but no patent export, so it may be skipped inside a folder or archive."""


@dataclass(frozen=True)
class File:
    name: str
    open: Callable[[], IO[bytes]]
    allowance: int
    """The most bytes that it may unpack to."""
    named: bool = False
    """Whether the user named this very file, rather than a folder or archive that holds it."""

    def read(self, size: int = -1) -> bytes:
        with reporting_damage(self.name), self.open() as stream:
            return stream.read(size)

    def chunks(self) -> Iterator[bytes]:
        size = 0
        with reporting_damage(self.name), self.open() as stream:
            while chunk := stream.read(CHUNK):
                size += len(chunk)
                self.check_size(size)
                yield chunk

    def digest(self) -> str:
        digest = hashlib.sha256()
        for chunk in self.chunks():
            digest.update(chunk)
        return digest.hexdigest()

    def check_size(self, size: int) -> None:
        if size > self.allowance:
            raise InputError(
                f"{self.name} unpacks to more than {self.allowance // 2**20:,} MB. The limit is "
                f"{limits.UNPACKED_BYTES // 2**30} GB, or {limits.PACKING_RATIO} times the packed size. "
                "Unpack or split it, and add the parts."
            )


@contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{name} can't be read: {reason}. Export or copy it again.") from error


def files_under(path: Path) -> Iterator[File]:
    """A file, or those of a folder, with archives opened. Each is valid until the next is asked for."""
    if path.is_dir():
        for inner in _walk(path):
            yield from _unpacked(_on_disk(inner, inner.relative_to(path).as_posix(), named=False))
    elif path.is_file():
        yield from _unpacked(_on_disk(path, path.name, named=True))
    else:
        raise InputError(f"There is no file or folder {path}. Check the spelling and the current folder.")


def _walk(folder: Path) -> Iterator[Path]:
    with reporting_damage(str(folder)):
        entries = sorted(entry for entry in folder.iterdir() if not _is_litter(entry.name))
    for entry in entries:
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not entry.is_symlink() and not (entry / "atlas.toml").exists():
            yield from _walk(entry)


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX")) and name != ".."


def _on_disk(path: Path, name: str, *, named: bool) -> File:
    printable = name.encode(errors="replace").decode()
    return File(printable, lambda: path.open("rb"), limits.unpacked_bytes(path.stat().st_size), named)


def _unpacked(file: File, depth: int = 0) -> Iterator[File]:
    start = file.read(4)
    if not start.startswith((_GZIP, ZIP)):
        yield file
    elif depth >= limits.ARCHIVE_DEPTH:
        raise InputError(
            f"{file.name} lies inside more than {limits.ARCHIVE_DEPTH} archives. Unpack the outer ones."
        )
    elif start == ZIP:
        yield from _members(file, depth)
    else:
        packed = b"".join(file.chunks())
        opener = cast(Callable[[], IO[bytes]], lambda: gzip.GzipFile(fileobj=io.BytesIO(packed)))
        yield from _unpacked(File(file.name, opener, file.allowance, file.named), depth + 1)


def _members(file: File, depth: int) -> Iterator[File]:
    with reporting_damage(file.name):
        archive = zipfile.ZipFile(io.BytesIO(b"".join(file.chunks())))
    members = sorted(archive.infolist(), key=lambda member: member.filename)
    declared = sum(member.file_size for member in members)
    file.check_size(declared)
    if len(members) > limits.ARCHIVE_MEMBERS:
        raise InputError(f"{file.name} holds more than {limits.ARCHIVE_MEMBERS:,} files. Split it.")
    if _WORKBOOK_PARTS.intersection(archive.namelist()):
        yield file
        return
    for member in members:
        name = _member_name(member)
        if name and not name.endswith("/") and not any(map(_is_litter, PurePosixPath(name).parts)):
            # Members share the allowance, so that archives within archives can't multiply it.
            share = file.allowance * member.file_size // max(declared, 1)
            inner = File(f"{file.name}/{name}", partial(archive.open, member), share)
            yield from _unpacked(inner, depth + 1)


def _member_name(member: zipfile.ZipInfo) -> str:
    """Names without the UTF-8 flag are UTF-8 all the same from macOS, and GB18030 from Chinese Windows."""
    if not member.flag_bits & 0x800:
        for encoding in ("utf-8", "gb18030"):
            try:
                return member.filename.encode("cp437").decode(encoding)
            except UnicodeError:
                continue
    return member.filename
