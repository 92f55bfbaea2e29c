"""The commands that change an atlas. Each holds its lock from start to end."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from patent_atlas.app import exclusions as excluded
from patent_atlas.app.analysis import Analysis
from patent_atlas.app.folder import new_settings
from patent_atlas.app.jobs import JOBS, Job
from patent_atlas.app.loading import Loader
from patent_atlas.app.lookup import spelled_number, topic_members
from patent_atlas.app.mining import Miner
from patent_atlas.app.removal import not_added, sources_named
from patent_atlas.app.summary import Import, Summary, counted, read_contents
from patent_atlas.app.workers import Workers
from patent_atlas.app.workspace import Workspace
from patent_atlas.app.write_queue import WriteQueue
from patent_atlas.corpus import Tables
from patent_atlas.errors import BusyError, CannotRun, InputError
from patent_atlas.graph.indexes import drop_full_text_indexes
from patent_atlas.graph.results import add_figures
from patent_atlas.graph.schema import EVERY_PART, LOAD
from patent_atlas.records import Source
from patent_atlas.settings import DIGEST_KEPT, PRIVATE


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
        named = {name: sources_named(name, stored) for name in names}
        # An interrupted removal may have taken its files off the list already.
        resuming = run is not None and run.state == "writing"
        if not resuming and (unknown := [name for name in names if not named[name]]):
            raise not_added(unknown[0], stored)
        for source in {source.id: source for found in named.values() for source in found}.values():
            self.loader.remove(source.id)
            self.loader.settings.readings.pop(source.digest[:DIGEST_KEPT], None)
            self.remarks.append(f"{source.name}: removed.")
        if not self.loader.holds_records:
            drop_full_text_indexes(self.queue.database, EVERY_PART)
            self.loader.settings.language = None
        self.loader.folder.save_settings(self.loader.settings)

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
            after = excluded.without(
                before,
                families=[self.loader.family_of(spelled_number(number)) for number in numbers],
                topics=topics,
                classes=classes,
                # An interrupted command may have taken them off the list already.
                strict=self.loader.current,
            )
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
    new_rows: int = 0,
) -> Iterator[Update]:
    """`changes` are settings to remember; None among them means no change. `new_rows` are about to be added."""
    folder = workspace.folder
    if not create:
        folder.settings()
    elif not folder.exists:
        workspace.check_free()
    with folder.locked(command, wait=wait):
        if new := not folder.exists:
            workspace.create(new_settings())
        folder.change_settings(changes or {})
        if (settings := folder.settings()).server == PRIVATE:
            workspace.server.launch(workspace.progress)
        with WriteQueue(workspace) as queue, closing(Workers(scheduler)) as workers:
            if settings.language:
                Miner(settings.language, settings.mining).expect(new_rows, workers)
            loader = Loader(workspace, queue, workers=workers, new=new)
            yield Update(loader, queue, Analysis(loader, queue))


def complete_writes(workspace: Workspace, *, wait: bool) -> None:
    """Wait for the command that is writing. If it was interrupted, complete its write."""
    if elsewhere := workspace.written_from_elsewhere():
        raise BusyError(
            f"The atlas is being written from {elsewhere}. Try again when that has finished; "
            "if it was interrupted, run `patent-atlas analyze`."
        )
    with updating(workspace, "analyze", wait=wait) as update:
        if any(run.state == "writing" for run in update.loader.runs.values()):
            workspace.progress("Completing a write that was interrupted.")
            update.load()
            update.complete()
