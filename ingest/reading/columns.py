"""Decides which columns of a table feed which field."""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass

from patent_atlas.codes import find_codes
from patent_atlas.ingest.reading.fields import Match, header_key, match_header, unnumbered
from patent_atlas.ingest.reading.options import ReadOptions
from patent_atlas.ingest.reading.references import publications
from patent_atlas.ingest.reading.table import VALUES, Table
from patent_atlas.ingest.reading.vendors import Vendor, derived_columns

_EMPTY = {"", "-", "--", "—", "–", "na", "n/a", "n.a.", "#n/a", "nan", "nat", "null", "none", "<na>", "\\n"}
_EMPTY |= {"[]", "无", "暂无", "暂缺", "#value!", "#ref!", "#name?"}
_NEVER_COUNTS = ("claims", "applicants", "inventors", "cites", "members", "priorities")
"""A column with such a header often holds only how many there are."""
_LISTS = ("applicants", "owners", "inventors", "cpc", "ipc", "cites", "members", "priorities")
"""A sheet may spread these over columns such as Inventor 1 and Inventor 2."""
_OF_A_GRANT = {"patentnumber", "patentno", "patno"}
_SAMPLE = 200


@dataclass
class Column:
    headers: list[str]
    """One, unless the column is joined from several."""
    cells: list[str]
    chosen: bool = False
    """Whether the user named it."""

    @property
    def header(self) -> str:
        return self.headers[0]

    def sample(self) -> list[str]:
        filled = [cell for cell in self.cells if cell]
        return filled[:: len(filled) // _SAMPLE + 1]


Columns = dict[str, list[Column]]
"""By field, the best first."""


def map_columns(table: Table, vendor: Vendor, options: ReadOptions) -> Columns:
    columns: Columns = defaultdict(list)
    for field, headers, cells in derived_columns(table, vendor):
        columns[field].append(Column(headers, [_tidy(cell) for cell in cells]))
    chosen = {field: find_column(table, header) for field, header in options.columns.items()}
    taken = {column.header for column in chosen.values() if column}
    sure = set()
    matches = sorted(_matches(table, vendor))
    numbers = [_column(table, index) for match, index in matches if match.field == "number"]
    for match, index in matches:
        if table.headers[index] in taken or (match.vague and match.field in sure):
            continue
        column = _column(table, index)
        if match.field in _NEVER_COUNTS and _holds_counts(column):
            continue
        if match.field == "number" and _holds_counts(column) and not all(map(_holds_counts, numbers)):
            continue
        if not match.vague or _looks_right(match.field, column):
            columns[match.field].append(column)
            if not match.vague and any(column.cells):
                sure.add(match.field)
    for field in columns.keys() & _LISTS:
        columns[field] = _pooled(columns[field])
    if grants := [c for c in columns.get("number", [])[1:] if header_key(c.header) in _OF_A_GRANT]:
        columns["number"] = [column for column in columns["number"] if column not in grants] or grants
        columns["grant_number"] += grants
    for field, named in chosen.items():
        if named:
            columns[field] = [Column(named.headers, named.cells, chosen=True)]
        elif not options.columns[field]:
            columns.pop(field, None)
    return dict(columns)


def find_column(table: Table, header: str) -> Column | None:
    """The column with this header, else one whose header differs only in case or punctuation."""
    if not header:
        return None
    if header in table.headers:
        return _column(table, table.headers.index(header))
    keys = [header_key(other) for other in table.headers]
    key = header_key(header)
    return _column(table, keys.index(key)) if key and key in keys else None


def holds_numbers(column: Column) -> bool:
    """Whether most cells are publication numbers complete with their offices."""
    sample = column.sample()
    return 2 * sum(bool(publications(cell[:200])) for cell in sample) > len(sample)


def _matches(table: Table, vendor: Vendor) -> list[tuple[Match, int]]:
    special = {header_key(header): field for header, field in vendor.columns.items()}
    keys = set(map(header_key, table.headers))
    matches = []
    for index, header in enumerate(table.headers):
        field = special.get(header_key(header))
        if field:
            matches.append((Match(field, False, -1, False), index))
        elif field is None and (match := match_header(header[:200]) or _in_series(header[:200], keys)):
            matches.append((match, index))
    return matches


def _in_series(header: str, keys: set[str]) -> Match | None:
    """A series has a first or a second. IPC4 alone holds codes cut to four characters."""
    stem = unnumbered(header)
    if keys.isdisjoint(header_key(f"{stem} {place}") for place in (1, 2)):
        return None
    match = match_header(stem)
    return match if match and match.field in _LISTS else None


def _pooled(columns: list[Column]) -> list[Column]:
    """Joins the columns whose headers are the same but for a running number."""
    alike: defaultdict[str, list[Column]] = defaultdict(list)
    for column in columns:
        alike[header_key(unnumbered(column.header[:200]))].append(column)
    return [parts[0] if len(parts) == 1 else _joined(parts) for parts in alike.values()]


def _joined(parts: list[Column]) -> Column:
    rows = zip(*(part.cells for part in parts), strict=True)
    cells = [VALUES.join(dict.fromkeys(filter(None, row))) for row in rows]
    return Column([header for part in parts for header in part.headers], cells)


def _holds_counts(column: Column) -> bool:
    return any(column.cells) and all(len(cell) < 5 and cell.isdecimal() for cell in column.cells if cell)


def _looks_right(field: str, column: Column) -> bool:
    if field == "number":
        return holds_numbers(column) or header_key(column.header) in ("专利号", "專利號")
    if field in ("cpc", "ipc"):
        return any(map(find_codes, column.sample()))
    if field == "cited_by_count":
        return all(cell.isdecimal() for cell in column.sample())
    return True


def _column(table: Table, index: int) -> Column:
    return Column([table.headers[index]], [_tidy(cell) for cell in table.column(index)])


def _tidy(cell: str) -> str:
    """Without the marks for "empty", and without the wrappings of spreadsheets and scripts."""
    cell = cell.strip(" \t\r\n\xa0\u3000\u200b\ufeff")
    if len(cell) < 8 and cell.lower().strip(VALUES) in _EMPTY:
        return ""
    if cell.startswith(("['", '["')) and cell.endswith(("']", '"]')):
        return _unlisted(cell)
    if cell.startswith("=") and (
        formula := re.fullmatch(r'=(?:HYPERLINK\("[^"]*"[,;] ?)?"([^"]*)"\)?', cell)
    ):
        return formula[1]
    return cell


def _unlisted(cell: str) -> str:
    """A list that a script saved as its `repr`."""
    try:
        values = ast.literal_eval(cell.replace("' '", "', '").replace("'\n '", "', '"))
        return VALUES.join(values).encode(errors="replace").decode()
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return cell
