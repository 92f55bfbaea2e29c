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
_APPLICATION_FORMS = {
    "CN": re.compile(r"(?:CN ?)?ZL[\d. ]{8,16}X?|(?:CN ?)?\d{4} ?\d ?\d{7}\.[\dXx]"),
    "US": re.compile(r"(?:US ?)?\d\d/\d{3},?\d{3}"),
    "WO": re.compile(r"PCT ?/ ?[A-Z]{2} ?\d{2,4}/\d{5,6}"),
}
"""Application numbers that a portfolio sheet lists among its patent numbers."""


def first_cell(columns: Columns, field: str, row: int) -> str:
    """The row's cell in the best column of a field that has one."""
    for column in columns.get(field, ()):
        if column.cells[row]:
            return column.cells[row]
    return ""


class Numbering:
    def __init__(self, columns: Columns, vendor: Vendor) -> None:
        self._columns = columns
        self._vendor = vendor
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
        for offices in self._columns.get("office", []):
            if any(map(office_code, offices.sample())):
                self._doubt_country(offices, column)
                return
        if all(_APPLICATION_FORMS["CN"].fullmatch(cell) for cell in column.sample()):
            self._office = "CN"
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

    def _doubt_country(self, offices: Column, numbers: Column) -> None:
        vague = offices.header.lower() == "country" and not offices.chosen
        if vague and not self._vendor.name and "kind" not in self._columns:
            self.warnings.append(
                f"The numbers in “{numbers.header}” took their offices from “{offices.header}”. If that is the "
                "applicant's country, leave it out with --column office=."
            )

    def application(self, row: int) -> str:
        """The row's number, if that is written as only an application's is."""
        written = first_cell(self._columns, "number", row)
        for office, form in _APPLICATION_FORMS.items():
            if form.fullmatch(written) and (not written[0].isdigit() or self.office(row) == office):
                return written
        return ""

    def fault(self, row: int) -> str:
        """Why the row's number can't be read."""
        written = self.written(row)
        if re.search(r"\d[eE]\+\d", written):
            return "was rounded by a spreadsheet: format the column as text and fill it again"
        if _US_LIKE.fullmatch(compact(written)):
            return "names no office: put its code, such as US, in front"
        return "is no publication number"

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
        application = self.application(row)
        for column in self._columns.get("number", ()):
            if application and column.cells[row] == application:
                continue
            own_kind = "" if granted and not kind.startswith("A") else kind
            if found := publications(column.cells[row], office=office, kind=own_kind):
                break
        if granted:
            found += publications(granted, office=office, kind="" if found and kind[:1] == "A" else kind)
        if not found and (application or self._by_application):
            return self._from_application(
                application or first_cell(self._columns, "application", row), office
            )
        if not found and self._own_references:
            reference = compact(self.written(row))
            if len(reference) <= _LONGEST_REFERENCE and any(map(str.isdigit, reference)):
                return [Reference(reference, "")]
        return found

    def _from_application(self, cell: str, office: str) -> list[Reference]:
        """Application 11/217,391 is not patent 11,217,391, so short serials are marked APP."""
        for application, *_ in applications(cell, [office]):
            serial = application[2:]
            if number := normalise_number(application[:2] + ("APP" if len(serial) < 12 else "") + serial):
                return [Reference(number, "")]
        return []
