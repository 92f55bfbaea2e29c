"""Runs a command and measures it."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

SAMPLING_SECONDS = 0.5
PATENT_ATLAS = Path(sys.executable).with_name("patent-atlas")


class Measured(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak of the resident memory of all its processes together, its Neo4j included."""
    output: str


def measure(*command: object) -> Measured:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    began, peak, ended = time.perf_counter(), [0], threading.Event()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment
    )

    def watch() -> None:
        while not ended.wait(SAMPLING_SECONDS):
            with suppress(psutil.Error):
                root = psutil.Process(process.pid)
                peak.append(sum(found.memory_info().rss for found in [root, *root.children(recursive=True)]))

    threading.Thread(target=watch, daemon=True).start()
    output, errors = process.communicate()
    seconds = time.perf_counter() - began
    ended.set()
    if process.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{errors}")
    return Measured(seconds, max(peak) / 2**30, output)


def atlas_command(folder: Path, *arguments: object) -> Measured:
    return measure(PATENT_ATLAS, *arguments, "--atlas", folder)


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def show(name: str, value: str) -> None:
    print(f"| {name} | {value} |", flush=True)
