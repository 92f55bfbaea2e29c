"""A job's whole result in the graph: its tables, and its arrays and figures in Model nodes."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Generic, TypeVar

import numpy as np
import polars as pl

from patent_atlas.corpus import Result, Tables
from patent_atlas.errors import BusyError
from patent_atlas.graph import retire
from patent_atlas.graph.database import Database
from patent_atlas.graph.runs import Run, read_runs
from patent_atlas.graph.schema import PARTS
from patent_atlas.graph.schema.internal import MARK
from patent_atlas.graph.tables import read_table

PIECE_BYTES = 1 << 20
PIECES_AT_ONCE = 8
_MODELS = f"MATCH (m:Model {{job: $job, {MARK}: 0}})"
_CREATE = "UNWIND $rows AS row CREATE (piece:Model) SET piece = row"

Value = TypeVar("Value")


class _ReadOnUse(Mapping[str, Value], Generic[Value]):
    def __init__(self, names: Sequence[str], read: Callable[[str], Value]) -> None:
        self._names = names
        self._read = cache(read)

    def __getitem__(self, name: str) -> Value:
        if name not in self._names:
            raise KeyError(name)
        return self._read(name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def read_result(database: Database, run: Run) -> Result:
    """A finished job's result. Each table, array and figure is read when it is first used."""
    parts = {part.name: part for part in PARTS[run.job]}
    stored = database.read(f"{_MODELS} RETURN DISTINCT m.kind, m.name ORDER BY m.name", job=run.job)

    def names(wanted: str) -> list[str]:
        return [name for kind, name in stored if kind == wanted]

    def unchanged(found: Value) -> Value:
        if read_runs(database)[run.job].started != run.started:
            raise BusyError(f"The results of {run.job} changed while they were being read. Try again.")
        return found

    def content(kind: str, name: str) -> io.BytesIO:
        pieces = database.read(
            f"{_MODELS} WHERE m.kind = $kind AND m.name = $name RETURN m.data ORDER BY m.piece",
            job=run.job,
            kind=kind,
            name=name,
        )
        return io.BytesIO(b"".join(piece for (piece,) in unchanged(pieces)))

    return Result(
        tables=_ReadOnUse(list(parts), lambda name: unchanged(read_table(database, parts[name]))),
        notes=run.notes,
        arrays=_ReadOnUse(names("array"), lambda name: np.load(content("array", name), allow_pickle=False)),
        figures=_ReadOnUse(names("figure"), lambda name: pl.read_ipc(content("figure", name))),
    )


def replace_models(database: Database, job: str, result: Result) -> None:
    [[old]] = database.read(f"{_MODELS} RETURN collect(elementId(m))", job=job)
    retire.drop_nodes(database, "Model", old)
    database.write_rows(_CREATE, _pieces(job, result), batch=PIECES_AT_ONCE)


def add_figures(database: Database, job: str, figures: Tables) -> None:
    """Keep more figures with a job's result, in one transaction, until the job runs again."""
    database.write(
        f"CALL () {{ {_MODELS} WHERE m.kind = 'figure' AND m.name IN $names DELETE m }} {_CREATE}",
        job=job,
        names=list(figures),
        rows=_pieces(job, Result({}, [], figures=figures)),
    )


def _pieces(job: str, result: Result) -> list[dict[str, object]]:
    return [
        {
            MARK: 0,
            "job": job,
            "kind": kind,
            "name": name,
            "piece": at,
            "data": data[start : start + PIECE_BYTES],
        }
        for kind, name, data in _serialised(result)
        for at, start in enumerate(range(0, len(data), PIECE_BYTES))
    ]


def _serialised(result: Result) -> Iterator[tuple[str, str, bytes]]:
    for name, array in result.arrays.items():
        np.save(content := io.BytesIO(), array, allow_pickle=False)
        yield "array", name, content.getvalue()
    for name, figure in result.figures.items():
        figure.rechunk().write_ipc(content := io.BytesIO(), compression="zstd")
        yield "figure", name, content.getvalue()
