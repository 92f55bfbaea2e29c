"""The commands that change an atlas. Each holds its lock from start to end."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from patent_atlas.app import exclusions as excluded
from patent_atlas.app.analysis import Analysis
from patent_atlas.app.folder import new_settings
from patent_atlas.app.jobs import JOBS, Job
from patent_atlas.app.loading import Loader
from patent_atlas.app.lookup import topic_members
from patent_atlas.app.summary import Import, Summary, counted, read_contents
from patent_atlas.app.workspace import Workspace
from patent_atlas.app.write_queue import WriteQueue
from patent_atlas.corpus import Tables
from patent_atlas.errors import CannotRun, InputError
from patent_atlas.graph.results import add_figures
from patent_atlas.graph.schema import LOAD
from patent_atlas.graph.sources import StoredSource
from patent_atlas.records import Source
from patent_atlas.settings import PRIVATE

ID_SHOWN = 8


@dataclass
class Update:
    """Use it through `updating`. Its methods compute at once, and queue their writes."""

    loader: Loader
    queue: WriteQueue
    analysis: Analysis
    imports: list[Import] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    changed: bool = False

    def add(self, sources: Sequence[Source]) -> None:
        if self.loader.stored:
            self.loader.progress(
                f"Adding to {self.loader.folder.path}, which holds {read_contents(self.queue.database).size}."
            )
        for source in sources:
            holds_data = source.records or source.class_titles
            self.imports.append(
                Import(source.name, self.loader.add(source) if holds_data else "skipped", source.report)
            )

    def remove(self, names: Sequence[str]) -> None:
        stored, run = list(self.loader.stored.values()), self.loader.runs.get(LOAD)
        named = {name: _sources_named(name, stored) for name in names}
        # An interrupted removal may have taken its files off the list already.
        resuming = run is not None and run.state == "writing"
        if not resuming and (unknown := [name for name in names if not named[name]]):
            raise InputError(
                f"No file named {unknown[0]} was added to this atlas. Its files: {_listing(stored)}."
            )
        for source in {source.id: source for found in named.values() for source in found}.values():
            self.loader.remove(source.id)
            self.remarks.append(f"{source.name}: removed.")

    def load(self) -> None:
        self.changed |= self.loader.load()

    def analyze(self, given: Mapping[str, Mapping[str, Any]]) -> None:
        """Run the jobs that are given with their options; with none given, every job that is out of date."""
        if given:
            self.analysis.rerun(given)
        else:
            self.analysis.update(list(JOBS.values()))

    def complete(self) -> None:
        """Complete the write of any job that was interrupted."""
        self.analysis.update(
            [JOBS[job] for job, run in self.loader.runs.items() if run.state == "writing" and job in JOBS]
        )

    def exclude(
        self, *, undo: bool, numbers: Sequence[str], topics: Sequence[int | str], classes: Sequence[str]
    ) -> None:
        path = self.loader.folder.exclusions_file
        before = excluded.read_exclusions(path)
        if undo:
            after = excluded.without(before, numbers=numbers, topics=topics, classes=classes)
        else:
            after = excluded.with_more(
                before, self.queue.database, numbers=numbers, topics=topics, classes=classes
            )
        excluded.save_exclusions(path, after)
        self.loader.exclusions = excluded.for_counting(after)
        self.remarks.append(f"{counted(self.loader.excluded_count, 'patent')} set aside, by {path}.")

    def rename_topic(self, topic: int | str, name: str) -> None:
        """An empty name gives the topic its automatic name back."""
        folder, name = self.loader.folder, " ".join(name.split())
        _, old, members = topic_members(self.queue.database, topic)
        others = self.queue.database.read(
            "MATCH (t:Topic) WHERE t.name <> $old RETURN toLower(t.name)", old=old
        )
        if [name.lower()] in others:
            raise InputError(f"Another topic is named {name!r}. Choose a name of its own.")
        names = {given: patents for given, patents in folder.topic_names().items() if given != old}
        folder.save_topic_names(names | ({name: members} if name else {}))

    def evaluate(self, jobs: Sequence[Job]) -> dict[str, Tables | str]:
        """Each job's tables, which are also kept among its figures, or why it can't be measured."""
        self.analysis.update(jobs)
        self.queue.wait()
        found: dict[str, Tables | str] = {}
        for job in jobs:
            self.loader.progress(step := f"Evaluating {job.name}", 0, 1)
            try:
                tables = job.evaluate(self.loader.corpus, self.analysis.earlier([*job.needs, job.name]))
                self.queue.put(partial(add_figures, job=job.name, figures=tables))
                found[job.name] = tables
            except CannotRun as reason:
                found[job.name] = str(reason)
            self.loader.progress(step, 1, 1)
        return found

    def summary(self) -> Summary:
        self.complete()
        changed = self.changed or bool(self.analysis.ran)
        if changed:
            self.loader.progress("Writing to Neo4j", 0, 1)
            self.queue.wait()
            self.loader.progress("Writing to Neo4j", 1, 1)
        return Summary(read_contents(self.queue.database), changed, self.imports, self.remarks)


@contextmanager
def updating(
    workspace: Workspace,
    command: str,
    *,
    create: bool = False,
    changes: Mapping[str, Any] | None = None,
    scheduler: str | None = None,
    wait: bool = False,
) -> Iterator[Update]:
    """`changes` are settings to remember; None among them means no change."""
    folder = workspace.folder
    if not create:
        folder.settings()
    elif not folder.exists:
        workspace.check_free()
    with folder.locked(command, wait=wait):
        if new := not folder.exists:
            workspace.create(new_settings())
        folder.change_settings(changes or {})
        if folder.settings().server == PRIVATE:
            workspace.server.launch(workspace.progress)
        with WriteQueue(workspace) as queue:
            loader = Loader(workspace, queue, new=new, scheduler=scheduler)
            yield Update(loader, queue, Analysis(loader, queue))


def complete_writes(workspace: Workspace, *, wait: bool) -> None:
    """Wait for the command that is writing. If it was interrupted, complete its write."""
    with updating(workspace, "analyze", wait=wait) as update:
        if any(run.state == "writing" for run in update.loader.runs.values()):
            workspace.progress("Completing a write that was interrupted.")
            update.load()
            update.complete()


def _sources_named(name: str, stored: Sequence[StoredSource]) -> list[StoredSource]:
    """The sources that a file, folder, archive, stored name or id stands for."""
    path = Path(name)
    files = (
        [path]
        if path.is_file()
        else [file for file in path.rglob("*") if file.is_file()]
        if path.is_dir()
        else []
    )
    digests = set(map(_digest, files))
    by_content = [source for source in stored if source.digest in digests]
    by_id = [source for source in stored if name in (source.id, source.id[:ID_SHOWN])]
    by_name = [s for s in stored if any(s.name == n or s.name.startswith(f"{n}/") for n in (name, path.name))]
    if not (by_content or by_id) and len({source.name for source in by_name}) < len(by_name):
        raise InputError(
            f"Several files named {name} were added: {_listing(by_name)}. Remove one by the id in brackets."
        )
    return by_content or by_id or by_name


def _listing(sources: Sequence[StoredSource]) -> str:
    return ", ".join(f"{source.name} ({source.id[:ID_SHOWN]})" for source in sources) or "none"


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
