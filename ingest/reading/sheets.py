"""Workbooks, and the HTML tables that some vendors save under a workbook's name."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from lxml import etree
from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading.files import ZIP, NotPatents, reporting_damage
from patent_atlas.ingest.reading.grid import from_grid
from patent_atlas.ingest.reading.options import ReadOptions
from patent_atlas.ingest.reading.table import Row, Table, cell_text, check_shape

OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@contextmanager
def reporting_failure(name: str, kind: str) -> Iterator[None]:
    """For readers written in Rust, whose panics on damaged files are no `Exception`."""
    try:
        yield
    except (KeyboardInterrupt, SystemExit, InputError):
        raise
    except BaseException as error:
        reason = str(error).partition("\n")[0]
        raise InputError(f"{name} can't be read as {kind}: {reason}. Save it again, or as CSV.") from error


def read_workbook(name: str, data: bytes, options: ReadOptions) -> list[Table]:
    if data.startswith(ZIP):
        _check_parts(name, data)
    elif not any(stream.encode("utf-16-le") in data for stream in ("Workbook", "Book", "EncryptedPackage")):
        raise NotPatents(f"{name} is a document, not a table of patents.")
    tables = []
    with reporting_failure(name, "a workbook"):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        hidden = {
            sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible
        }
    for title in titles:
        with reporting_failure(name, "a workbook"):
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=True)
            check_shape(name, sheet.total_height, sheet.total_width)
            values = sheet.to_python(skip_empty_area=False)
            with suppress(MergedCellsNotSupported):
                _fill_down(values, sheet.merged_cell_ranges)
        filled = ((line, row) for line, row in enumerate(values, 1) if row.count("") < len(row))
        grid = [Row(line, [cell_text(value) for value in row]) for line, row in filled]
        tables.append(from_grid(name, "Excel", grid, options))
        tables[-1].sheet = title
        if title in hidden:
            tables[-1].warnings.append(f"Sheet “{title}” is hidden, and was read. Delete it to leave it out.")
    return tables


def _fill_down(values: list[list[Any]], merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A cell that is merged over several rows belongs to each of them."""
    for (top, left), (bottom, _) in merged:
        for below in range(top + 1, min(bottom + 1, len(values))):
            if left >= len(values[top]) or values[top][left] == "" or values[below][left] != "":
                break
            values[below][left] = values[top][left]


def _check_parts(name: str, data: bytes) -> None:
    """The reader allocates the whole rectangle, so one cell in a far corner could exhaust the memory."""
    with reporting_damage(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(part.startswith("xl/") or part == "content.xml" for part in archive.namelist()):
            raise NotPatents(f"{name} is a document, not a table of patents.")
        for part in archive.namelist():
            if part.endswith(".xml") and "sharedStrings" not in part:
                xml = archive.read(part)
                # Cells that are only formatted close themselves, and take no room.
                rows = re.findall(rb"""\sr=["'][A-Z]+(\d{4,10})["'][^<>/]*>""", xml)
                columns = set(re.findall(rb"""\sr=["']([A-Z]{2,7})\d+["'][^<>/]*>""", xml))
                check_shape(name, max(map(int, rows), default=1), max(map(_position, columns), default=26))


def _position(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def read_html(name: str, text: str, options: ReadOptions) -> list[Table]:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    page = etree.fromstring(text.encode(errors="replace"), parser)
    if page is None:
        return []
    for element in page.iter("br", "p", "div"):
        element.tail = "\n" + (element.tail or "")
    tables = []
    for element in page.xpath("//table[not(.//table)]"):
        tables.append(from_grid(name, "HTML", list(_html_rows(name, element)), options))
    return tables


def _html_rows(name: str, table: Any) -> Iterator[Row]:
    """Gives a cell that spans rows to each of them, and keeps the cells after a wide one in their columns."""
    above: list[tuple[str, int]] = []
    for line, row in enumerate(table.iter("tr"), 1):
        spanning = {place: (text, rows - 1) for place, (text, rows) in enumerate(above) if rows > 1}
        above = []
        for cell in row.iterchildren("td", "th"):
            while len(above) in spanning:
                above.append(spanning[len(above)])
            rows = _span(cell, "rowspan")
            above += [("".join(cell.itertext()), rows), *[("", rows)] * (_span(cell, "colspan") - 1)]
            check_shape(name, line, len(above))
        above += [spanning.get(place, ("", 1)) for place in range(len(above), max(spanning, default=-1) + 1)]
        check_shape(name, line, len(above))
        yield Row(line, [text for text, _ in above])


def _span(cell: Any, attribute: str) -> int:
    span = cell.get(attribute, "").strip()
    return int(span) if re.fullmatch("[1-9][0-9]{0,2}", span) else 1
