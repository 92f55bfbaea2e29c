"""Writes one export. Nothing is replaced until all of it has been read from an unchanging graph."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from patent_atlas.app.exports.formats import ExportFormat
from patent_atlas.app.exports.tables import stage_tables
from patent_atlas.app.files import swapped_in
from patent_atlas.app.summary import read_contents
from patent_atlas.errors import InputError

if TYPE_CHECKING:
    from patent_atlas.app.atlas import Atlas

FOLDER_FORMATS = ("csv", "parquet")
NETWORK_FORMATS = ("graphml", "gexf", "vosviewer")


def export(atlas: "Atlas", format: str, path: Path, network: str | None) -> Path:
    _check(format, path, network)
    if format == "report":
        from patent_atlas.app.report import write_report

        write_report(atlas, path)
        return path
    progress = atlas.workspace.progress
    with ExitStack() as swaps, atlas.reading() as database:
        if pending := read_contents(database).pending_jobs:
            progress(f"Not yet run on these patents: {', '.join(pending)}. `patent-atlas analyze` runs them.")
        if format in FOLDER_FORMATS:
            stage_tables(database, format, path, swaps, progress)
        elif format == "xlsx":
            from patent_atlas.app.exports.sheets import read_sheets
            from patent_atlas.app.exports.workbook import write_workbook

            partial = swaps.enter_context(swapped_in(path))
            for remark in write_workbook(read_sheets(database), partial, progress):
                progress(remark)
        else:
            from patent_atlas.app.exports.network_files import write_network
            from patent_atlas.app.exports.networks import read_network

            write_network(
                read_network(database, network or "terms"), format, swaps.enter_context(swapped_in(path))
            )
    return path


def _check(format: str, path: Path, network: str | None) -> None:
    if format not in get_args(ExportFormat):
        raise InputError(
            f"There is no format named {format!r}. The formats: {', '.join(get_args(ExportFormat))}."
        )
    if network and format not in NETWORK_FORMATS:
        raise InputError(
            f"{format} takes no network. Leave it out, or export {' or '.join(NETWORK_FORMATS)}."
        )
    if format not in FOLDER_FORMATS and path.is_dir():
        suffix = {"report": "html", "vosviewer": "json"}.get(format, format)
        raise InputError(
            f"{path} is a folder, and {format} is one file. Name a file, such as {path / f'atlas.{suffix}'}."
        )
