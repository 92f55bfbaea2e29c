"""Runs analytics jobs: each reads, computes, and then has its results written."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from patent_atlas.app.jobs import JOBS, Job, dependents
from patent_atlas.app.loading import Loader, fingerprint
from patent_atlas.app.write_queue import WriteQueue
from patent_atlas.corpus import Earlier, Result
from patent_atlas.errors import CannotRun, InputError
from patent_atlas.graph.database import Database
from patent_atlas.graph.results import read_result, replace_models
from patent_atlas.graph.runs import State, begin_run, finish_run
from patent_atlas.graph.schema import LOAD, PARTS
from patent_atlas.graph.tables import conform, empty_table


class Analysis:
    def __init__(self, loader: Loader, queue: WriteQueue) -> None:
        self._loader, self._queue = loader, queue
        self._results: dict[str, Result | None] = {}
        self._inputs: dict[str, str] = {}
        self.ran: list[str] = []

    def update(self, jobs: Sequence[Job]) -> None:
        """Bring these jobs and all that they build on up to date, with the options that each last had."""
        names = {name for job in jobs for name in (job.name, *job.needs)}
        for job in JOBS.values():
            if job.name in names:
                self._update(job)

    def rerun(self, given: Mapping[str, Mapping[str, Any]]) -> None:
        """Run these jobs with these options, and then the jobs that were built on them since the last load."""
        options = {name: JOBS[name].options(values) for name, values in given.items()}
        runs = self._loader.runs
        current = {name for name, run in runs.items() if LOAD in runs and run.started > runs[LOAD].started}
        later = {found for name in given for found in dependents(name) if found in current}
        for job in JOBS.values():
            if job.name in options:
                self.update([JOBS[name] for name in job.needs])
                self._run(job, options[job.name])
            elif job.name in later:
                self.update([job])

    def earlier(self, names: Sequence[str]) -> Earlier:
        """What this command computed is the same as what the graph would give back, so it isn't read again."""
        for name in names:
            if name not in self._results:
                run = self._loader.runs[name]
                self._results[name] = (
                    read_result(self._queue.database, run) if run.state == "finished" else None
                )
        return {name: result for name in names if (result := self._results[name])}

    def _update(self, job: Job) -> None:
        if job.name in self._inputs:
            return
        remembered = self._loader.settings.jobs.get(job.name, {})
        inputs, run = self._fingerprint(job, remembered), self._loader.runs.get(job.name)
        if run and run.inputs == inputs and not run.out_of_date:
            self._inputs[job.name] = inputs
        else:
            self._run(job, job.options(remembered))

    def _run(self, job: Job, options: msgspec.Struct) -> None:
        loader, parts = self._loader, PARTS[job.name]
        values, defaults = msgspec.to_builtins(options), msgspec.to_builtins(job.options({}))
        chosen = {name: value for name, value in values.items() if value != defaults[name]}
        corpus = loader.corpus
        loader.progress(job.step, 0, 1)
        state: State = "finished"
        try:
            result = job.run(corpus, self.earlier(job.needs), options)
            result = replace(
                result, tables={part.name: conform(part, result.tables[part.name]) for part in parts}
            )
        except CannotRun as reason:
            run = loader.runs.get(job.name)
            if run and run.state == "finished" and not run.out_of_date and chosen:
                raise InputError(f"{reason}\nThe earlier results of {job.name} are kept.") from None
            state, result = "skipped", Result({part.name: empty_table(part) for part in parts}, [str(reason)])
        loader.progress(job.step, 1, 1)

        self._remember(job, chosen)
        self._results[job.name] = result if state == "finished" else None
        self._inputs[job.name] = inputs = self._fingerprint(job, chosen)
        self.ran.append(job.name)
        changed = job.name not in loader.runs or loader.runs[job.name].inputs != inputs
        outdated = [name for name in dependents(job.name) if changed and name in loader.runs]
        loader.runs |= {name: replace(loader.runs[name], out_of_date=True) for name in outdated}

        def write(database: Database) -> None:
            begin_run(database, job.name, values | {"seed": corpus.seed}, outdates=outdated)
            self._queue.writer.replace(parts, result.tables)
            replace_models(database, job.name, result)
            loader.index(database, parts)
            finish_run(database, job.name, state, inputs, result.notes)

        self._queue.put(write)

    def _remember(self, job: Job, chosen: dict[str, Any]) -> None:
        settings = self._loader.settings
        settings.jobs = {name: given for name, given in (settings.jobs | {job.name: chosen}).items() if given}
        self._loader.folder.save_settings(settings)

    def _fingerprint(self, job: Job, chosen: Mapping[str, Any]) -> str:
        loader = self._loader
        names = loader.folder.topic_names() if job.name == "topics" else {}
        return fingerprint(
            loader.inputs, loader.settings.seed, chosen, names, [self._inputs[n] for n in job.needs]
        )
