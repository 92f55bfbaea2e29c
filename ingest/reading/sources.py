"""Files, folders and archives become Sources."""

import csv
import gzip
import hashlib
import io
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Literal

from msgspec import Struct

from patent_atlas.codes import find_codes
from patent_atlas.numbers import normalise_number
from patent_atlas.records import ImportReport, Record, Source


class ReadOptions(Struct, frozen=True):
    columns: dict[str, str] = {}
    tags: list[str] = []
    encoding: str | None = None
    dates: Literal["day-first", "month-first"] | None = None
    as_of: date | None = None


def read_sources(paths: Sequence[Path], options: ReadOptions) -> list[Source]:
    return [_read(path, options) for path in sorted(paths)]


def _read(path: Path, options: ReadOptions) -> Source:
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    csv.field_size_limit(10**7)
    records = []
    for line, row in enumerate(csv.DictReader(io.StringIO(text, newline="")), 2):
        record = Record(normalise_number(row["number"], office="US") or row["number"], line)
        for field, cell in row.items():
            if not cell:
                continue
            if field in ("title", "abstract", "claims"):
                setattr(record, field, {"zh" if re.search("[一-鿿]", cell) else "en": cell})
            elif field.endswith("_date"):
                setattr(record, field, date.fromisoformat(cell))
            elif field in ("applicants", "inventors"):
                setattr(record, field, cell.split("; "))
            elif field in ("cpc", "ipc"):
                setattr(record, field, find_codes(cell))
            elif field == "cites":
                record.cites = [n for n in map(normalise_number, cell.split("; ")) if n]
            elif field == "family":
                record.family = cell
        records.append(record)
    latest = max((r.publication_date for r in records if r.publication_date), default=None)
    report = ImportReport(format="CSV", rows=len(records))
    return Source(path.name, hashlib.sha256(data).hexdigest(), options.as_of or latest, report, records)
