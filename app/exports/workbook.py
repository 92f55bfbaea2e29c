"""Sheets as a formatted Excel workbook. Text is always written as text, so no cell can be a formula."""

from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any

import polars as pl
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from patent_atlas.app.exports.sheets import Sheet
from patent_atlas.app.exports.tables import plain_text
from patent_atlas.app.summary import counted
from patent_atlas.progress import Progress

MOST_ROWS = 1_048_575
MOST_CHARACTERS = 32_767
WIDEST = 60
_HEADER = {"bold": True, "font_color": "white", "bg_color": "#1F3A5F"}
_OPTIONS = {"constant_memory": True, "nan_inf_to_errors": True}


def write_workbook(sheets: Sequence[Sheet], path: Path, progress: Progress) -> list[str]:
    """Write the sheets that have rows, after one that lists them. Returns what Excel's limits left out."""
    fitted = [_fitted(sheet) for sheet in sheets if not sheet.table.is_empty()]
    about = pl.DataFrame(
        [(sheet.name, len(sheet.table), sheet.meaning, remark) for sheet, remark in fitted],
        schema={"sheet": pl.String, "rows": pl.Int64, "holds": pl.String, "note": pl.String},
        orient="row",
    )
    written = [Sheet("About", "", about), *(sheet for sheet, _ in fitted if not sheet.table.is_empty())]
    try:
        with Workbook(str(path), _OPTIONS) as book:
            book.set_properties({"title": "Patent Atlas", "created": datetime(2000, 1, 1)})
            for done, sheet in enumerate(written):
                progress("Writing the workbook", done, len(written))
                _write_sheet(book, sheet)
    except FileCreateError as error:
        raise error.args[0] from None
    progress("Writing the workbook", len(written), len(written))
    return [remark for _, remark in fitted if remark]


def _fitted(sheet: Sheet) -> tuple[Sheet, str | None]:
    if len(sheet.table) > MOST_ROWS:
        return Sheet(sheet.name, sheet.meaning, sheet.table.clear()), (
            f"{sheet.name} is left out: it has {len(sheet.table):,} rows, and an Excel sheet holds {MOST_ROWS:,}. "
            "`export csv` and `export parquet` have no limit."
        )
    table = plain_text(sheet.table)
    texts = [column for column in table if column.dtype == pl.String]
    too_long = sum(int((column.str.len_chars() >= MOST_CHARACTERS).sum()) for column in texts)
    table = table.with_columns(pl.col(pl.String).str.head(MOST_CHARACTERS - 1))
    remark = (
        f"{sheet.name} has {counted(too_long, 'cell')} cut at Excel's limit of {MOST_CHARACTERS:,} characters. "
        "`export csv` and `export parquet` have the whole text."
    )
    return Sheet(sheet.name, sheet.meaning, table), remark if too_long else None


def _write_sheet(book: Workbook, sheet: Sheet) -> None:
    page, table = book.add_worksheet(sheet.name), sheet.table
    header = book.add_format(_HEADER)
    for at, column in enumerate(table):
        page.set_column(at, at, _width(column), book.add_format({"num_format": _number_format(column)}))
        page.write_string(0, at, column.name.replace("_", " ").capitalize(), header)
    page.freeze_panes(1, 1)
    page.autofilter(0, 0, len(table), table.width - 1)
    page.repeat_rows(0)
    page.set_landscape()
    page.fit_to_pages(1, 0)
    for line, row in enumerate(table.iter_rows(), 1):
        for at, value in enumerate(row):
            _write_cell(page, line, at, value)


def _write_cell(page: Any, line: int, at: int, value: Any) -> None:
    if isinstance(value, date) and value.year < 1900:
        value = value.isoformat()
    if isinstance(value, str):
        # XlsxWriter would take <r>...</r> for its own XML.
        page.write_string(line, at, f"{value} " if value.endswith("</r>") else value)
    elif value is not None:
        page.write(line, at, value)


def _width(column: pl.Series) -> int:
    """In characters, a Chinese one counting as two."""
    text = column.head(1_000).cast(pl.String)
    lengths = (text.str.len_chars() + text.str.len_bytes()) // 2
    usual = 8 if column.dtype.is_float() else int(lengths.quantile(0.95, "higher") or 0)
    return min(max(usual + 2, len(column.name) + 4), WIDEST)


def _number_format(column: pl.Series) -> str:
    is_year = column.name.endswith("year")
    if column.dtype.is_float():
        return "0.0%" if column.name.endswith("share") else "0.0" if is_year else "#,##0.000"
    if column.dtype.is_integer():
        return "0" if is_year else "#,##0"
    return "yyyy-mm-dd" if column.dtype == pl.Date else "General"
