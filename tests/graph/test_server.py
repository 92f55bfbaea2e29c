"""The private server's life. Starts are dear, so each test follows one server through several events."""

import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest

from patent_atlas.errors import InputError, ServerError
from patent_atlas.graph.server import configuration
from patent_atlas.graph.server.address import Address, from_environment
from patent_atlas.graph.server.connection import connect
from patent_atlas.graph.server.private import PrivateServer, install


def ask(address, cypher):
    with connect(address) as driver:
        return [record[0] for record in driver.execute_query(cypher).records]


def processes(folder):
    """The watchdog and the JVM that this test run started for a folder."""
    [watchdog] = [child for child in psutil.Process().children() if runs_in(child, folder)]
    [java] = watchdog.children()
    return watchdog, java


def runs_in(process, folder):
    return not gone(process) and str(folder.resolve() / "neo4j") in process.cmdline()


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def all_end(*watched):
    deadline = time.monotonic() + 120
    while not all(map(gone, watched)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return all(map(gone, watched))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """An atlas whose server four commands raced to start, and which holds one node."""
    folder = tmp_path_factory.mktemp("server") / "专利 atlas"
    with ThreadPoolExecutor(4) as pool:
        [address] = set(pool.map(lambda _: PrivateServer(folder).address(), range(4)))
    ask(address, "CREATE (:Note {text: 'original'})")
    yield folder
    PrivateServer(folder).stop()


def test_it_listens_on_one_loopback_port(folder):
    watchdog, java = processes(folder)
    sockets = [each for each in java.net_connections("inet") if not each.raddr]
    assert [f"bolt://{each.laddr.ip}:{each.laddr.port}" for each in sockets] == [
        PrivateServer(folder).running().uri
    ]
    assert sockets[0].laddr.ip == "127.0.0.1"
    assert watchdog.net_connections("inet") == []


def test_the_password_is_in_its_own_file_and_nowhere_else(folder):
    server = PrivateServer(folder)
    password = server.address().password
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert [path for path in files if password.encode() in path.read_bytes()] == [server.password_file]
    assert sys.platform == "win32" or server.password_file.stat().st_mode & 0o777 == 0o600
    assert password not in repr([server.address(), [(p.cmdline(), p.environ()) for p in processes(folder)]])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"password": "open sesame"}, "refused the user neo4j.*NEO4J_PASSWORD"),
        ({"password": ""}, "refused the user neo4j.*NEO4J_PASSWORD"),
        ({"database": "drones"}, "no database named drones.*NEO4J_DATABASE"),
        ({"uri": "http://127.0.0.1"}, "not a Neo4j address"),
    ],
)
def test_a_wrong_address_is_explained(folder, change, message):
    with pytest.raises(ServerError, match=message) as raised:
        connect(replace(PrivateServer(folder).address(), **change))
    assert "sesame" not in str(raised.value)


def test_finding_a_running_server_imports_nothing_heavy(folder):
    code = (
        "import sys, pathlib; from patent_atlas.graph.server.private import PrivateServer\n"
        "PrivateServer(pathlib.Path(sys.argv[1])).address(); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code, folder], text=True).split()
    assert not {"httpx", "jgo", "rattler", "numpy", "polars"} & set(modules)


def test_a_copy_gets_its_own_server_which_ends_with_its_folder(folder, tmp_path):
    original, copy = PrivateServer(folder), PrivateServer(tmp_path / "副本 copy")
    shutil.copytree(folder, tmp_path / "副本 copy")
    assert copy.running() is None
    assert not copy.stop()

    copy.password_file.unlink()
    assert copy.address().uri != original.running().uri
    assert ask(copy.address(), "MATCH (n:Note) SET n.text = n.text + ', copied' RETURN n.text") == [
        "original, copied"
    ]
    assert ask(original.running(), "MATCH (n:Note) RETURN n.text") == ["original"]

    watched = processes(tmp_path / "副本 copy")
    (tmp_path / "副本 copy").rename(tmp_path / "moved")
    assert PrivateServer(tmp_path / "moved").running() is None
    assert all_end(*watched)
    assert not (tmp_path / "副本 copy").exists()


def test_a_killed_database_comes_back_whole_and_stops_when_idle(folder):
    before = PrivateServer(folder).address()
    watchdog, java = processes(folder)
    java.kill()
    assert all_end(watchdog)

    server = PrivateServer(folder, idle_seconds=2)
    assert server.running() is None
    assert server.address() == before
    with connect(before) as driver:
        time.sleep(4)
        assert driver.execute_query("MATCH (n:Note) RETURN n.text").records[0][0] == "original"
    watched = processes(folder)
    for _ in range(20):
        server.address()
        time.sleep(0.2)
    assert processes(folder) == watched
    assert all_end(*watched)
    assert "Stopped." in (folder / "neo4j/logs/console.log").read_text("utf-8")


@pytest.mark.parametrize("end", ["kill the watchdog", "stop", "delete the folder"])
def test_nothing_lingers_after_an_interrupted_start(tmp_path, end):
    server = PrivateServer(tmp_path)
    server.launch()
    while not (tmp_path / "neo4j/run/java.lock").exists():
        time.sleep(0.02)
    watchdog, java = processes(tmp_path)
    if end == "stop":
        assert server.stop()
    elif end == "kill the watchdog":
        watchdog.kill()
    else:
        shutil.rmtree(tmp_path, ignore_errors=True)
    assert all_end(watchdog, java)
    assert not server.stop()


def test_a_failed_start_gives_its_cause(tmp_path, monkeypatch):
    monkeypatch.setitem(configuration.SETTINGS, "server.http.enabled", "perhaps")
    with pytest.raises(ServerError, match=r"(?s)did not start.*perhaps.*console\.log"):
        PrivateServer(tmp_path).address()


def test_a_folder_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "neo4j").touch()
    with pytest.raises(ServerError, match="Check that you may write there"):
        PrivateServer(tmp_path).launch()


def test_the_driver_can_be_imported_without_pandas():
    code = (
        "import sys; from patent_atlas.graph.server.driver_import import import_driver_lightly\n"
        "import_driver_lightly(); print('neo4j' in sys.modules, 'pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True", "False"]


def test_an_unreachable_server_is_explained():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ServerError, match=r"(?s)Could not reach.*unset NEO4J_URI"):
            connect(Address(f"bolt://127.0.0.1:{deaf.getsockname()[1]}"))


def test_an_unpinned_release_is_refused():
    with pytest.raises(InputError, match=r"can't run Neo4j 4\.4\.0.*5\.26"):
        install(version="4.4.0")


def test_the_environment_names_a_server(monkeypatch):
    for name in ("URI", "USERNAME", "DATABASE"):
        monkeypatch.delenv(f"NEO4J_{name}", raising=False)
    monkeypatch.setenv("NEO4J_PASSWORD", "sesame")
    assert from_environment() is None
    monkeypatch.setenv("NEO4J_URI", "neo4j+s://graph.example")
    assert from_environment() == Address("neo4j+s://graph.example", "neo4j", "sesame", "neo4j")
    monkeypatch.setenv("NEO4J_URI", "bolt://neo4j:sesame@graph.example")
    with pytest.raises(InputError, match="NEO4J_PASSWORD") as raised:
        from_environment()
    assert "sesame" not in str(raised.value)
