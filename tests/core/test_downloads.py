import hashlib
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from patent_atlas.downloads import Remote, cached_folder, download, hub_file, spacy_model
from patent_atlas.errors import DownloadError, InputError

CONTENT = b"a rotor and a nozzle\n" * 100_000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class Files(BaseHTTPRequestHandler):
    """Serves CONTENT under any name, in the hub's manner. The name may ask for a fault."""

    def do_HEAD(self):
        self.send_response(404 if "missing" in self.path else 503 if "busy" in self.path else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.send_header("ETag", SHA256)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()

    def do_GET(self):
        self.server.requests.append(self.path)
        self.do_HEAD()
        body = CONTENT.upper() if "altered" in self.path else CONTENT
        self.wfile.write(body[:1000] if "cut" in self.path or "missing" in self.path else body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PATENT_ATLAS_CACHE", str(tmp_path / "缓存 cache"))
    return tmp_path / "缓存 cache"


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def fetch(site, name, progress=lambda *_: None):
    files = [Remote(f"{site.url}/{name}", len(CONTENT), SHA256)]
    return cached_folder("tool", lambda to: download(files, to, "Tool", progress), "Tool", "or ask a friend")


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_size_is_announced_and_progress_reaches_it(site):
    reports = []
    folder = fetch(site, "a.jar", lambda *report: reports.append(report))
    assert (folder / "a.jar").read_bytes() == CONTENT
    assert reports[0] == ("Downloading Tool (2 MB, once)", 0, len(CONTENT))
    assert reports[-1][1] == len(CONTENT)


def test_simultaneous_fetches_download_once(site):
    with ThreadPoolExecutor(4) as pool:
        contents = list(pool.map(lambda _: (fetch(site, "a.jar") / "a.jar").read_bytes(), range(4)))
    assert contents == [CONTENT] * 4
    assert site.requests == ["/a.jar"]


@pytest.mark.parametrize(("name", "cause"), [("altered", "checksum"), ("missing", "404"), ("cut", "closed")])
def test_a_bad_download_is_explained_and_leaves_nothing(site, cache, name, cause):
    with pytest.raises(DownloadError, match=rf"(?s)Could not fetch Tool.*{cause}.*ask a friend.*setup"):
        fetch(site, name)
    assert not [path for path in cache.iterdir() if path.is_dir()]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_download_is_done_again(site):
    killed = python(
        "import os; from patent_atlas.downloads import cached_folder\n"
        "cached_folder('tool', lambda to: ((to / 'half').touch(), os.kill(os.getpid(), 9)), '', '')"
    )
    assert killed.returncode == -signal.SIGKILL
    assert [path.name for path in fetch(site, "a.jar").iterdir()] == ["a.jar"]


def test_an_unreachable_mirror_names_the_ways_out_but_not_its_password(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PATENT_ATLAS_CONDA_MIRROR", f"http://me:sesame@127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(DownloadError, match="PATENT_ATLAS_CONDA_MIRROR") as raised:
            spacy_model("en_core_web_sm")
    assert "sesame" not in str(raised.value)


def test_hub_files_are_verified_and_then_served_without_the_hub(site, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", site.url)
    start = "import sys; from patent_atlas.downloads import hub_file\n"
    first = python(
        start + "hub_file('farm/model', ['missing', 'onnx/a.onnx']); hub_file('farm/model', ['altered'])"
    )
    assert "altered arrived damaged" in first.stderr
    again = python(
        start + "hub_file('farm/model', ['missing', 'onnx/a.onnx']); print('huggingface_hub' in sys.modules)"
    )
    assert again.stdout == "False\n"
    file = hub_file("farm/model", ["altered", "onnx/a.onnx"])
    assert file.name == "a.onnx" and file.read_bytes() == CONTENT


def test_a_failing_hub_does_not_lead_to_other_weights(site, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", site.url)
    ran = python("from patent_atlas.downloads import hub_file; hub_file('farm/model', ['busy', 'other'])")
    assert "DownloadError" in ran.stderr and "503" in ran.stderr
    assert site.requests == []


def test_a_users_folder_is_used_if_it_holds_the_model(tmp_path):
    (tmp_path / "config.cfg").touch()
    assert spacy_model(str(tmp_path)) == tmp_path
    with pytest.raises(InputError, match=r"folder that holds tokenizer\.json"):
        hub_file(str(tmp_path), ["tokenizer.json"])
