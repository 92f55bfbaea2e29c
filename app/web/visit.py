"""What a page draws from: the atlas, its runs, the filtered patents, and reads that are cached until a run."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec
import polars as pl
import streamlit as st

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.querying import as_frame
from patent_atlas.errors import BusyError, CannotRun
from patent_atlas.graph.queries import Answer
from patent_atlas.graph.runs import Run

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
READS_KEPT = 400
FIGURES_KEPT = 8


class NotRun(CannotRun):
    """A page needs a job that has no results."""


@dataclass
class Visit:
    """One drawing of one page. `home` is the folder that the app was opened on, whichever atlas is shown."""

    atlas: Atlas
    home: Path
    read_only: bool
    written: int
    runs: dict[str, Run] = field(default_factory=dict)
    patents: list[str] | None = None

    @property
    def version(self) -> str:
        return repr([self.atlas, self.written, *self.runs.values()])


def begin(folder: Path, *, home: Path, read_only: bool) -> Visit:
    opened = _opened(folder)
    st.session_state["visit"] = visit = Visit(opened, home, read_only, opened.folder.last_written())
    return visit


def current() -> Visit:
    visit: Visit = st.session_state["visit"]
    return visit


def atlas() -> Atlas:
    return current().atlas


def runs() -> dict[str, Run]:
    return current().runs


def patents() -> list[str] | None:
    """The numbers that pass the filters, or None when there is no filter."""
    return current().patents


def read_only() -> bool:
    return current().read_only


def has(job: str) -> bool:
    return job in runs() and runs()[job].state == "finished"


def require(job: str) -> None:
    """End the page with a line that says why, unless the job has results."""
    if job not in runs():
        raise NotRun(f"The {job} job, which this needs, has not run yet.")
    if not has(job):
        raise CannotRun(f"The {job} job, which this needs, was skipped. {' '.join(runs()[job].notes)}")


def read(
    view: Callable[Concatenate[Atlas, Arguments], Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Value:
    """`view(atlas, ...)`, kept until the next write. Every visitor shares the value, so leave it unchanged."""
    return _remembered(_kept, view, args, kwargs)


def figure(
    view: Callable[Concatenate[Atlas, Arguments], Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Value:
    """As `read`, for a chart. A large map takes tens of megabytes, so only the last few are kept."""
    return _remembered(_kept_figure, view, args, kwargs)


def _remembered(
    cache: Callable[[str, Callable[[], Any]], Any],
    view: Callable[..., Value],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
) -> Value:
    visit = current()

    def compute() -> Value:
        value = view(visit.atlas, *args, **kwargs)
        if visit.atlas.runs() != visit.runs:
            raise BusyError("The atlas changed while this page was being drawn.")
        return value

    asked = msgspec.msgpack.encode([visit.version, view.__module__, view.__qualname__, args, kwargs])
    found: Value = cache(hashlib.sha256(asked).hexdigest(), compute)
    return found


def rows(cypher: str, /, **params: Any) -> pl.DataFrame:
    """The answer to a page's own query. What a visitor types goes through `Atlas.answer` instead."""
    return read(_rows, cypher, params)


def recipe_rows(name: str, /, **params: Any) -> pl.DataFrame:
    return read(_recipe_rows, name, params)


def figure_table(job: str, name: str) -> pl.DataFrame | None:
    return read(_figure_table, job, name)


@st.cache_resource(show_spinner=False)
def _opened(folder: Path) -> Atlas:
    return Atlas(folder, wait=False)


@st.cache_resource(max_entries=READS_KEPT, show_spinner=False)
def _kept(key: str, _compute: Callable[[], Any]) -> Any:
    return _compute()


@st.cache_resource(max_entries=FIGURES_KEPT, show_spinner=False)
def _kept_figure(key: str, _compute: Callable[[], Any]) -> Any:
    return _compute()


def _rows(atlas: Atlas, cypher: str, params: dict[str, Any]) -> pl.DataFrame:
    with atlas.reading() as database, database.session(fetch_size=-1, default_access_mode="READ") as session:
        result = session.run(cypher, params)
        columns, values = list(result.keys()), result.values()
    return as_frame(Answer(columns, iter(values)))


def _recipe_rows(atlas: Atlas, name: str, params: dict[str, Any]) -> pl.DataFrame:
    return atlas.query(name=name, params=params)


def _figure_table(atlas: Atlas, job: str, name: str) -> pl.DataFrame | None:
    result = atlas.result(job)
    return result.figures.get(name) if result else None
