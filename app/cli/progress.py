"""Progress on stderr: bars on a terminal, and a line for each step in a log."""

import sys
import threading
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import rich.progress


class TerminalProgress:
    def __init__(self) -> None:
        self._bars: rich.progress.Progress | None = None
        self._tasks: dict[str, rich.progress.TaskID] = {}
        self._announced: set[str] = set()
        self._lock = threading.Lock()

    def __call__(self, step: str, done: int = 0, total: int | None = None) -> None:
        with self._lock:
            if total is not None and sys.stderr.isatty():
                self._draw(step, done, total)
            elif step not in self._announced:
                self._announced.add(step)
                print(
                    f"{step} ({total:,})" if total and total > 1 and "(" not in step else step,
                    file=sys.stderr,
                    flush=True,
                )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self._stop()

    def _draw(self, step: str, done: int, total: int) -> None:
        from rich import console, progress

        if not self._bars:
            self._bars = progress.Progress(
                progress.TextColumn("{task.description:<28}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeElapsedColumn(),
                console=console.Console(stderr=True),
                redirect_stdout=False,
            )
            self._bars.start()
        if step not in self._tasks:
            self._tasks[step] = self._bars.add_task(step)
        # A step of one unit has no known length, and its bar pulses.
        self._bars.update(self._tasks[step], completed=done, total=None if (done, total) == (0, 1) else total)
        if self._bars.finished:
            self._stop()

    def _stop(self) -> None:
        if self._bars:
            self._bars.stop()
        self._bars, self._tasks = None, {}
