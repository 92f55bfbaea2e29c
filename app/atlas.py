"""The one way in, for the command line, the app and notebooks. Heavy imports wait until a method needs them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, TypedDict, Unpack

import msgspec

from patent_atlas.app.demo import refuse_other_files
from patent_atlas.app.folder import Folder, changed_settings, new_settings
from patent_atlas.app.jobs import JOBS, job_options, named_jobs
from patent_atlas.app.workspace import Workspace
from patent_atlas.errors import BusyError, InputError
from patent_atlas.graph.database import Database
from patent_atlas.graph.runs import Run, read_runs
from patent_atlas.graph.server.address import Address
from patent_atlas.mined import Language
from patent_atlas.progress import Progress, silent
from patent_atlas.settings import DIGEST_KEPT

if TYPE_CHECKING:
    import polars as pl

    from patent_atlas.app.status import Status
    from patent_atlas.app.summary import Summary
    from patent_atlas.app.updates import Update
    from patent_atlas.corpus import Corpus, Result, Tables
    from patent_atlas.graph.queries import Answer

PathLike = str | os.PathLike[str]


class AddOptions(TypedDict, total=False):
    """The options of `add` and `build`. The first six are remembered in atlas.toml."""

    seed: int | None
    language: Language | None
    families: bool | None
    columns: dict[str, str] | None
    tags: list[str] | None
    mining: dict[str, str] | None
    encoding: str | None
    dates: Literal["day-first", "month-first"] | None
    as_of: date | str | None
    scheduler: str | None


class QueryOptions(TypedDict, total=False):
    """`timeout`, in seconds, and `max_rows` limit a query that only reads."""

    write: bool
    timeout: float
    max_rows: int


class Atlas:
    """One patent landscape: a folder, and its graph in Neo4j.

    The folder defaults to PATENT_ATLAS_DIR, else ./atlas. With `wait=False`, reading during another command's
    write raises BusyError instead of waiting for it.
    """

    def __init__(
        self,
        folder: PathLike | None = None,
        *,
        progress: Progress = silent,
        wait: bool = True,
    ) -> None:
        self.folder = Folder(folder)
        self.workspace = Workspace(self.folder, progress)
        self._wait = wait

    def build(self, *files: PathLike, **options: Unpack[AddOptions]) -> Summary:
        """Add files, then run every job that is out of date."""
        with self._adding("build", files, options) as update:
            update.analyze({})
            return update.summary()

    def add(self, *files: PathLike, **options: Unpack[AddOptions]) -> Summary:
        """Load and mine files, folders and archives. The atlas is made if need be."""
        with self._adding("add", files, options) as update:
            return update.summary()

    def remove(self, *files: PathLike) -> Summary:
        """Take files out as if they had never been added. They need not exist any more."""
        with self._updating("remove") as update:
            update.remove([os.fspath(file) for file in files])
            update.load()
            return update.summary()

    def exclude(
        self, *numbers: str, topics: Sequence[int | str] = (), classes: Sequence[str] = (), undo: bool = False
    ) -> Summary:
        """Set patents aside, or take them back. `undo` alone takes all of them back."""
        self._settle()
        with self._updating("exclude") as update:
            update.exclude(undo=undo, numbers=numbers, topics=topics, classes=classes)
            update.load()
            return update.summary()

    def analyze(
        self, *jobs: str, seed: int | None = None, scheduler: str | None = None, **options: Any
    ) -> Summary:
        """Run these jobs with these options, or else every job that is out of date with the options it last had."""
        given = job_options(jobs, options)
        with self._updating("analyze", changes={"seed": seed}, scheduler=scheduler) as update:
            update.load()
            update.analyze(given)
            return update.summary()

    def rename_topic(self, topic: int | str, name: str) -> Summary:
        """Give a topic your own name, which follows its patents through later analyses."""
        self._settle()
        with self._updating("rename") as update:
            update.rename_topic(topic, name)
            update.load()
            update.analyze({"topics": update.loader.settings.jobs.get("topics", {})})
            return update.summary()

    def evaluate(self, *jobs: str) -> dict[str, Tables | str]:
        """Measure the methods on this atlas: for each job its tables by title, or why there are none."""
        measured = [job.name for job in JOBS.values() if job.evaluated]
        chosen = named_jobs(jobs or measured)
        if without := [job.name for job in chosen if not job.evaluated]:
            raise InputError(f"{without[0]} has no evaluation. These have: {', '.join(measured)}.")
        with self._updating("evaluate") as update:
            update.load()
            return update.evaluate(chosen)

    def similar(
        self,
        number: str | None = None,
        *,
        text: str | None = None,
        method: str | None = None,
        limit: int = 10,
    ) -> pl.DataFrame:
        """The patents most like a patent or a text, with the terms and functions that they share with it."""
        from patent_atlas.app.similar import similar

        return similar(self, number, text=text, method=method, limit=limit)

    def query(
        self,
        cypher: str | None = None,
        *,
        name: str | None = None,
        params: Mapping[str, Any] | None = None,
        **options: Unpack[QueryOptions],
    ) -> pl.DataFrame:
        """Run Cypher, or the cookbook's query of this name. It only reads, unless `write=True`."""
        from patent_atlas.app.querying import as_frame

        with self.answer(cypher, name=name, params=params, **options) as answer:
            return as_frame(answer)

    def answer(
        self,
        cypher: str | None = None,
        *,
        name: str | None = None,
        params: Mapping[str, Any] | None = None,
        **options: Unpack[QueryOptions],
    ) -> AbstractContextManager[Answer]:
        """The same as a `with` block that streams the rows, with nodes, relationships and paths kept whole."""
        from patent_atlas.app.querying import answering

        return answering(self, cypher, name, params or {}, **options)

    def export(self, format: str, path: PathLike, *, network: str | None = None) -> Path:
        """Write csv or parquet to a folder; or xlsx, graphml, gexf, vosviewer or report to a file."""
        from patent_atlas.app.exports.export import export

        return export(self, format, Path(path).expanduser(), network)

    def table(self, name: str) -> pl.DataFrame:
        """One table of the csv and parquet exports, such as patents or triples."""
        from patent_atlas.app.exports.reading import read_star_table

        with self.reading() as database:
            return read_star_table(database, name)

    def network(self, name: str = "terms", kind: Literal["igraph", "networkx"] = "igraph") -> Any:
        """The terms, clusters, roadmap, classes, applicants or citations network, with its attributes."""
        from patent_atlas.app.exports.networks import read_network

        with self.reading() as database:
            return read_network(database, name).handed_over(kind)

    def corpus(self) -> Corpus:
        """The patents, sentences and triples as the jobs take them, for trying a method of your own."""
        with self._updating("analyze", wait=self._wait) as update:
            return update.loader.corpus

    def result(self, job: str) -> Result | None:
        """A job's tables, arrays and figures, each read on first use. None if it has no results."""
        from patent_atlas.graph.results import read_result

        with self.reading() as database:
            run = read_runs(database).get(named_jobs([job])[0].name)
            return read_result(database, run) if run and run.state == "finished" else None

    def runs(self) -> dict[str, Run]:
        """What produced each job's results, and whether they are whole and current."""
        return read_runs(self.workspace.database())

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """The database, with no write half done. If one begins meanwhile, the block ends in BusyError."""
        database, before = self._settle()
        yield database
        if read_runs(database) != before:
            raise BusyError(f"{self.folder.writer()} changed the atlas while it was being read. Try again.")

    def status(self) -> Status:
        """The settings, the server and, if that is running, the contents. This starts nothing."""
        from patent_atlas.app.status import read_status

        return read_status(self.workspace)

    def start(self) -> Address:
        """Start the private server, or reach the user's own, and give its address."""
        self.workspace.database()
        return self.workspace.address()

    def stop(self) -> bool:
        """Stop the private server. False if it wasn't running."""
        self.folder.settings()
        with self.folder.locked("stop"):
            self.close()
            return self.workspace.server.stop()

    def setup(self) -> None:
        """Fetch Java, Neo4j and the models, so that everything works offline afterwards."""
        from patent_atlas.app.mining import Miner
        from patent_atlas.graph.server.installation import install

        settings = self.folder.settings() if self.folder.exists else new_settings()
        install(self.workspace.progress)
        Miner(settings.language or "en", settings.mining).fetch_models(self.workspace.progress)

    def backup(self, path: PathLike) -> Path:
        """Write the whole database, the settings, the thesaurus and the exclusions to one file."""
        from patent_atlas.app.backup import write_backup

        with self.reading() as database, self.folder.locked("backup"):
            write_backup(self.workspace, database, target := Path(path).expanduser())
        return target

    def restore(self, path: PathLike) -> Status:
        """Make this atlas from a backup. The folder must be new, and a server of your own must be empty."""
        from patent_atlas.app.backup import restore_backup

        restore_backup(self.workspace, Path(path).expanduser())
        return self.status()

    def close(self) -> None:
        """Close the connection. A private server stays up until it has been idle for half an hour."""
        self.workspace.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Atlas({str(self.folder.path)!r})"

    def _settle(self) -> tuple[Database, dict[str, Run]]:
        """Wait for a write that is under way, or complete one that was interrupted."""
        database = self.workspace.database()
        runs = read_runs(database)
        while any(run.state == "writing" for run in runs.values()):
            from patent_atlas.app.updates import complete_writes

            complete_writes(self.workspace, wait=self._wait)
            runs = read_runs(database)
        return database, runs

    def _updating(self, command: str, **options: Any) -> AbstractContextManager[Update]:
        from patent_atlas.app.updates import updating

        return updating(self.workspace, command, **options)

    @contextmanager
    def _adding(
        self, command: str, files: Sequence[PathLike], options: Mapping[str, Any]
    ) -> Iterator[Update]:
        """The files are read first, so that a bad one changes nothing."""
        from patent_atlas.ingest.reading.sources import ReadOptions, read_sources

        if unknown := set(options) - set(AddOptions.__annotations__):
            raise TypeError(f"{command}() has no option {min(unknown)!r}")
        if not files:
            raise InputError(f"Name at least one file to {command}.")
        paths = [Path(file).expanduser() for file in files]
        refuse_other_files(self.folder, paths)
        current = self.folder.settings() if self.folder.exists else new_settings()
        changes = {name: value for name, value in options.items() if name in current.__struct_fields__}
        changes["tags"] = list(dict.fromkeys([*current.tags, *(options.get("tags") or [])]))
        values = {**options, **msgspec.to_builtins(changed_settings(current, changes))}
        try:
            reading = msgspec.convert(values, ReadOptions)
        except msgspec.ValidationError as error:
            raise InputError(f"An option can't be used: {error}.") from None
        self.workspace.progress("Reading files", 0, 1)
        sources = read_sources(paths, reading)
        self.workspace.progress("Reading files", 1, 1)
        # Leaving a field out is not remembered: the next file would lose it unasked.
        changes["columns"] = {field: header for field, header in reading.columns.items() if header}
        if told := {name: str(values[name]) for name in ("encoding", "dates", "as_of") if values.get(name)}:
            files_told = (source.digest[:DIGEST_KEPT] for source in sources if source.records)
            changes["readings"] = {digest: current.readings.get(digest, {}) | told for digest in files_told}
        with self._updating(
            command,
            create=True,
            changes=changes,
            scheduler=options.get("scheduler"),
            new_rows=sum(len(source.records) for source in sources),
        ) as update:
            update.add(sources)
            update.load()
            yield update
