"""Text files: their encoding, and their cells whatever the separator."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice

import chardet

from patent_atlas.errors import InputError
from patent_atlas.ingest.reading import limits
from patent_atlas.ingest.reading.grid import from_grid, header_score
from patent_atlas.ingest.reading.options import ReadOptions
from patent_atlas.ingest.reading.table import Row, Table

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030")
_SEPARATORS = ",\t;|"
_REREADS = 20


def decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a warning if some bytes had to be replaced."""
    if encoding is None:
        # Only lines with other bytes tell the encodings apart, and the first may come late in a file.
        telling = islice((line for line in io.BytesIO(data) if not line.isascii()), 2_000)
        sample = data if b"\0" in data[:4096] else b"".join(telling)
        found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=200_000)
        encoding = found["encoding"] or "utf-8"
    text = data.decode(encoding, errors="replace").lstrip("\ufeff")
    if damaged := text.count("\ufffd"):
        return text, [
            f"{damaged:,} characters are damaged when read as {encoding}. "
            "If the file has another encoding, name it with --encoding."
        ]
    return text, []


def read_delimited(name: str, text: str, options: ReadOptions) -> Table:
    separator, rows = split_rows(name, text, options)
    table = from_grid(name, "TSV" if separator == "\t" else "CSV", rows, options)
    if table.rows and 1 < len(rows[-1].cells) < len(table.headers) and not text.endswith(("\n", "\r")):
        table.warnings.append(f"The file ends in the middle of line {rows[-1].line}: it may be cut short.")
    return table


def split_rows(name: str, text: str, options: ReadOptions) -> tuple[str, list[Row]]:
    """The separator that suits the text best, and the rows that it gives."""
    csv.field_size_limit(2**31 - 1)
    lines = io.StringIO(text.replace("\0", ""), newline="").readlines()
    separator = max(_SEPARATORS, key=lambda separator: _fit(lines, separator, options))
    return separator, list(_rows(name, lines, separator))


def _fit(lines: Sequence[str], separator: str, options: ReadOptions) -> tuple[int, int]:
    top = csv.reader((line[:100_000] for line in lines[: 4 * limits.BANNER_ROWS]), delimiter=separator)
    rows = list(islice(filter(any, top), limits.BANNER_ROWS))
    named = max((header_score(cells, options)[0] for cells in rows), default=0)
    widths = [len(cells) for cells in rows if len(cells) > 1]
    return named, max(map(widths.count, widths), default=0)


def _rows(name: str, lines: list[str], separator: str) -> Iterator[Row]:
    """Reads strictly, so that one stray quote can't swallow the rows below it."""
    start = reread = 0
    while start < len(lines):
        first = start
        rest = map(lines.__getitem__, range(first, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            for cells in reader:
                yield Row(start + 1, cells)
                start = first + reader.line_num
        except csv.Error:
            yield Row(start + 1, _badly_quoted(lines[start].rstrip("\r\n"), separator))
            reread += first + reader.line_num - start
            start += 1
        if reread > _REREADS * len(lines):
            raise InputError(f"{name} has unclosed quotes on many lines, such as {start}. Export it again.")


def _badly_quoted(line: str, separator: str) -> list[str]:
    if separator == "\t" or line.count('"') == 1:
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
