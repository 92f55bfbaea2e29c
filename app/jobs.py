"""The analytics jobs: what each builds on, and its options."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

import msgspec

from patent_atlas.errors import InputError

if TYPE_CHECKING:
    from patent_atlas.corpus import Corpus, Earlier, Result, Tables


@dataclass(frozen=True)
class Job:
    """Its code is the package of the same name in analytics/, imported when it is needed."""

    name: str
    step: str
    needs: tuple[str, ...] = ()
    evaluated: bool = False

    @property
    def options_type(self) -> type[msgspec.Struct]:
        found: type[msgspec.Struct] = self._module("job").Options
        return found

    def options(self, given: Mapping[str, Any]) -> msgspec.Struct:
        """Checked options. Text is converted, as the command line gives it."""
        try:
            return msgspec.convert(given, self.options_type, strict=False)
        except msgspec.ValidationError as error:
            raise InputError(
                f"The options of {self.name} can't be used: {error}.\nIt takes: {self._choices()}."
            ) from None

    def run(self, corpus: "Corpus", earlier: "Earlier", options: msgspec.Struct) -> "Result":
        result: Result = self._module("job").run(corpus, earlier, options)
        return result

    def evaluate(self, corpus: "Corpus", earlier: "Earlier") -> "Tables":
        tables: Tables = self._module("evaluation").evaluate(corpus, earlier)
        return tables

    def _module(self, name: str) -> Any:
        return import_module(f"patent_atlas.analytics.{self.name}.{name}")

    def _choices(self) -> str:
        [described] = msgspec.json.schema(self.options_type)["$defs"].values()
        return ", ".join(
            f"{name} ({' | '.join(option['enum'])})" if "enum" in option else name
            for name, option in described["properties"].items()
        )


JOBS = {
    job.name: job
    for job in (
        Job("terms", "Selecting terms"),
        Job("vectors", "Comparing patents", evaluated=True),
        Job("topics", "Finding topics", ("terms", "vectors"), evaluated=True),
        Job("coword", "Clustering terms", ("terms",)),
        Job("centrality", "Ranking networks", ("terms", "coword")),
        Job("roadmap", "Tracing the roadmap", ("terms", "vectors", "topics"), evaluated=True),
        Job("opportunities", "Looking for opportunities", ("terms", "vectors", "topics"), evaluated=True),
    )
}
"""In the order in which they run. `needs` lists all that a job builds on, directly or not."""


def named_jobs(names: Iterable[str]) -> list[Job]:
    """These jobs, in running order."""
    wanted = {name.lower() for name in names}
    if unknown := sorted(wanted - set(JOBS)):
        raise InputError(f"There is no job named {unknown[0]}. The jobs: {', '.join(JOBS)}.")
    return [job for job in JOBS.values() if job.name in wanted]


def dependents(name: str) -> list[str]:
    return [job.name for job in JOBS.values() if name in job.needs]


def job_options(names: Iterable[str], options: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Each named job with those of the options that it takes, checked."""
    jobs = named_jobs(names)
    given = {name.replace("-", "_"): value for name, value in options.items() if value is not None}
    if given and not jobs:
        raise InputError(f"Name the job that `{min(given)}` is for, as in `analyze topics --count 12`.")
    known = {name for job in jobs for name in job.options_type.__struct_fields__}
    shares = {
        job.name: {
            name: value
            for name, value in given.items()
            if name in job.options_type.__struct_fields__ or name not in known
        }
        for job in jobs
    }
    for job in jobs:
        job.options(shares[job.name])
    return shares
