"""Drop in files, check how their columns are read, and build."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl
import streamlit as st

from patent_atlas.app.charts.style import cut
from patent_atlas.app.folder import new_settings
from patent_atlas.app.summary import counted
from patent_atlas.app.web import address, links, tasks, text, visit
from patent_atlas.app.web.tasks import Call, Task
from patent_atlas.errors import InputError
from patent_atlas.ingest.reading.fields import header_key
from patent_atlas.ingest.reading.sources import FIELDS, Preview, ReadOptions, headers
from patent_atlas.settings import Settings

MAIN_FIELDS = ("number", "title", "abstract")
ACROSS = 4
CELL_WIDTH = 28
LEAVE_OUT = ""
LANGUAGES = {None: "Detect it", "en": "English", "zh": "Chinese"}
DATE_ORDERS = {None: "Detect it", "day-first": "3 April", "month-first": "4 March"}


@dataclass
class Uploads:
    """Files that wait to be added. They stay after a failed build, and their folder goes when this does."""

    folder: TemporaryDirectory[str] = field(
        default_factory=lambda: TemporaryDirectory(prefix="patent-atlas-")
    )
    paths: list[Path] = field(default_factory=list)
    previews: dict[tuple[Path, str | None], Preview | str] = field(default_factory=dict)
    drops: int = 0
    task: Task | None = None

    def take(self, key: str) -> None:
        for upload in st.session_state[key]:
            self.drops += 1
            # A folder each, so that two exports of one name stay two files.
            path = Path(
                self.folder.name, str(self.drops), PureWindowsPath(upload.name).name.strip(".") or "file"
            )
            path.parent.mkdir()
            path.write_bytes(upload.getbuffer())
            self.paths.append(path)

    def preview(self, path: Path, options: ReadOptions) -> Preview | str:
        """How the file would be read, or why it can't be shown."""
        if (key := (path, options.encoding)) not in self.previews:
            try:
                self.previews[key] = headers(path, options)
            except InputError as error:
                self.previews[key] = str(error)
        return self.previews[key]


def render() -> None:
    uploads = _uploads()
    if tasks.running():
        st.caption("More files can be added when this has finished.")
        return
    if not visit.runs():
        st.write("Export a patent search with its abstracts, and drop the files here to build an atlas.")
    elif not uploads.paths:
        links.link(links.HOME, "Browse the atlas, from the Overview", ":material/arrow_forward:")
    key = f"drop {uploads.folder.name} {uploads.drops}"
    st.file_uploader(
        "Exports from a patent search: CSV, Excel, JSON or XML, zipped or not",
        accept_multiple_files=True,
        key=key,
        on_change=uploads.take,
        args=(key,),
    )
    if not uploads.paths:
        st.caption("The files are read on the machine that runs this app, and go nowhere else.")
        return
    folder = visit.atlas().folder
    settings = folder.settings() if folder.exists else new_settings()
    action, checking = st.container(horizontal=True, vertical_alignment="center"), st.container(border=True)
    options = _options(settings)
    with checking:
        mapped, clash = _check(uploads, settings, options["encoding"])
    with action:
        if clash:
            st.warning(text.inert(clash), icon=":material/warning:")
        elif st.button("Build", type="primary", icon=":material/play_arrow:"):
            title = f"Building from {uploads.paths[0].name}{' and more' if uploads.paths[1:] else ''}"
            call = Call("build", [str(path) for path in uploads.paths], options | mapped)
            uploads.task = tasks.launch(title, folder.path, [call], needs=uploads)
            address.put("section", "Files")
            st.rerun()
        st.caption(
            f"Adds {counted(len(uploads.paths), 'file')} and runs every analysis. Check the columns first."
        )


def _uploads() -> Uploads:
    kept: Uploads | None = st.session_state.get("uploads")
    if not kept or (kept.task and kept.task.ended and not kept.task.ended.failed):
        kept = st.session_state["uploads"] = Uploads()
    return kept


def _options(settings: Settings) -> dict[str, Any]:
    with st.expander("More options"):
        first, second, third, fourth = st.columns(ACROSS)
        languages: list[str | None] = [settings.language] if settings.language else list(LANGUAGES)
        claims = ["independent", "all", "none"]
        return {
            "language": first.selectbox(
                "Language to mine", languages, format_func=LANGUAGES.__getitem__, placeholder=LANGUAGES[None]
            ),
            "mining": {
                "claims": second.selectbox("Claims to mine", claims, claims.index(settings.mining.claims))
            },
            "dates": third.selectbox(
                "03/04/2020 means",
                DATE_ORDERS,
                format_func=DATE_ORDERS.__getitem__,
                placeholder=DATE_ORDERS[None],
            ),
            "encoding": fourth.text_input("Encoding", placeholder="Detect it").strip() or None,
            "as_of": first.date_input(
                "Exported on", None, help="If it is left empty: the latest publication date."
            ),
            "families": second.toggle("Join publications into families", settings.families),
        }


def _check(uploads: Uploads, settings: Settings, encoding: str | None) -> tuple[dict[str, Any], str | None]:
    """The corrections and the tags, which hold for all the files, and any clash between the files' tabs."""
    chosen: dict[str, str] = {}
    tabs: list[tuple[str, Preview, dict[str, str]]] = []
    tags: list[str] = []
    reading = ReadOptions(settings.columns, settings.tags, encoding)
    for path, tab in zip(
        uploads.paths, st.tabs([text.inert(path.name) for path in uploads.paths]), strict=True
    ):
        with tab:
            preview = uploads.preview(path, reading)
            if isinstance(preview, str):
                st.warning(text.inert(preview))
            else:
                text.paragraph(f"Read as {preview.format}. Its first rows:", small=True)
                st.dataframe(_first_rows(preview), hide_index=True, height="content")
                tabs.append((path.name, preview, own := _corrections(preview, str(path))))
                chosen |= own
                tags += st.multiselect(
                    "Your own columns to keep as tags, for filtering",
                    _headers(preview),
                    key=f"tags {path}",
                    placeholder="None",
                    select_all=False,
                )
            st.button("Discard this file", key=f"discard {path}", on_click=uploads.paths.remove, args=(path,))
    return {"columns": chosen, "tags": tags}, next(_clashes(tabs, chosen), None)


def _clashes(tabs: list[tuple[str, Preview, dict[str, str]]], chosen: dict[str, str]) -> Iterator[str]:
    """Where one file's correction would read another file otherwise than its own tab shows."""
    for name, preview, own in tabs:
        for changed, header in chosen.items():
            found = _found(preview, changed)
            applies = header == LEAVE_OUT or header_key(header) in map(header_key, preview.headers)
            if header_key(header if applies else found) != header_key(own.get(changed, found)):
                yield (
                    f"A correction holds for all the files, and the one for “{changed}” differs from the tab of "
                    f"{name}. Make the tabs agree, or discard that file and add it afterwards."
                )


def _found(preview: Preview, name: str) -> str:
    return " + ".join(preview.mapping.get(name, [])) or LEAVE_OUT


def _corrections(preview: Preview, key: str) -> dict[str, str]:
    shown = [name for name in FIELDS if name in MAIN_FIELDS or name in preview.mapping]
    chosen = _pickers(shown, preview, key)
    with st.expander("Fields that no column was found for"):
        chosen |= _pickers([name for name in FIELDS if name not in shown], preview, key)
    if not chosen.get("number", preview.mapping.get("number")):
        st.warning("Choose the column that holds the publication numbers.", icon=":material/warning:")
    return chosen


def _pickers(fields: list[str], preview: Preview, key: str) -> dict[str, str]:
    chosen = {}
    for start in range(0, len(fields), ACROSS):
        for name, column in zip(fields[start : start + ACROSS], st.columns(ACROSS), strict=False):
            found = _found(preview, name)
            header = column.selectbox(
                name.upper() if name in ("cpc", "ipc") else name.replace("_", " ").capitalize(),
                list(dict.fromkeys([found, LEAVE_OUT, *_headers(preview)])),
                format_func=lambda header: header or "(none)",
                key=f"column {key} {name}",
                help=text.inert(FIELDS[name]),
            )
            if header != found:
                chosen[name] = header
    return chosen


def _headers(preview: Preview) -> list[str]:
    return list(dict.fromkeys(filter(None, preview.headers)))


def _first_rows(preview: Preview) -> pl.DataFrame:
    rows = [
        {header: cut(cell, CELL_WIDTH) for header, cell in zip(preview.headers, row, strict=False)}
        for row in preview.rows
    ]
    return pl.DataFrame(rows, schema=dict.fromkeys(_headers(preview), pl.String))
