"""Reads the tables of one file into records, and accounts for every row in its report."""

from collections import Counter
from collections.abc import Sequence

import msgspec

from patent_atlas.ingest.reading.columns import find_column, holds_numbers, map_columns
from patent_atlas.ingest.reading.fields import header_key
from patent_atlas.ingest.reading.files import NotPatents
from patent_atlas.ingest.reading.options import ReadOptions
from patent_atlas.ingest.reading.references import publications
from patent_atlas.ingest.reading.rows import RowReader
from patent_atlas.ingest.reading.table import Table
from patent_atlas.ingest.reading.vendors import recognise
from patent_atlas.records import ImportReport, Record, Rejection

_COMMON_CAPS = (1_000, 10_000, 65_535, 1_048_575)
_FIELDS = [field for field in Record.__struct_fields__ if field != "line"]
_LISTS = [field for field in _FIELDS if isinstance(getattr(Record(""), field), list)]
_SINGLE = [field for field in _FIELDS if field not in _LISTS]
_SHOWN_HEADERS = 30


class Sheet:
    """A table with its columns understood."""

    def __init__(self, table: Table, options: ReadOptions) -> None:
        self.table = table
        self.vendor = recognise(table)
        self.columns = map_columns(table, self.vendor, options)
        self.reader = RowReader(table, self.vendor, self.columns, options)

    @property
    def format(self) -> str:
        return f"{self.vendor.name} {self.table.container}".strip()

    def mapping(self) -> dict[str, list[str]]:
        return {
            field: list(dict.fromkeys(header for column in columns for header in column.headers))
            for field, columns in self.columns.items()
        }


def best_first(tables: Sequence[Table], options: ReadOptions) -> list[Sheet]:
    sheets = [Sheet(table, options) for table in tables if table.headers]
    return sorted(
        sheets,
        key=lambda sheet: (not (sheet.reader.numbering.found and sheet.table.rows), -len(sheet.columns)),
    )


def import_tables(
    name: str, tables: Sequence[Table], options: ReadOptions
) -> tuple[list[Record], ImportReport]:
    sheets = best_first(tables, options)
    if not sheets:
        raise NotPatents(f"{name} holds no patents: it has no rows. Check that the export finished.")
    best = sheets[0]
    if not best.reader.numbering.found:
        raise NotPatents(_no_number_column(name, best.table))
    report = ImportReport(format=best.format)
    records: list[Record] = []
    # Other sheets often list citations or statistics, which have numbers but describe no patent.
    wanted = [sheet for sheet in sheets if sheet is best or _continues(sheet, best)]
    for sheet in wanted:
        records += _read(sheet, report, f" (sheet {sheet.table.sheet})" if len(wanted) > 1 else "")
    report.warnings += [
        f"Sheet “{sheet.table.sheet}” was left out: it is no table of patents."
        for sheet in sheets
        if sheet not in wanted and sheet.table.sheet
    ]
    if not records:
        raise NotPatents(_no_records(name, report))
    _summarise(report, records, wanted, options)
    return records, report


def _continues(sheet: Sheet, best: Sheet) -> bool:
    described = not {"title", "abstract"}.isdisjoint(sheet.columns)
    return sheet.reader.numbering.found and (described or sheet.table.headers == best.table.headers)


def _read(sheet: Sheet, report: ImportReport, where: str) -> list[Record]:
    table = sheet.table
    results = [sheet.reader.read(row) for row in _in_sequence(table)]
    records = [result for result in results if isinstance(result, Record)]
    rejected = [*table.rejected, *(result for result in results if isinstance(result, Rejection))]
    report.rows += len(table.rows) + len(table.rejected)
    report.rejected += [Rejection(r.line, r.reason + where) for r in sorted(rejected, key=lambda r: r.line)]
    report.warnings += [*table.warnings, *sheet.reader.warnings()]
    if len(table.rows) in (sheet.vendor.caps or _COMMON_CAPS):
        report.warnings.append(
            f"There are exactly {len(table.rows):,} rows, which looks like an export cap. If the search found "
            "more, export it in parts, such as by year, and add them all."
        )
    groups: dict[str, list[Record]] = {}
    for record in records:
        groups.setdefault(record.number, []).append(record)
    if not sheet.vendor.row_per_value:
        report.duplicates += [
            Rejection(record.line, f"{number} is also on line {first.line}{where}")
            for number, (first, *others) in groups.items()
            for record in others
        ]
    elif len(groups) < len(records):
        report.warnings.append(
            f"Rows of one publication were joined: {len(records):,} rows gave {len(groups):,}."
        )
    return sorted((record for group in groups.values() for record in _folded(group)), key=lambda r: r.line)


def _in_sequence(table: Table) -> list[int]:
    """PatentsView numbers the rows of a publication, and the first holds its main code."""
    places = [place for place, header in enumerate(table.headers) if header_key(header).endswith("sequence")]
    ranks = [[(len(row.cells[place]), row.cells[place]) for place in places] for row in table.rows]
    return sorted(range(len(ranks)), key=ranks.__getitem__)


def _folded(rows: list[Record]) -> list[Record]:
    """Joins the rows of one publication that differ only in their lists, such as a row for each applicant."""
    if len(rows) == 1:
        return rows
    alike: dict[bytes, list[Record]] = {}
    for record in rows:
        alike.setdefault(msgspec.json.encode([getattr(record, field) for field in _SINGLE]), []).append(
            record
        )
    for records in alike.values():
        for field in _LISTS:
            values = (value for record in records for value in getattr(record, field))
            setattr(records[0], field, list(dict.fromkeys(values)))
    return [records[0] for records in alike.values()]


def _summarise(
    report: ImportReport, records: list[Record], sheets: list[Sheet], options: ReadOptions
) -> None:
    for sheet in sheets:
        for field, headers in sheet.mapping().items():
            report.columns[field] = list(dict.fromkeys([*report.columns.get(field, []), *headers]))
        report.columns |= {f"tag {tag}": column.headers for tag, column in sheet.reader.tags.items()}
    used = {header for headers in report.columns.values() for header in headers}
    every = dict.fromkeys(header for sheet in sheets for header in sheet.table.headers)
    report.unused_columns = [header for header in every if header and header not in used]
    given = Counter(field for record in records for field in msgspec.to_builtins(record))
    report.coverage = {field: given[field] for field in _FIELDS if given[field]}
    asked = {f"--column {field}={header}": header for field, header in options.columns.items() if header}
    for option, header in (asked | {f"the tag {tag}": tag for tag in options.tags}).items():
        if header_key(header) not in map(header_key, every):
            report.warnings.append(
                f"There is no column “{header}” here, so {option} does not apply to this file."
            )


def _no_number_column(name: str, table: Table) -> str:
    headers = [" ".join(header[:60].split()) for header in table.headers if header]
    shown = ", ".join(headers[:_SHOWN_HEADERS]) + (", …" if len(headers) > _SHOWN_HEADERS else "")
    if any(len(found.number) > 7 for header in headers for found in publications(header)):
        return f"{name} has no header row: it starts with {shown}.\nAdd one, with `number` above the numbers."
    columns = (find_column(table, header) for header in table.headers[: 4 * _SHOWN_HEADERS])
    likely = next((column.header for column in columns if column and holds_numbers(column)), "HEADER")
    option = f"number={likely}" if likely.isalnum() else f'"number={likely}"'
    return f"{name} has no column with publication numbers. Its columns: {shown}.\nName one with --column {option}."


def _no_records(name: str, report: ImportReport) -> str:
    if not report.rejected:
        return f"{name} holds no patents: it has a header but no rows. Check that the search found something."
    first = report.rejected[0]
    return (
        f"{name} holds no patents: every row was rejected. Line {first.line}: {first.reason}.\n"
        "If the numbers are in another column, name it with --column number=HEADER."
    )
