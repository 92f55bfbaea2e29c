"""The detached process that owns a private server, and ends it when it is idle, told to, or homeless.

Arguments: the home folder, the port, the idle period in seconds, and then the Java command.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
from filelock import FileLock

from patent_atlas.graph.server.home import Home

POLL_SECONDS = 0.2
CLIENT_POLL_SECONDS = 5
STOP_SECONDS = 120


def watch(home: Home, port: int, idle_seconds: float, command: list[str]) -> None:
    with FileLock(home.alive, timeout=0):
        lock = home.alive.stat()
        print(flush=True)  # Tells the command that started us that the lock is taken.
        java = subprocess.Popen(command, cwd=home.path, stdin=subprocess.PIPE, stdout=sys.stderr)
        try:
            _wait_while_wanted(home, lock, java, port, idle_seconds)
            home.ready.unlink(missing_ok=True)
            java.communicate(timeout=STOP_SECONDS)
        except (FileNotFoundError, subprocess.TimeoutExpired, psutil.NoSuchProcess):
            # If the folder was moved or deleted, a clean stop would write to where it used to be.
            java.kill()
            java.wait()


def _wait_while_wanted(
    home: Home, lock: os.stat_result, java: subprocess.Popen[bytes], port: int, idle_seconds: float
) -> None:
    last_use = last_look = time.monotonic()
    last_command = 0.0
    while java.poll() is None and not home.stop.exists():
        if not os.path.samestat(lock, home.alive.stat()):
            raise FileNotFoundError(home.alive)
        now = time.monotonic()
        if now - last_look >= min(CLIENT_POLL_SECONDS, idle_seconds / 4):
            last_look, command = now, home.used.stat().st_mtime
            if command != last_command or not home.ready.exists() or _has_client(java.pid, port):
                last_use, last_command = now, command
            elif now - last_use >= idle_seconds:
                return
        time.sleep(POLL_SECONDS)


def _has_client(pid: int, port: int) -> bool:
    connections = psutil.Process(pid).net_connections("tcp")
    return any(each.status == psutil.CONN_ESTABLISHED and each.laddr.port == port for each in connections)


if __name__ == "__main__":
    watch(Home(Path(sys.argv[1])), int(sys.argv[2]), float(sys.argv[3]), sys.argv[4:])
