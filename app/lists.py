"""The small CSV files that analysts edit, in a spreadsheet or by hand."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from patent_atlas.app.files import swapped_in
from patent_atlas.errors import InputError
from patent_atlas.ingest.reading.sources import read_rows

_FORMULA_START = r"(?=[=+\-@])"


def read_list(path: Path, header: Sequence[str]) -> list[tuple[int, list[str]]]:
    """Each row's line and its cells in the header's order. Columns with other headers are the user's own."""
    rows = (
        [(line, [_tidied(cell) for cell in cells]) for line, cells in read_rows(path)]
        if path.exists()
        else []
    )
    heads = [[cell.casefold().replace("_", " ") for cell in cells] for _, cells in rows]
    start = next((at for at, cells in enumerate(heads) if header[0] in cells), None)
    given = list(header) if start is None else heads[start]
    found = []
    for line, cells in rows if start is None else rows[start + 1 :]:
        if any(cells[len(given) :]):
            raise InputError(
                f"{path}, line {line} has more cells than the header ({', '.join(given)}): {cells}. "
                "Put quotes around a name that holds a comma."
            )
        named = dict(zip(given, cells, strict=False))
        found.append((line, [named.get(name, "") for name in header]))
    if found and (missing := [name for name in header[:2] if name not in given]):
        raise InputError(
            f"{path} has no column named `{missing[0]}`. Its header should be: {','.join(header)}"
        )
    return found


def write_list(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    with swapped_in(path) as partial, partial.open("w", encoding="utf-8-sig", newline="") as file:
        inert = ([re.sub(f"^{_FORMULA_START}", "'", cell) for cell in row] for row in rows)
        csv.writer(file).writerows([header, *inert])


def _tidied(cell: str) -> str:
    return re.sub(f"^'{_FORMULA_START}", "", " ".join(cell.split()))
