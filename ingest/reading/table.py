"""The one shape that every kind of file is brought to before its columns are understood."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading import limits
from patent_atlas.records import Rejection

VALUES = "\x1f"
"""Separates the values of a cell where the file itself kept them apart, as JSON and XML do."""


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class Table:
    container: str
    """CSV, Excel, JSON and so on."""
    headers: list[str]
    rows: list[Row]
    """Each as wide as the headers."""
    vendor: str = ""
    """Where the structure of the file, rather than its headers, tells."""
    sheet: str = ""
    rejected: list[Rejection] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def column(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.rows]


def cell_text(value: object) -> str:
    """A typed value as a text file would hold it."""
    match value:
        case str():
            return value
        case None:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime():
            return value.date().isoformat()
        case date():
            return value.isoformat()
        case bytes():
            return value.decode(errors="replace")
    return str(value)


def from_documents(name: str, container: str, documents: Sequence[tuple[int, dict[str, str]]]) -> Table:
    """A table of documents, each with its line, that need not have the same keys."""
    headers = list(dict.fromkeys(key for _, document in documents for key in document))
    check_shape(name, len(documents), len(headers))
    rows = [Row(line, [document.get(header, "") for header in headers]) for line, document in documents]
    return Table(container, headers, rows)


def check_shape(name: str, rows: int, columns: int) -> None:
    if columns > limits.COLUMNS or rows * columns > limits.CELLS:
        raise InputError(
            f"{name} spans {rows:,} rows and {columns:,} columns. The limits are {limits.COLUMNS:,} columns "
            f"and {limits.CELLS:,} cells. Delete the columns that you don't need, or split the file."
        )
