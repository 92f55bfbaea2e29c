"""Changes to the atlas. Each runs in a process of its own, and every visitor sees its progress."""

import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

import msgspec
import streamlit as st

from patent_atlas.app.web import visit
from patent_atlas.app.web.text import inert
from patent_atlas.app.web.worker import Call, Ended, Order, Step
from patent_atlas.errors import InputError

__all__ = ["Call", "Task", "had_results", "launch", "running", "show", "start"]

STEPS_SHOWN = 3
_starting = threading.Lock()


@dataclass
class Task:
    title: str
    had_results: bool
    steps: dict[str, Step] = field(default_factory=dict)
    ended: Ended | None = None


_tasks: dict[Path, Task] = {}
"""The latest for each atlas. They belong to the server and not to a session, so they outlast a reload."""


def start(title: str, *calls: Call) -> NoReturn:
    """Begin the calls and redraw the page."""
    launch(title, visit.atlas().folder.path, calls)
    st.rerun()


def launch(title: str, folder: Path, calls: Sequence[Call], needs: object = None) -> Task:
    """`needs` is kept alive until the calls end, even if the visitor leaves."""
    if visit.read_only():
        raise InputError("This app is read-only.")
    folder = folder.resolve()
    with _starting:
        if (last := _tasks.get(folder)) and not last.ended:
            raise InputError(f"Another change is under way ({last.title}). Try again when it has finished.")
        task = _tasks[folder] = Task(title, folder == visit.atlas().folder.path and bool(visit.runs()))
    threading.Thread(target=_follow, args=[task, Order(str(folder), calls), needs], daemon=True).start()
    return task


def running() -> bool:
    return bool((task := _latest()) and not task.ended)


def had_results() -> bool:
    """False during a first build, when there is no earlier result to browse."""
    return bool((task := _latest()) and task.had_results)


def show(page: str) -> None:
    """The progress. The outcome stays on the Data page, and where the visitor watched it end."""
    if not (task := _latest()):
        return
    if not task.ended:
        st.session_state["followed on"] = page
        _progress(task)
        return
    if page != "data" and st.session_state.get("followed on") != page:
        st.session_state.pop("followed on", None)
        return
    with st.container(border=True, key="task"):
        with st.container(horizontal=True, vertical_alignment="center"):
            outcome = (
                ":red[:material/error:] Failed"
                if task.ended.failed
                else ":green[:material/check_circle:] Finished"
            )
            st.markdown(f"**{outcome}:** {inert(task.title)}", width="stretch")
            if not visit.read_only():
                st.button("Dismiss", type="tertiary", on_click=_dismiss)
        with st.container() if task.ended.failed else st.expander("What it did", type="compact"):
            st.text(task.ended.message)


def _dismiss() -> None:
    with _starting:
        if not running():
            _tasks.pop(visit.atlas().folder.path, None)


def _latest() -> Task | None:
    return _tasks.get(visit.atlas().folder.path)


@st.fragment(run_every=1)
def _progress(task: Task) -> None:
    if task.ended:
        st.rerun()
    with st.container(border=True, key="task"):
        st.markdown(f"**{inert(task.title)}…** You can reload or leave this page meanwhile.")
        for step in list(task.steps.values())[-STEPS_SHOWN:]:
            if step.total:
                count = f": {step.done:,} of {step.total:,}" if step.total > 1 else ""
                st.progress(min(step.done / step.total, 1.0), inert(step.name + count))
            else:
                st.caption(inert(step.name))


def _follow(task: Task, order: Order, needs: object) -> None:
    ended = Ended(
        "Its process ended early, perhaps for lack of memory. The terminal may say more.", failed=True
    )
    command = [sys.executable, "-P", "-m", "patent_atlas.app.web.worker"]
    try:
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin and process.stdout
            with process.stdin:
                process.stdin.write(msgspec.json.encode(order))
            for line in process.stdout:
                news = msgspec.json.decode(line, type=Step | Ended)
                if isinstance(news, Ended):
                    ended = news
                    break
                task.steps[news.name] = news
    finally:
        task.ended = ended
