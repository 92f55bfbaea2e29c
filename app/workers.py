"""Where parsing and embedding run: on this machine's cores, or on a Dask cluster."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future, as_completed
from functools import partial
from typing import TypeVar

import loky
import psutil
from threadpoolctl import threadpool_limits

from patent_atlas.errors import AtlasError, InputError

WORKER_BYTES = 700 * 2**20
CONNECT_SECONDS = 10
FEW_TASKS = 4
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "RAYON_NUM_THREADS"), "1"
)

Task = TypeVar("Task")
Done = TypeVar("Done")


def local_workers() -> int:
    """One for each core, as far as half of the memory goes."""
    return int(max(1, min(loky.cpu_count(), psutil.virtual_memory().total // 2 // WORKER_BYTES)))


class Workers:
    """One command's workers. Close it after `stand_by`."""

    def __init__(self, scheduler: str | None = None) -> None:
        self.scheduler = scheduler
        self._standby: loky.ProcessPoolExecutor | None = None

    def stand_by(self, prepare: Callable[[], object]) -> None:
        """Let one worker load its models now. For a few tasks, that takes longer than the work."""
        if not self.scheduler and not self._standby and local_workers() > 1:
            self._standby = _pool(1)
            _submit(self._standby, [prepare])

    def spread(self, work: Callable[[Task], Done], tasks: Sequence[Task]) -> Iterator[Done]:
        """Do the work on every task, and yield the results as they come."""
        if self.scheduler:
            return _on_cluster(work, tasks, self.scheduler)
        if self._standby and len(tasks) <= FEW_TASKS:
            return _on_cores(self._standby, work, tasks)
        self.close()
        if len(tasks) < 2 or local_workers() == 1:
            return _in_this_process(work, tasks)
        return _on_cores(_pool(min(local_workers(), len(tasks))), work, tasks)

    def close(self) -> None:
        if self._standby:
            self._standby.shutdown(kill_workers=True)
        self._standby = None


def _in_this_process(work: Callable[[Task], Done], tasks: Sequence[Task]) -> Iterator[Done]:
    """On one thread, as a worker would, so that sums round in the same way."""
    with threadpool_limits(1):
        yield from map(work, tasks)


def _pool(size: int) -> loky.ProcessPoolExecutor:
    # Unlike multiprocessing, loky doesn't run the user's script again, so it needs no __main__ guard.
    return loky.ProcessPoolExecutor(size, initializer=_follow, initargs=(os.getpid(),), env=_ONE_THREAD)


def _submit(pool: loky.ProcessPoolExecutor, calls: Sequence[Callable[[], Done]]) -> list[Future[Done]]:
    """This starts the workers. They inherit a blocked Ctrl-C, which would else print a traceback as they start."""
    if sys.platform == "win32":
        return [pool.submit(call) for call in calls]
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return [pool.submit(call) for call in calls]
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _on_cores(
    pool: loky.ProcessPoolExecutor, work: Callable[[Task], Done], tasks: Sequence[Task]
) -> Iterator[Done]:
    try:
        for future in as_completed(_submit(pool, [partial(work, task) for task in tasks])):
            yield future.result()
    except BrokenExecutor as error:
        raise AtlasError(
            "A parsing process was killed, perhaps for lack of memory. Run the command again: "
            "what was parsed is kept."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _follow(parent_id: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)

    def watch() -> None:
        try:
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _on_cluster(work: Callable[[Task], Done], tasks: Sequence[Task], scheduler: str) -> Iterator[Done]:
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask. Install Patent Atlas with its `cluster` extra.") from None
    try:
        client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler with a worker answers at {scheduler}: {error}\n"
            "Start them with `dask scheduler` and `dask worker`, or leave --scheduler out."
        ) from None
    with client:
        try:
            for future in distributed.as_completed(client.map(work, tasks, pure=False), loop=client.loop):
                yield future.result()
        except (distributed.KilledWorker, CancelledError, OSError) as error:
            raise AtlasError(
                f"The Dask cluster at {scheduler} failed: {error}\nRun the command again: what was parsed is kept."
            ) from error
