"""Finds each row's publication number, whichever way the table gives it."""

import re

from patent_atlas.ingest.reading.columns import Column, Columns, holds_numbers
from patent_atlas.ingest.reading.references import Reference, applications, office_code, publications
from patent_atlas.ingest.reading.vendors import Vendor
from patent_atlas.numbers import compact, normalise_number

_US_LIKE = re.compile(r"(?:RE|PP|D|H)?\d{5,8}(?:[A-Z]\d?)?|20\d{8,9}(?:[A-Z]\d)?")
_OFFICE_BY_HEADER = {"番号": "JP", "번호": "KR", "號": "TW", "专利号": "CN", "申请号": "CN", "公": "CN"}
"""A header's word for "number" shows whose gazette the numbers are from."""
_LONGEST_REFERENCE = 64


def first_cell(columns: Columns, field: str, row: int) -> str:
    """The row's cell in the best column of a field that has one."""
    for column in columns.get(field, ()):
        if column.cells[row]:
            return column.cells[row]
    return ""


class Numbering:
    def __init__(self, columns: Columns, vendor: Vendor) -> None:
        self._columns = columns
        self._office = vendor.office
        self._own_references = False
        self.warnings: list[str] = []
        numbers = [*columns.get("number", []), *columns.get("grant_number", [])]
        main = next((column for column in numbers if any(column.cells)), None)
        described = not {"title", "abstract"}.isdisjoint(columns)
        self._by_application = "number" not in columns and "application" in columns and described
        self.found = bool(numbers) or self._by_application
        if self._by_application:
            main = columns["application"][0]
            self.warnings.append(f"There are no publication numbers, so “{main.header}” identifies the rows.")
        if main and not self._office and not holds_numbers(main):
            self._interpret(main, described)

    def _interpret(self, column: Column, described: bool) -> None:
        """Decides what a column of numbers without offices is."""
        sample = [compact(cell.removesuffix(".0")[:_LONGEST_REFERENCE]) for cell in column.sample()]
        if any(office_code(cell) for offices in self._columns.get("office", []) for cell in offices.sample()):
            return
        if column.header.lower() == "number" and not (described or column.chosen):
            self.found = False
        elif office := next(
            (office for word, office in _OFFICE_BY_HEADER.items() if word in column.header), ""
        ):
            self._office = office
        elif 2 * sum(bool(_US_LIKE.fullmatch(text)) for text in sample) > len(sample):
            self._office = "US"
            self.warnings.append(
                f"The numbers in “{column.header}” name no office and were read as US numbers. If they are "
                "not, add a column of office codes and name it with --column office=HEADER."
            )
        elif column.chosen or "abstract" in self._columns:
            self._own_references = True
            self.warnings.append(
                f"“{column.header}” holds no patent numbers; its values are used as they are."
            )

    def office(self, row: int) -> str:
        return office_code(first_cell(self._columns, "office", row)) or self._office

    def written(self, row: int) -> str:
        fields = (
            ("number", "grant_number", "application") if self._by_application else ("number", "grant_number")
        )
        return next(filter(None, (first_cell(self._columns, field, row) for field in fields)), "")

    def numbers(self, row: int) -> list[Reference]:
        """The row's own publication first, then the others that its number cells name."""
        office = self.office(row)
        kind = first_cell(self._columns, "kind", row).upper()
        granted = first_cell(self._columns, "grant_number", row)
        found: list[Reference] = []
        for column in self._columns.get("number", ()):
            own_kind = "" if granted and not kind.startswith("A") else kind
            if found := publications(column.cells[row], office=office, kind=own_kind):
                break
        if granted:
            found += publications(granted, office=office, kind="" if found and kind[:1] == "A" else kind)
        if not found and self._by_application:
            return self._from_application(row, office)
        if not found and self._own_references:
            reference = compact(self.written(row))
            if len(reference) <= _LONGEST_REFERENCE and any(map(str.isdigit, reference)):
                return [Reference(reference, "")]
        return found

    def _from_application(self, row: int, office: str) -> list[Reference]:
        """Application 11/217,391 is not patent 11,217,391, so short serials are marked APP."""
        for application, *_ in applications(first_cell(self._columns, "application", row), [office]):
            serial = application[2:]
            if number := normalise_number(application[:2] + ("APP" if len(serial) < 12 else "") + serial):
                return [Reference(number, "")]
        return []
