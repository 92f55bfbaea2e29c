"""Reads a table's date columns together, so that what one proves about the others is used."""

from datetime import date

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading.columns import Column, Columns
from patent_atlas.ingest.reading.dates import (
    column_order,
    could_be_year_first,
    find_dates,
    first_ambiguous,
    header_order,
    is_iso,
)
from patent_atlas.ingest.reading.options import DateOrder, ReadOptions

DATE_FIELDS = ("publication_date", "grant_date", "filing_date", "priority_date")


class UndecidedDates(InputError):
    """A date column could be read in two ways."""


class Calendar:
    """Knows the order of each date column, and what should be said about it."""

    def __init__(self, columns: Columns, options: ReadOptions) -> None:
        self.this_year = (options.as_of or date.today()).year + 1
        self.warnings: list[str] = []
        self._years_known = "publication_year" in columns or options.dates is not None
        dated = [column for field in DATE_FIELDS for column in columns.get(field, [])]
        unusual = {id(column): [cell for cell in column.cells if not is_iso(cell)] for column in dated}
        proved = {
            id(column): column_order(unusual[id(column)]) or header_order(column.header) for column in dated
        }
        elsewhere = set(filter(None, proved.values()))
        assumed = options.dates or (elsewhere.pop() if len(elsewhere) == 1 else None)
        self._orders: dict[int, DateOrder] = {}
        for column in dated:
            order = proved[id(column)] or assumed
            self._orders[id(column)] = order or "month-first"
            self._remark(column, unusual[id(column)], order)

    def dates(self, column: Column, row: int, latest_year: int) -> list[date]:
        return find_dates(column.cells[row], self._orders[id(column)], latest_year)

    def _remark(self, column: Column, cells: list[str], order: DateOrder | None) -> None:
        example = first_ambiguous(cells)
        if example and order is None:
            raise UndecidedDates(
                f"Nothing in “{column.header}” shows whether {example} is day-first or month-first. "
                "Say which with --dates day-first or --dates month-first."
            )
        if example and len({column_order([cell]) for cell in set(cells)} - {None}) > 1:
            self.warnings.append(
                f"“{column.header}” mixes day-first and month-first dates. {example} was read {order}."
            )
        if order == "day-first" and not self._years_known and could_be_year_first(cells, self.this_year):
            self.warnings.append(
                f"{next(filter(None, cells))} in “{column.header}” was read as day, month, year. If the year "
                "comes first, save the dates with four-digit years."
            )
        filled = [cell for cell in column.cells if cell]
        if filled and all(len(cell) == 4 and cell.isdecimal() for cell in filled):
            self.warnings.append(f"“{column.header}” gives only years, which were read as 1 January.")
