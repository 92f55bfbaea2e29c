"""The small CSV files that analysts edit, in a spreadsheet or by hand. They may add columns of their own."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from patent_atlas.app.cells import no_formula
from patent_atlas.app.files import swapped_in
from patent_atlas.errors import InputError
from patent_atlas.ingest.reading.sources import read_rows
from patent_atlas.numbers import compact


def read_list(path: Path, header: Sequence[str]) -> list[tuple[int, list[str]]]:
    """Each row's line, and its cells in the header's order."""
    return [(line, cells[: len(header)]) for line, cells in _read(path, header)[1]]


def write_list(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A row that the file has already, by its first two cells, keeps what is in the user's own columns."""
    own, before = _read(path, header)
    kept = {(compact(cells[0]), compact(cells[1])): cells[len(header) :] for _, cells in before}
    whole = ([*row, *kept.get((compact(row[0]), compact(row[1])), [])] for row in rows)
    with swapped_in(path) as partial, partial.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(no_formula, row) for row in [[*header, *own], *whole])


def _read(path: Path, header: Sequence[str]) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The user's own headers, and the rows with their cells after ours. The header row may be missing."""
    rows = [(line, list(map(_tidied, cells))) for line, cells in read_rows(path)] if path.exists() else []
    heads = [[cell.casefold().replace("_", " ") for cell in cells] for _, cells in rows]
    start = next(
        (at for at, cells in enumerate(heads) if header[0] in cells or (not at and header[1] in cells)), None
    )
    given, body = (list(header), rows) if start is None else (heads[start], rows[start + 1 :])
    if body and (missing := [name for name in header[:2] if name not in given]):
        raise InputError(
            f"{path} has no column named `{missing[0]}`. Its header should be: {','.join(header)}"
        )
    own = [at for at, name in enumerate(given) if name not in header]
    places = [*(given.index(name) if name in given else -1 for name in header), *own]
    for line, cells in body:
        if any(cells[len(given) :]):
            raise InputError(
                f"{path}, line {line} has more cells than the header ({', '.join(given)}): {cells}. "
                "Put quotes around a name that holds a comma."
            )
    ordered = [(line, [cells[at] if 0 <= at < len(cells) else "" for at in places]) for line, cells in body]
    return [rows[start or 0][1][at] for at in own], ordered


def _tidied(cell: str) -> str:
    cell = " ".join(cell.split())
    return cell[1:] if cell == no_formula(cell[1:]) else cell
