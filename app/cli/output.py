"""Rows on stdout, as a table, CSV or JSON. They are printed as they arrive, and nothing is cut off."""

import csv
import io
import json
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, Literal

from patent_atlas.app.cells import CONTROL_CHARACTERS, no_formula
from patent_atlas.graph.values import as_json, as_text

Format = Literal["table", "csv", "json"]
Rows = Iterator[Sequence[Any]]

MEASURED_ROWS = 1_000
WIDEST_PADDING = 70
NARROWEST_WRAP = 18
GAP = "  "
_CONTROL = re.compile(CONTROL_CHARACTERS)


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]], format: Format) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    # A query that fails at its first row then prints no header.
    rows = iter(rows)
    rows = chain(list(islice(rows, 1)), rows)
    {"table": _print_table, "csv": _print_csv, "json": _print_json}[format](columns, rows)


def _print_csv(columns: Sequence[str], rows: Rows) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows(
        map(_csv_cell, row) for row in chain([columns], rows)
    )


def _csv_cell(value: Any) -> str:
    text = _CONTROL.sub(" ", as_text(value))
    return text if isinstance(value, int | float) else no_formula(text)


def _print_json(columns: Sequence[str], rows: Rows) -> None:
    """One array, with an object on each line."""
    opening = "["
    for row in rows:
        line = json.dumps(dict(zip(columns, as_json(row), strict=True)), ensure_ascii=False)
        sys.stdout.write(f"{opening}\n" + _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", line))
        opening = ","
    print("[]" if opening == "[" else "\n]")


def _print_table(columns: Sequence[str], rows: Rows) -> None:
    """The first rows set the columns' widths. On a terminal, long text wraps within its column."""
    from rich.cells import cell_len

    first = list(islice(rows, MEASURED_ROWS))
    header = [_table_cell(name) for name in columns]
    widths = [
        max([cell_len(name), *(cell_len(_table_cell(row[at])) for row in first)])
        for at, name in enumerate(header)
    ]
    numeric = [any(type(row[at]) in (int, float) for row in first) for at in range(len(columns))]
    wrapping = sys.stdout.isatty()
    widths = _fitted(widths) if wrapping else [min(width, WIDEST_PADDING) for width in widths]
    for row in chain([header, ["-" * width for width in widths]], first, rows):
        cells = [_table_cell(value) for value in row]
        pieces = [
            _wrapped(cell, width) if wrapping else [cell] for cell, width in zip(cells, widths, strict=True)
        ]
        for line in range(max(map(len, pieces), default=0)):
            texts = [lines[line] if line < len(lines) else "" for lines in pieces]
            padded = (
                (str.rjust if right else str.ljust)(text, width + len(text) - cell_len(text))
                for text, width, right in zip(texts, widths, numeric, strict=True)
            )
            print(GAP.join(padded).rstrip())


def _table_cell(value: Any) -> str:
    shown = float(f"{value:.6g}") if isinstance(value, float) and abs(value) < 1_000 else value
    return " ".join(_CONTROL.sub(" ", as_text(shown)).split())


def _fitted(widths: list[int]) -> list[int]:
    """The widest columns give way until the table fits the terminal."""
    room = shutil.get_terminal_size().columns - len(GAP) * (len(widths) - 1)
    fitting = (most for most in range(room, NARROWEST_WRAP, -1) if sum(min(w, most) for w in widths) <= room)
    most = next(fitting, NARROWEST_WRAP)
    return [min(width, most) for width in widths]


def _wrapped(text: str, width: int) -> list[str]:
    from rich.cells import cell_len, chop_cells

    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return lines or [""]
