"""Turns the rows of a table into Records."""

import re
from collections import Counter
from datetime import date

from patent_atlas.codes import find_codes
from patent_atlas.ingest.reading import limits
from patent_atlas.ingest.reading.columns import Column, Columns, find_column
from patent_atlas.ingest.reading.dates import find_dates
from patent_atlas.ingest.reading.dating import DATE_FIELDS, Calendar
from patent_atlas.ingest.reading.names import inverts_with_semicolon, lists_with_commas, split_names
from patent_atlas.ingest.reading.numbering import Numbering, first_cell
from patent_atlas.ingest.reading.options import ReadOptions
from patent_atlas.ingest.reading.origin import first_office
from patent_atlas.ingest.reading.prose import by_language
from patent_atlas.ingest.reading.references import (
    Reference,
    applications,
    office_codes,
    publications,
)
from patent_atlas.ingest.reading.status import read_status, says_unknown
from patent_atlas.ingest.reading.table import VALUES, Table
from patent_atlas.ingest.reading.vendors import Vendor
from patent_atlas.numbers import split_number
from patent_atlas.records import Record, Rejection

_NAME_FIELDS = ("applicants", "owners", "inventors")
_COUNT = re.compile(r"(\d{1,3}(?:[,.\s']\d{3})|\d{1,6})(?:[.,]0+)?")
_NO_FAMILY = {"", "0", "-1"}
# Rows that shared one of these would be counted as one patent.
_NO_ID = re.compile(r"(?i)yes|no|true|false|unknown|tb[acd]|是|否|\W+|[\d.,]+e\+\d+")
_DIGITS = re.compile(r"\d{1,3}(?:[,. ]\d{3}){2}|\d{6,12}")


class RowReader:
    def __init__(self, table: Table, vendor: Vendor, columns: Columns, options: ReadOptions) -> None:
        self._table, self._vendor, self._columns = table, vendor, columns
        self.numbering = Numbering(columns, vendor)
        self._calendar = Calendar(columns, options)
        self.tags = {tag: column for tag in options.tags if (column := find_column(table, tag))}
        self._separators = {
            field: "\n" if inverts_with_semicolon(columns[field][0].cells) else vendor.names
            for field in _NAME_FIELDS
            if field in columns
        }
        if self._separators.get("inventors") == "" and lists_with_commas(columns["inventors"][0].cells):
            self._separators["inventors"] = ", "
        steps = {
            self._add_text: ("title", "abstract", "claims"),
            self._add_names: _NAME_FIELDS,
            self._add_codes: ("main_cpc", "cpc", "more_cpc", "main_ipc", "ipc"),
            self._add_dates: (*DATE_FIELDS, "publication_year"),
            self._add_priorities: ("application", "priorities", "priority_date", "priority_office"),
            self._add_family: ("family", "members", "markets"),
            self._add_citations: ("cites", "cited_by_count"),
            self._add_standing: ("status", "link"),
        }
        self._steps = [step for step, fields in steps.items() if not columns.keys().isdisjoint(fields)]
        self._steps += [self._add_tags] if self.tags else []
        self._unread: Counter[str] = Counter()
        self._examples: dict[str, str] = {}
        read = [*self.tags.values(), *(column for found in columns.values() for column in found)]
        self._oversized = {
            row: column.header
            for column in read
            for row, cell in enumerate(column.cells)
            if len(cell) > limits.FIELD_CHARACTERS
        }

    def warnings(self) -> list[str]:
        unread = [
            f"{count:,} of the cells in “{header}” could not be read and were left out, such as "
            f"{self._examples[header]}."
            for header, count in self._unread.items()
        ]
        return [*self.numbering.warnings, *self._calendar.warnings, *self._doubt_families(), *unread]

    def _doubt_families(self) -> list[str]:
        """In a home-made sheet, Family may as well be a product line or the family's size."""
        for column in self._columns.get("family", [])[:1]:
            labels = Counter(cell for cell in column.cells if 0 < len(cell) < 3 or cell[:3].isalpha())
            shared = [label for label, count in labels.items() if count > 1 and not _NO_ID.fullmatch(label)]
            if shared and column.header.lower() == "family" and not column.chosen:
                return [
                    f"Rows with the same “{column.header}”, such as {_quoted(shared[0])}, count as one patent. "
                    "If that is no id of a patent family, leave it out with --column family=."
                ]
        return []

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
                line, f"{_quoted(written)} {self.numbering.fault(row)}" if written else "has no number"
            )
        record = Record(numbers[0].number, line)
        if any(reference.number != record.number for reference in numbers):
            record.members = [reference.number for reference in numbers]
        record.publication_date = next(iter(self._beside(numbers[0], self._calendar.this_year)), None)
        for step in self._steps:
            step(record, row)
        if not record.application and (application := self.numbering.application(row)):
            record.application = applications(application, [self.numbering.office(row)])[0].number
        record.members = list(dict.fromkeys(record.members))
        return record

    def _cell(self, field: str, row: int) -> str:
        return first_cell(self._columns, field, row)

    def _filled(self, field: str, row: int) -> list[Column]:
        columns = self._columns.get(field)
        return [column for column in columns if column.cells[row]] if columns else []

    def _note_unread(self, column: Column, row: int) -> None:
        self._unread[column.header] += 1
        example = f"{_quoted(column.cells[row])} on line {self._table.rows[row].line}"
        self._examples.setdefault(column.header, example)

    def _add_text(self, record: Record, row: int) -> None:
        office = split_number(record.number).office
        for field in ("title", "abstract", "claims"):
            texts: dict[str, str] = getattr(record, field)
            for column in self._filled(field, row):
                for language, text in by_language(column.cells[row], field, office).items():
                    texts.setdefault(language, text)

    def _add_names(self, record: Record, row: int) -> None:
        for field, separator in self._separators.items():
            cell, people = self._cell(field, row), field == "inventors"
            names = split_names(cell, separator=separator, people=people, office=record.number[:2])
            setattr(record, field, names)
        if "applicants" not in self._columns:
            record.applicants = list(record.owners)

    def _add_codes(self, record: Record, row: int) -> None:
        for scheme, fields in (("cpc", ("main_cpc", "cpc", "more_cpc")), ("ipc", ("main_ipc", "ipc"))):
            codes: list[str] = []
            for field in fields:
                for column in self._filled(field, row)[:1]:
                    codes += (found := find_codes(column.cells[row]))
                    if not found and any(map(str.isalnum, column.cells[row])):
                        self._note_unread(column, row)
            setattr(record, scheme, list(dict.fromkeys(codes)))

    def _dates(self, field: str, row: int, latest_year: int) -> list[date]:
        for column in self._filled(field, row):
            if dates := self._calendar.dates(column, row, latest_year):
                return dates
            if column.cells[row].strip("0-/." + VALUES):
                self._note_unread(column, row)
        return []

    @staticmethod
    def _beside(reference: Reference, latest_year: int) -> list[date]:
        return find_dates(reference.date, "day-first", latest_year) if reference.date else []

    def _latest_year(self, record: Record) -> int:
        """For two-digit years. Where a row is a family, its dates may go on after its first publication."""
        return (
            min(self._calendar.this_year, record.publication_date.year + 25)
            if record.publication_date
            else self._calendar.this_year
        )

    def _add_dates(self, record: Record, row: int) -> None:
        given = re.match(r"(?:1[89]|20)\d\d\b", self._cell("publication_year", row))
        year = int(given[0]) if given else 0
        latest = year + 1 if year else self._calendar.this_year
        # Where a row is a family, the first date goes with the first number.
        published = self._dates("publication_date", row, latest) or self._dates("grant_date", row, latest)
        day = record.publication_date or next(iter(published), date(year, 1, 1) if year else None)
        # Lens once wrote the year of a date's week, which is one too many in the last days of December.
        if day and day.year == year + 1 and day.month == 12:
            day = day.replace(year=year)
        record.publication_date = day
        record.filing_date = next(iter(self._dates("filing_date", row, self._latest_year(record))), None)

    def _add_priorities(self, record: Record, row: int) -> None:
        own = applications(self._cell("application", row), [split_number(record.number).office])
        record.application = own[0].number if own else ""
        if own and not record.application:
            self._note_unread(self._filled("application", row)[0], row)
        offices = office_codes(self._cell("priority_office", row))
        entries = applications(self._cell("priorities", row), offices)
        claimed = [entry for entry in entries if entry.number]
        record.priorities = list(dict.fromkeys(entry.number for entry in claimed))
        latest = self._latest_year(record)
        beside = [(day, entry.number) for entry in entries for day in self._beside(entry, latest)]
        dates = self._dates("priority_date", row, latest)
        record.priority_date = min([*dates, *(day for day, _ in beside)], default=None)
        if beside:
            record.priority_office = min(beside)[1][:2]
        elif claimed or offices:
            listed = [
                self._calendar.dates(column, row, latest) for column in self._filled("priority_date", row)
            ]
            each = max(listed, key=len, default=[])
            record.priority_office = first_office(claimed, offices, each, record.application)

    def _add_family(self, record: Record, row: int) -> None:
        family = self._cell("family", row).removesuffix(".0")
        listed = publications(family)
        if len(listed) < 2:
            listed = []
            # Lens lists its own ids of the members, and the lowest serves as the family's.
            family = min(filter(None, map(str.strip, family.split(";"))), default="")
            if _DIGITS.fullmatch(family):
                # Espacenet pads DOCDB's ids with a zero, which other vendors and spreadsheets drop.
                family = str(int(re.sub(r"\D", "", family)))
            if _NO_ID.fullmatch(family):
                self._note_unread(self._filled("family", row)[0], row)
            elif family not in _NO_FAMILY:
                record.family = f"{self._vendor.family}:{family}" if self._vendor.family else family
        record.members += [member.number for member in listed + publications(self._cell("members", row))]
        record.markets = sorted(set(filter(None, office_codes(self._cell("markets", row)))))

    def _add_citations(self, record: Record, row: int) -> None:
        office = "US" if record.number.startswith("US") else ""
        cells = (column.cells[row] for column in self._filled("cites", row))
        cited = (reference.number for cell in cells for reference in publications(cell, office=office))
        # Derwent's tagged text heads each list with the member that cites.
        own = {record.number, *record.members}
        record.cites = [number for number in dict.fromkeys(cited) if number not in own]
        for column in self._filled("cited_by_count", row)[:1]:
            if count := _COUNT.fullmatch(column.cells[row]):
                record.cited_by_count = int(re.sub(r"\D", "", count[1]))
            else:
                self._note_unread(column, row)

    def _add_standing(self, record: Record, row: int) -> None:
        statuses = (read_status(column.cells[row], record.number) for column in self._filled("status", row))
        record.status = next((status for status in statuses if status != "unknown"), "unknown")
        for column in self._filled("status", row)[:1]:
            if record.status == "unknown" and not says_unknown(column.cells[row]):
                self._note_unread(column, row)
        if link := re.match(r"https?://\S+", self._cell("link", row)):
            record.link = link[0]

    def _add_tags(self, record: Record, row: int) -> None:
        cells = {tag: column.cells[row].replace(VALUES, "; ") for tag, column in self.tags.items()}
        record.tags = {tag: cell for tag, cell in cells.items() if cell}


def _quoted(cell: str) -> str:
    text = " ".join(cell[:200].split())
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
