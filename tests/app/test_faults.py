"""Commands are stopped at seeded points. PATENT_ATLAS_KILL_ROUNDS=8 tries 32 of them, in place of 4."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from patent_atlas import Atlas, AtlasError
from patent_atlas.app.demo import SAMPLE
from patent_atlas.errors import BusyError, InputError, ServerError
from patent_atlas.graph.database import Database
from patent_atlas.graph.runs import begin_run

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="Needs POSIX signals.")]

ROUNDS = int(os.environ.get("PATENT_ATLAS_KILL_ROUNDS", 1))
COMMAND = [sys.executable, "-c", "from patent_atlas.app.cli import main; main()"]
SIGNALLED = """
import itertools, os, sys
from patent_atlas.app import loading
from patent_atlas.app.cli import main
from patent_atlas.graph.database import Database

point, signal, counting = int(sys.argv.pop(1)), int(sys.argv.pop(1)), sys.argv.pop(1)
owner, name = (loading, "write_texts") if counting == "batches" else (Database, "session")
calls, original = itertools.count(), getattr(owner, name)

def counted(*arguments, **options):
    if next(calls) == point:
        os.killpg(0, signal) if signal == 2 else os.kill(os.getpid(), signal)
    return original(*arguments, **options)

setattr(owner, name, counted)
main()
"""


def interrupt(atlas, arguments, point, sent, counting="sessions"):
    """Run a command, and signal it at its `point`th session or batch of texts. Nothing of it may outlive it."""
    command = [sys.executable, "-c", SIGNALLED, str(point), str(int(sent)), counting, *map(str, arguments)]
    with subprocess.Popen(
        [*command, "--atlas", atlas.folder.path],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        errors = process.communicate(timeout=600)[1]
    assert process.returncode in (-signal.SIGKILL, 130), errors
    assert "Traceback" not in errors, errors
    deadline = time.monotonic() + 30
    while survivors(process.pid):
        assert time.monotonic() < deadline, survivors(process.pid)
        time.sleep(0.1)


def survivors(session):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if os.getsid(process.pid) == session and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process.cmdline())
    return found


@pytest.fixture
def sessions(monkeypatch):
    """Lists the sessions that this process opens, and calls what `sessions.at` holds for that count."""

    class Sessions(list):
        at = None

    opened, session = Sessions(), Database.session

    def counted(*arguments, **options):
        opened.append(1)
        (opened.at or {}).pop(len(opened), lambda: None)()
        return session(*arguments, **options)

    monkeypatch.setattr(Database, "session", counted)
    return opened


def files_in(folder):
    return {
        path.name: path.read_bytes()
        for path in folder.iterdir()
        if path.suffix == ".csv" and path.name != "runs.csv"
    }


def test_a_stopped_command_loses_nothing_and_ends_the_same_when_run_again(
    atlas, write_csv, sample_rows, graph_of, sessions, tmp_path
):
    later, tables = write_csv(sample_rows[25:], "later.csv"), tmp_path / "tables"
    atlas.build(write_csv(sample_rows[:30]))

    def remove():
        with suppress(InputError):  # The stopped command, or a reader, may have finished the removal.
            atlas.remove(later)

    commands = [
        (["build", later], lambda: atlas.build(later)),
        (["export", "csv", tables], lambda: atlas.export("csv", tables)),
        (["remove", later], remove),
        (["analyze"], atlas.analyze),
    ]
    lengths, graphs, sizes = [], [], set()
    for _, run in commands:
        sessions.clear()
        run()
        lengths.append(len(sessions))
        graphs.append(graph_of(atlas))
        sizes.add(atlas.query("RETURN COUNT { (:Patent) }, COUNT { ()-[:STATES]->() }").row(0))
    exported = files_in(tables)

    chance = random.Random(0)
    for _ in range(ROUNDS):
        for (arguments, run), length, expected in zip(commands, lengths, graphs, strict=True):
            point, sent = chance.randrange(int(0.9 * length)), chance.choice([signal.SIGKILL, signal.SIGINT])
            print(arguments[0], point, "of", length, sent.name)
            interrupt(atlas, arguments, point, sent)
            assert files_in(tables) == exported
            if chance.random() < 0.5:
                assert atlas.query("RETURN COUNT { (:Patent) }, COUNT { ()-[:STATES]->() }").row(0) in sizes
            run()
            assert graph_of(atlas) == expected


def test_parsing_that_was_finished_is_not_done_again(atlas, write_csv, sample_rows, steps):
    atlas.add(write_csv(sample_rows[:1]))
    interrupt(atlas, ["add", SAMPLE], point=4, sent=signal.SIGKILL, counting="batches")
    steps.clear()
    summary = atlas.add(SAMPLE)
    assert summary.changed
    assert 0 < steps["Parsing and embedding"] < summary.contents.patents / 2


def test_a_build_survives_the_death_of_its_database(
    atlas, write_csv, sample_rows, graph_of, sessions, spare_server
):
    atlas.build(write_csv(sample_rows[:30]))
    later, before = write_csv(sample_rows[25:], "later.csv"), graph_of(atlas)
    port = int(spare_server.address().uri.rpartition(":")[2])
    [java] = [
        process
        for process in psutil.process_iter(["name"])
        if process.info["name"] == "java"
        and process.cwd().startswith(str(spare_server.password_file.parent))
        and any(connection.laddr.port == port for connection in process.net_connections())
    ]
    sessions.at = {len(sessions) + 50: java.kill}
    with pytest.raises(ServerError, match="Run the command again"):
        atlas.build(later)
    spare_server.address()
    assert atlas.build(later).contents.pending_jobs == []
    atlas.remove(later)
    atlas.analyze()
    assert graph_of(atlas) == before


def test_a_failed_clean_up_does_not_hide_an_interrupt(empty_database):
    with pytest.raises(KeyboardInterrupt), empty_database.session():
        try:
            raise KeyboardInterrupt
        finally:
            raise BufferError


def test_a_reader_never_sees_a_write_under_way(atlas, write_csv, sample_rows, empty_database):
    atlas.add(write_csv(sample_rows[:3]))
    with pytest.raises(BusyError, match="changed the atlas"), atlas.reading():
        begin_run(empty_database, "terms", {}, outdates=[])
    with Atlas(atlas.folder.path, wait=False) as reader:
        with atlas.folder.locked("analyze"), pytest.raises(BusyError, match="patent-atlas analyze"):
            reader.query("MATCH (t:Term) RETURN count(t)")
        assert reader.query("MATCH (t:Term) RETURN count(t)").item() > 0


@pytest.mark.skipif(not shutil.which("taskset"), reason="Needs taskset.")
def test_one_core_gives_the_graph_that_all_cores_give(atlas, sample_atlas, graph_of):
    core = str(min(os.sched_getaffinity(0)))
    subprocess.run(
        ["taskset", "-c", core, *COMMAND, "build", SAMPLE, "--atlas", atlas.folder.path], check=True
    )
    assert graph_of(atlas) == graph_of(sample_atlas)


def test_a_cluster_that_loses_a_worker_gives_the_local_graph(atlas, sample_atlas, graph_of):
    from distributed import LocalCluster

    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(**options) as cluster:
        victims = [cluster.workers[0].pid]

        def kill_midway(step, done=0, total=None):
            if step == "Parsing and embedding" and done and victims:
                os.kill(victims.pop(), signal.SIGKILL)

        atlas.workspace.progress = kill_midway
        atlas.build(SAMPLE, scheduler=cluster.scheduler_address)
    assert not victims
    assert graph_of(atlas) == graph_of(sample_atlas)


@pytest.mark.parametrize("foreseen", [True, False])
def test_a_full_disk_is_named_and_loses_nothing(
    write_csv, sample_rows, graph_of, sample_atlas, tmp_path, monkeypatch, foreseen
):
    if not foreseen:
        monkeypatch.setattr("patent_atlas.graph.database.LEAST_FREE_BYTES", 0)
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", disk]).returncode:
        pytest.skip("Only root can mount a small disk.")
    atlas = Atlas(disk / "atlas")
    try:
        first = write_csv(sample_rows[:3])
        atlas.add(first)
        (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - 2_000_000))
        with pytest.raises(AtlasError, match="disk"):
            atlas.build(SAMPLE)
        (disk / "filler").unlink()
        if not foreseen:
            atlas.stop()
        atlas.add(SAMPLE)
        atlas.remove(first)
        atlas.analyze()
        assert graph_of(atlas) == graph_of(sample_atlas)
    finally:
        (disk / "filler").unlink(missing_ok=True)
        atlas.stop()
        subprocess.run(["umount", "--lazy", disk], check=True)
