"""Run nodes: what produced each job's results, and whether they are whole and current."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from patent_atlas.graph.database import Database
from patent_atlas.graph.schema.internal import MARK

State = Literal["writing", "finished", "skipped"]


@dataclass(frozen=True)
class Run:
    job: str
    state: State
    parameters: dict[str, Any]
    started: str
    finished: str | None
    out_of_date: bool
    notes: list[str]
    inputs: str


def read_runs(database: Database) -> dict[str, Run]:
    rows = database.read(
        f"MATCH (r:Run) WHERE r.{MARK} IS NOT NULL RETURN r.job, r.state, r.parameters, r.started, "
        "r.finished, r.out_of_date, r.notes, r.inputs ORDER BY r.job"
    )
    return {job: Run(job, state, json.loads(given), *rest) for job, state, given, *rest in rows}


def begin_run(
    database: Database, job: str, parameters: Mapping[str, Any], *, outdates: Sequence[str]
) -> None:
    """Mark a job as writing, and the jobs that build on it as out of date."""
    from importlib.metadata import version

    database.write(
        f"""MERGE (r:Run {{job: $job, {MARK}: 0}})
        SET r += $run
        WITH r MATCH (later:Run {{{MARK}: 0}}) WHERE later.job IN $outdates SET later.out_of_date = true""",
        job=job,
        outdates=list(outdates),
        run={
            "state": "writing",
            "parameters": json.dumps(parameters, ensure_ascii=False, sort_keys=True),
            "version": version("patent-atlas"),
            "started": _now(),
            "finished": None,
            "out_of_date": False,
            "notes": [],
            "inputs": "",
        },
    )


def finish_run(database: Database, job: str, state: State, inputs: str, notes: Sequence[str]) -> None:
    database.write(
        f"MATCH (r:Run {{job: $job, {MARK}: 0}}) SET r += $run",
        job=job,
        run={"state": state, "finished": _now(), "inputs": inputs, "notes": list(notes)},
    )


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")
