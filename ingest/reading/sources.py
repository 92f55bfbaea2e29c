"""Files, folders and archives become Sources."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading.containers import read_contents
from patent_atlas.ingest.reading.dating import UndecidedDates
from patent_atlas.ingest.reading.delimited import decode, split_rows
from patent_atlas.ingest.reading.fields import FIELDS
from patent_atlas.ingest.reading.files import File, NotPatents, files_under, reporting_damage
from patent_atlas.ingest.reading.importing import best_first, import_tables
from patent_atlas.ingest.reading.options import ReadOptions
from patent_atlas.ingest.reading.table import VALUES
from patent_atlas.records import ImportReport, Source

__all__ = ["FIELDS", "Preview", "ReadOptions", "headers", "read_rows", "read_sources"]

_SAMPLE_ROWS = 5


class Preview(Struct):
    """How a file would be read."""

    format: str
    headers: list[str]
    mapping: dict[str, list[str]]
    """The headers that would feed each field, the best first."""
    rows: list[list[str]]
    """The first few, with long cells cut."""


def read_sources(paths: Sequence[Path], options: ReadOptions) -> list[Source]:
    """A Source for each file or archive member, sorted by name.

    Inside a folder or archive, a file that is no patent export gives a Source with only a warning.
    """
    _check(options)
    found: dict[tuple[str, str], tuple[Path, Source]] = {}
    for path in sorted(set(paths)):
        for source in _read_path(path, options):
            found.setdefault((source.name, source.digest), (path, source))
    names = Counter(name for name, _ in found)
    for path, source in found.values():
        if names[source.name] > 1:
            folder = path.resolve() if path.is_dir() else path.resolve().parent
            source.name = f"{folder.name}/{source.name}"
    names = Counter(source.name for _, source in found.values())
    for _, source in found.values():
        if names[source.name] > 1:
            source.name += f" ({source.digest[:8]})"
    return sorted((source for _, source in found.values()), key=lambda source: source.name)


def headers(path: Path, options: ReadOptions) -> Preview:
    """A preview of the file, or of the first table in a folder or archive, even if it has no numbers."""
    _check(options)
    for file in files_under(path):
        file.digest()
        try:
            sheets = best_first(read_contents(file, options).tables, options)
        except NotPatents:
            continue
        for sheet in sheets:
            rows = sheet.table.rows[:_SAMPLE_ROWS]
            cells = [[cell[:300].replace(VALUES, "; ") for cell in row.cells] for row in rows]
            return Preview(sheet.format, sheet.table.headers, sheet.mapping(), cells)
    raise InputError(f"{path.name} holds no table. Export your search as CSV, Excel, JSON or XML.")


def read_rows(path: Path) -> list[tuple[int, list[str]]]:
    """The lines and cells of a small CSV or TSV file's non-empty rows, however it was saved."""
    with reporting_damage(path.name):
        text, _ = decode(path.read_bytes(), None)
    _, rows = split_rows(path.name, unicodedata.normalize("NFC", text), ReadOptions())
    return [(line, [cell.strip() for cell in cells]) for line, cells in rows if any(map(str.strip, cells))]


def _check(options: ReadOptions) -> None:
    for field in options.columns:
        if field not in FIELDS:
            raise InputError(
                f"There is no field “{field}” to read a column into. Use one of: {', '.join(FIELDS)}."
            )
    if options.encoding is not None:
        try:
            b"text".decode(options.encoding, errors="replace")
        except (LookupError, ValueError):
            raise InputError(
                f"There is no encoding “{options.encoding}”. Try utf-8, utf-16, cp1252, gb18030 or shift_jis."
            ) from None


def _read_path(path: Path, options: ReadOptions) -> list[Source]:
    sources = [_read_file(file, options) for file in files_under(path)]
    if not any(source.records or source.class_titles for source in sources):
        reasons = [source.report.warnings[0].removeprefix("Skipped: ") for source in sources[:3]]
        raise InputError("\n".join([f"{path} holds no patent export.", *(reasons or ["It has no files."])]))
    return sources


def _read_file(file: File, options: ReadOptions) -> Source:
    # The digest comes first because it also holds the file to the limit on its size.
    digest = file.digest()
    options = options.for_file(digest)
    try:
        contents = read_contents(file, options)
        if titles := contents.class_titles:
            report = ImportReport(format="CPC title list", rows=len(titles), warnings=contents.warnings)
            return Source(file.name, digest, options.as_of, report, [], titles)
        records, report = import_tables(file.name, contents.tables, options)
    except MemoryError:
        raise InputError(f"{file.name} does not fit in memory. Split it, and add the parts.") from None
    except UndecidedDates as error:
        raise InputError(f"{file.name}: {error}") from None
    except NotPatents as error:
        if file.named:
            raise
        return Source(file.name, digest, None, ImportReport(warnings=[f"Skipped: {error}"]), [])
    report.warnings[:0] = contents.warnings
    latest = max((record.publication_date for record in records if record.publication_date), default=None)
    return Source(file.name, digest, options.as_of or latest, report, records)
