"""Finds the table in a grid of cells: under banner rows, and among empty rows and repeated headers."""

from collections.abc import Sequence

from patent_atlas.ingest.reading import limits
from patent_atlas.ingest.reading.fields import fields_named
from patent_atlas.ingest.reading.options import ReadOptions
from patent_atlas.ingest.reading.table import Row, Table, check_shape
from patent_atlas.records import Rejection


def header_score(cells: Sequence[str], options: ReadOptions) -> tuple[int, int]:
    """How much a row looks like the header: by the fields that it names, then by its filled cells."""
    filled = [cell for cell in cells[: limits.COLUMNS] if cell.strip()]
    named = len(fields_named(filled, options))
    # A banner such as "Date:, 3 May" names one field by chance.
    return named if named > 1 else 0, len(filled)


def from_grid(name: str, container: str, grid: Sequence[Row], options: ReadOptions) -> Table:
    rows = [row for row in grid if any(cell.strip() for cell in row.cells)]
    if not rows:
        return Table(container, [], [])
    top = max(range(min(len(rows), limits.BANNER_ROWS)), key=lambda i: _rank(rows[i], options))
    headers = [cell.strip().lstrip("\ufeff") for cell in rows[top].cells]
    check_shape(name, len(rows), len(headers))
    table = Table(container, headers, [])
    for line, cells in rows[top + 1 :]:
        if cells[1:] == rows[top].cells[1:] and cells[0].strip('\ufeff" ') == headers[0]:
            table.rejected.append(Rejection(line, "repeats the header"))
        elif any(cell.strip() for cell in cells[len(headers) :]):
            reason = (
                f"has {len(cells)} cells under {len(headers)} headers: quote cells that hold the separator"
            )
            table.rejected.append(Rejection(line, reason))
        else:
            table.rows.append(Row(line, cells[: len(headers)] + [""] * (len(headers) - len(cells))))
    return table


def _rank(row: Row, options: ReadOptions) -> tuple[int, bool, int]:
    named, filled = header_score(row.cells, options)
    return named, "number" in fields_named(row.cells[: limits.COLUMNS], options), filled
