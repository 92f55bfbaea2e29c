"""Turns the rows of a table into Records."""

import re
from collections import Counter
from datetime import date

from patent_atlas.codes import find_codes
from patent_atlas.ingest.reading import limits
from patent_atlas.ingest.reading.columns import Column, Columns, find_column
from patent_atlas.ingest.reading.dates import find_dates
from patent_atlas.ingest.reading.dating import Calendar
from patent_atlas.ingest.reading.names import inverts_with_semicolon, split_names
from patent_atlas.ingest.reading.numbering import Numbering, first_cell
from patent_atlas.ingest.reading.options import ReadOptions
from patent_atlas.ingest.reading.prose import by_language
from patent_atlas.ingest.reading.references import (
    Reference,
    applications,
    first_office,
    office_codes,
    publications,
)
from patent_atlas.ingest.reading.status import read_status
from patent_atlas.ingest.reading.table import VALUES, Table
from patent_atlas.ingest.reading.vendors import Vendor
from patent_atlas.numbers import split_number
from patent_atlas.records import Record, Rejection

_NAME_FIELDS = ("applicants", "owners", "inventors")
_NO_FAMILY = {"0", "-1"}


class RowReader:
    def __init__(self, table: Table, vendor: Vendor, columns: Columns, options: ReadOptions) -> None:
        self._table, self._vendor, self._columns = table, vendor, columns
        self.numbering = Numbering(columns, vendor)
        self._calendar = Calendar(columns, options)
        self.tags = {tag: column for tag in options.tags if (column := find_column(table, tag))}
        self._separators = {field: self._separator(field) for field in _NAME_FIELDS if field in columns}
        self._unread: Counter[str] = Counter()
        self._examples: dict[str, str] = {}
        read = [*self.tags.values(), *(column for found in columns.values() for column in found)]
        self._oversized = {
            row: column.header
            for column in read
            for row, cell in enumerate(column.cells)
            if len(cell) > limits.FIELD_CHARACTERS
        }

    def _separator(self, field: str) -> str:
        single = field != "inventors" and inverts_with_semicolon(self._columns[field][0].cells)
        return VALUES if single else self._vendor.names

    def warnings(self) -> list[str]:
        unread = [
            f"{count:,} of the cells in “{header}” could not be read and were left out, such as "
            f"{self._examples[header]}."
            for header, count in self._unread.items()
        ]
        return [*self.numbering.warnings, *self._calendar.warnings, *unread]

    def read(self, row: int) -> Record | Rejection:
        line = self._table.rows[row].line
        if row in self._oversized:
            return Rejection(
                line, f"“{self._oversized[row]}” has over {limits.FIELD_CHARACTERS:,} characters"
            )
        numbers = self.numbering.numbers(row)
        if not numbers:
            written = self.numbering.written(row)
            return Rejection(
                line, f"{_quoted(written)} is no publication number" if written else "has no number"
            )
        record = Record(numbers[0].number, line)
        office = split_number(record.number).office
        self._add_text(record, row, office)
        self._add_names(record, row)
        self._add_codes(record, row)
        self._add_dates(record, row, numbers[0])
        self._add_priorities(record, row, office)
        self._add_relatives(record, row, numbers)
        self._add_facts(record, row)
        return record

    def _cell(self, field: str, row: int) -> str:
        return first_cell(self._columns, field, row)

    def _filled(self, field: str, row: int) -> list[Column]:
        return [column for column in self._columns.get(field, ()) if column.cells[row]]

    def _note_unread(self, column: Column, row: int) -> None:
        self._unread[column.header] += 1
        example = f"{_quoted(column.cells[row])} on line {self._table.rows[row].line}"
        self._examples.setdefault(column.header, example)

    def _add_text(self, record: Record, row: int, office: str) -> None:
        for field in ("title", "abstract", "claims"):
            texts: dict[str, str] = getattr(record, field)
            for column in self._filled(field, row):
                for language, text in by_language(column.cells[row], field, office).items():
                    texts.setdefault(language, text)

    def _add_names(self, record: Record, row: int) -> None:
        for field, separator in self._separators.items():
            names = split_names(self._cell(field, row), separator=separator, people=field == "inventors")
            setattr(record, field, names)
        if "applicants" not in self._columns:
            record.applicants = list(record.owners)

    def _add_codes(self, record: Record, row: int) -> None:
        for scheme, fields in (("cpc", ("main_cpc", "cpc", "more_cpc")), ("ipc", ("main_ipc", "ipc"))):
            codes: list[str] = []
            for field in fields:
                for column in self._filled(field, row)[:1]:
                    codes += (found := find_codes(column.cells[row]))
                    if not found:
                        self._note_unread(column, row)
            setattr(record, scheme, list(dict.fromkeys(codes)))

    def _dates(self, field: str, row: int, latest_year: int) -> list[date]:
        for column in self._filled(field, row):
            if dates := self._calendar.dates(column, row, latest_year):
                return dates
            if column.cells[row].strip("0-/." + VALUES):
                self._note_unread(column, row)
        return []

    def _add_dates(self, record: Record, row: int, own: Reference) -> None:
        year = re.match(r"(?:1[89]|20)\d\d\b", self._cell("publication_year", row))
        latest = int(year[0]) if year else self._calendar.this_year
        published = (
            find_dates(own.date, "day-first", latest)
            or self._dates("publication_date", row, latest)
            or self._dates("grant_date", row, latest)
            or ([date(latest, 1, 1)] if year else [])
        )
        if published:
            # Where a row is a family, the first date goes with the first number.
            record.publication_date = published[0]
            latest = max(published).year
        record.filing_date = next(iter(self._dates("filing_date", row, latest)), None)

    def _add_priorities(self, record: Record, row: int, office: str) -> None:
        own = applications(self._cell("application", row), [office])
        record.application = own[0].number if own else ""
        offices = office_codes(self._cell("priority_office", row))
        claimed = applications(self._cell("priorities", row), offices)
        latest = record.publication_date.year if record.publication_date else self._calendar.this_year
        beside = [(day, number) for number, when in claimed for day in find_dates(when, "day-first", latest)]
        dates = self._dates("priority_date", row, latest)
        numbers = [number for number, _ in claimed if number]
        record.priorities = list(dict.fromkeys(numbers))
        record.priority_date = min([*dates, *(day for day, _ in beside)], default=None)
        if beside:
            record.priority_office = min(beside)[1][:2]
        elif numbers or offices:
            listed = [self._calendar.dates(c, row, latest) for c in self._filled("priority_date", row)]
            each = max(listed, key=len, default=[])
            record.priority_office = first_office(
                numbers, [] if numbers else offices, each, record.application
            )

    def _add_relatives(self, record: Record, row: int, numbers: list[Reference]) -> None:
        family = self._cell("family", row).removesuffix(".0")
        if ";" in family or len(publications(family)) > 1:
            listed = publications(family)
            numbers = [*numbers, *listed]
            family = "" if listed else min(filter(None, map(str.strip, family.split(";"))), default="")
        if family and family not in _NO_FAMILY:
            record.family = f"{self._vendor.family}:{family}" if self._vendor.family else family
        members = [number for number, _ in numbers + publications(self._cell("members", row))]
        record.members = (
            list(dict.fromkeys(members)) if members != [record.number] or self._cell("members", row) else []
        )
        record.markets = sorted(set(filter(None, office_codes(self._cell("markets", row)))))
        cited = [column.cells[row] for column in self._filled("cites", row)]
        office = "US" if record.number.startswith("US") else ""
        record.cites = list(dict.fromkeys(n for cell in cited for n, _ in publications(cell, office=office)))

    def _add_facts(self, record: Record, row: int) -> None:
        if count := re.fullmatch(r"(\d{1,7})(?:\.0)?", self._cell("cited_by_count", row).replace(",", "")):
            record.cited_by_count = int(count[1])
        statuses = (read_status(column.cells[row], record.number) for column in self._filled("status", row))
        record.status = next((status for status in statuses if status != "unknown"), "unknown")
        if link := re.match(r"https?://\S+", self._cell("link", row)):
            record.link = link[0]
        cells = {tag: column.cells[row].replace(VALUES, "; ") for tag, column in self.tags.items()}
        record.tags = {tag: cell for tag, cell in cells.items() if cell}


def _quoted(cell: str) -> str:
    text = " ".join(cell[:200].split())
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
