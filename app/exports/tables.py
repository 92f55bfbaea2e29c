"""The star schema as a folder of CSV or Parquet files, described by a Frictionless data package."""

import io
import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import polars as pl

from patent_atlas.app.cells import CONTROL_CHARACTERS, FORMULA_START, no_formula
from patent_atlas.app.exports.declaration import Table
from patent_atlas.app.exports.reading import read_star_tables
from patent_atlas.app.exports.star import TABLES
from patent_atlas.app.files import swapped_in
from patent_atlas.errors import InputError
from patent_atlas.graph.database import Database
from patent_atlas.graph.values import as_text
from patent_atlas.progress import Progress

DESCRIPTOR = "datapackage.json"
PACKAGE = "patent-atlas"
_MEDIA_TYPES = {"csv": "text/csv", "parquet": "application/vnd.apache.parquet"}


def stage_tables(database: Database, format: str, folder: Path, swaps: ExitStack, progress: Progress) -> None:
    """Write every file beside its place. They all move in when `swaps` closes, the descriptor first."""
    formats = _formats_written(folder)
    _refuse_other_files(folder, format, formats)
    progress("Exporting tables", 0, len(TABLES))
    for done, (name, frame) in enumerate(read_star_tables(database, TABLES), 1):
        path = folder / f"{name}.{format}"
        with swaps.enter_context(swapped_in(path)).open("wb") as file:
            if path.exists():
                path.open(
                    "ab"
                ).close()  # A file that Excel has open must stop the export before any has moved.
            if format == "csv":
                _write_csv(frame, file)
            else:
                frame.rechunk().write_parquet(file, compression="snappy")
        progress("Exporting tables", done, len(TABLES))
    package = {
        "name": PACKAGE,
        "title": "A patent landscape as a star schema",
        "formats": sorted({*formats, format}),
        "resources": [_resource(table, format) for table in TABLES.values()],
    }
    swaps.enter_context(swapped_in(folder / DESCRIPTOR)).write_text(
        json.dumps(package, indent=2) + "\n", "utf-8"
    )


def csv_bytes(frame: pl.DataFrame) -> bytes:
    """Any table as a CSV file that Excel opens with Chinese intact and no cell as a formula."""
    _write_csv(frame, content := io.BytesIO())
    return content.getvalue()


def plain_text(frame: pl.DataFrame) -> pl.DataFrame:
    """The table with lists, structs and bytes as text, and with no control characters."""
    nested = (
        pl.Series(column.name, [as_text(value) for value in column.to_list()], pl.String)
        for column in frame
        if column.dtype.is_nested() or column.dtype == pl.Binary
    )
    return frame.with_columns(nested).with_columns(pl.col(pl.String).str.replace_all(CONTROL_CHARACTERS, " "))


def _write_csv(frame: pl.DataFrame, file: io.BufferedIOBase) -> None:
    inert = plain_text(frame).with_columns(pl.col(pl.String).str.replace(FORMULA_START, "'$1"))
    inert.rename(no_formula).write_csv(file, include_bom=True)  # type: ignore[call-overload]


def _formats_written(folder: Path) -> list[str]:
    """The formats that earlier exports left in the folder."""
    try:
        package = json.loads((folder / DESCRIPTOR).read_bytes())
        return list(package["formats"]) if package["name"] == PACKAGE else []
    except (OSError, ValueError, KeyError, TypeError):
        return []


def _refuse_other_files(folder: Path, format: str, formats: list[str]) -> None:
    if folder.is_file():
        raise InputError(
            f"{folder} is a file, and `export {format}` writes a folder of tables. Name a folder."
        )
    names = [] if format in formats else [f"{name}.{format}" for name in TABLES]
    for name in names if formats else [*names, DESCRIPTOR]:
        if (folder / name).exists():
            raise InputError(
                f"{folder / name} is not from an earlier export, so it is left as it is. "
                "Move it, or export to another folder."
            )


def _resource(table: Table, format: str) -> dict[str, Any]:
    fields = [
        {"name": column.name, "type": column.type.replace("float", "number"), "description": column.meaning}
        for column in table.columns
    ]
    foreign_keys = [
        {"fields": [column.name], "reference": {"resource": target, "fields": [TABLES[target].key[0].name]}}
        for column in table.columns
        if (target := column.references)
    ]
    schema = {
        "fields": fields,
        "primaryKey": [column.name for column in table.key],
        "foreignKeys": foreign_keys,
    }
    return {
        "name": table.name,
        "description": table.meaning,
        "path": f"{table.name}.{format}",
        "format": format,
        "mediatype": _MEDIA_TYPES[format],
        **({"encoding": "utf-8-sig"} if format == "csv" else {}),
        "schema": {part: value for part, value in schema.items() if value},
    }
