"""Run a job again with other options, and measure the methods."""

from typing import Any

import msgspec
import polars as pl
import streamlit as st
from msgspec import inspect

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.charts.curves import choice_curve
from patent_atlas.app.jobs import JOBS, Job, dependents
from patent_atlas.app.web import address, plots, tasks, text, visit
from patent_atlas.app.web.tasks import Call
from patent_atlas.graph.runs import Run

ACROSS = 3
CURVES: dict[str, list[tuple[str, str, str, str | None]]] = {
    "topics": [("curve", "topics", "perplexity", None), ("curve", "topics", "coherence", None)],
    "roadmap": [("perplexity", "topics", "perplexity", "period")],
    "opportunities": [("elbow", "k", "wcss", "subset")],
}
"""For each job: the figure, its x and y, and the column that tells its lines apart."""
CURVE_METHODS = {"topics": "sao-lda", "roadmap": "bert-lda", "opportunities": "outliers"}


def analysis() -> None:
    runs = visit.runs()
    states = pl.DataFrame([_outline(name, runs.get(name)) for name in JOBS])
    st.dataframe(states, hide_index=True, placeholder="")
    behind = set(states["State"]) - {"current", "skipped"} and not visit.read_only()
    if behind and st.button("Bring every job up to date", type="primary", disabled=tasks.running()):
        tasks.start("Analyzing", Call("analyze"))
    with st.container(border=True):
        job = JOBS[
            address.choice("Job", "job", sorted(JOBS, key=lambda name: name != "topics"), buttons=True)
        ]
        text.bullets(runs[job.name].notes if job.name in runs else [])
        if not visit.read_only():
            _rerun(job)
        _curves(job.name)


def evaluation() -> None:
    st.caption(
        "Compares each job's methods on this atlas. It runs them all, so it takes longer than a build."
    )
    name = address.choice("Job", "job", [job.name for job in JOBS.values() if job.evaluated], buttons=True)
    if not visit.read_only() and st.button(f"Evaluate {name}", type="primary", disabled=tasks.running()):
        tasks.start(f"Evaluating {name}", Call("evaluate", [name]))
    tables = _evaluated(visit.atlas(), name)
    if not tables:
        st.caption("This job has not been evaluated since it last ran.")
    for title, table in tables.items():
        text.heading(title[:1].upper() + title[1:])
        plots.table(table, f"evaluation-{name}-{title}")


def _evaluated(atlas: Atlas, job: str) -> dict[str, pl.DataFrame]:
    """Never cached, since an evaluation starts no Run. Its tables have titles, and a job's own figures names."""
    result = atlas.result(job)
    figures = result.figures if result else {}
    return {name: figures[name] for name in figures if not name.isidentifier()}


def _outline(job: str, run: Run | None) -> dict[str, str]:
    if not run:
        return {"Job": job, "State": "not run", "Method": "", "Finished (UTC)": ""}
    return {
        "Job": job,
        "State": "out of date" if run.out_of_date else run.state.replace("finished", "current"),
        "Method": run.parameters.get("method", ""),
        "Finished (UTC)": (run.finished or "")[:16].replace("T", " "),
    }


def _rerun(job: Job) -> None:
    settings = visit.atlas().folder.settings()
    last = msgspec.structs.asdict(job.options(settings.jobs.get(job.name, {})))
    described = inspect.type_info(job.options_type)
    assert isinstance(described, inspect.StructType)
    with st.form(f"options {job.name} {last}", border=False):
        columns = st.columns(ACROSS, gap="medium")
        options = {}
        for at, option in enumerate(described.fields):
            with columns[at % ACROSS], st.container(gap="xxsmall"):
                options[option.name] = _input(job.name, option, last[option.name])
        with st.container(horizontal=True, vertical_alignment="center"):
            asked = st.form_submit_button(f"Run {job.name}", type="primary", disabled=tasks.running())
            if later := dependents(job.name):
                st.caption(f"The jobs that build on it follow: {', '.join(later)}.")
    if asked:
        job.options({name: value for name, value in options.items() if value is not None})
        tasks.start(f"Running {job.name}", Call("analyze", [job.name], options))


def _input(job: str, option: inspect.Field, value: Any) -> Any:
    """The widget that an option's type calls for. An empty one means automatic."""
    label, kind, meaning = option.name.replace("_", " ").capitalize(), option.type, ""
    if isinstance(kind, inspect.Metadata):
        meaning, kind = (kind.extra_json_schema or {}).get("description", ""), kind.type
    if optional := isinstance(kind, inspect.UnionType):
        kind = next(member for member in kind.types if not isinstance(member, inspect.NoneType))
    if isinstance(kind, inspect.LiteralType):
        value = st.selectbox(label, kind.values, None if value is None else kind.values.index(value))
    elif isinstance(kind, inspect.BoolType):
        value = st.toggle(label, value)
    elif isinstance(kind, inspect.IntType | inspect.FloatType):
        number: Any = int if isinstance(kind, inspect.IntType) else float
        low, high = (None if limit is None else number(limit) for limit in (kind.ge, kind.le))
        key = f"option {job} {option.name} {value}"
        if optional:  # Only a box that starts empty can be emptied again.
            st.session_state.setdefault(key, value)
        step = 1 if number is int else 0.05
        value = st.number_input(
            label, low, high, None if optional else number(value), step, key=key, placeholder="Automatic"
        )
    else:
        value = st.text_input(label, value) or None
    text.paragraph(meaning, small=True)
    return value


def _curves(job: str) -> None:
    found = [
        (table, x, y, lines)
        for name, x, y, lines in CURVES.get(job, [])
        if (table := visit.figure_table(job, name)) is not None
    ]
    if not found:
        if job in CURVE_METHODS:
            st.caption(
                f"With the method {CURVE_METHODS[job]}, the curves that choose the number appear here."
            )
        return
    st.subheader("How the number was chosen", anchor=False)
    for (table, x, y, lines), column in zip(found, st.columns(len(found)), strict=True):
        with column:
            plots.chart(choice_curve(table, x, y, lines), f"{job}-{y}", table, clickable=False)
