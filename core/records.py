"""What an input file said, in one spelling. Atlases store these, so a field's name and meaning are fixed."""

from datetime import date
from typing import Literal

from msgspec import Struct

Status = Literal["pending", "granted", "dead", "unknown"]


class Record(Struct, omit_defaults=True, gc=False):
    """One row of a file. Several rows, of one file or many, may describe one publication."""

    number: str
    """Compact, with the office and, where given, the kind code: US10001996B2."""
    line: int = 0
    title: dict[str, str] = {}
    """Text by language: "en", "zh" or "other". Likewise `abstract` and `claims`."""
    abstract: dict[str, str] = {}
    claims: dict[str, str] = {}
    priority_date: date | None = None
    filing_date: date | None = None
    publication_date: date | None = None
    application: str = ""
    """The application number, compact and with its office."""
    priorities: list[str] = []
    """Priority numbers, compact and with their offices."""
    priority_office: str = ""
    """The office of the earliest priority."""
    applicants: list[str] = []
    """Names as the file spelled them. Likewise `owners` and `inventors`."""
    owners: list[str] = []
    inventors: list[str] = []
    cpc: list[str] = []
    """Compact codes (G06F21/10, or a bare subclass), the main one first. Likewise `ipc`."""
    ipc: list[str] = []
    family: str = ""
    """The id of the simple family, never of an extended one."""
    members: list[str] = []
    """Publication numbers of the simple family, whether or not the file has rows for them."""
    markets: list[str] = []
    """Offices of the simple family, where the file names them without the members' numbers."""
    cites: list[str] = []
    cited_by_count: int | None = None
    status: Status = "unknown"
    link: str = ""
    tags: dict[str, str] = {}


class Rejection(Struct):
    """A row that gave no record, or a value that was left out of one."""

    line: int
    reason: str


class ImportReport(Struct, omit_defaults=True):
    """What became of a file."""

    format: str = ""
    rows: int = 0
    columns: dict[str, list[str]] = {}
    """The headers that fed each field."""
    unused_columns: list[str] = []
    coverage: dict[str, int] = {}
    """How many records have each field."""
    duplicates: list[Rejection] = []
    rejected: list[Rejection] = []
    warnings: list[str] = []


class Source(Struct):
    """One file, or one member of an archive."""

    name: str
    digest: str
    """SHA-256 of its bytes."""
    as_of: date | None
    """When it was exported: as the user said, else its latest publication date."""
    report: ImportReport
    records: list[Record]
    class_titles: list[tuple[str, int, str]] = []
    """Code, dot level and title in the scheme's order, when the file is the official CPC title list."""
