"""Fetch programs and models once into the user's cache: verified, atomic, and safe from two processes."""

import hashlib
import os
import re
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from patent_atlas.errors import DownloadError, InputError
from patent_atlas.progress import Progress, silent

CONNECT_SECONDS = 5
READ_SECONDS = 120
CONDA_MIRROR = "name a conda-forge mirror in PATENT_ATLAS_CONDA_MIRROR"


@dataclass(frozen=True)
class Remote:
    """A file to download, and what it must turn out to be."""

    url: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


def cache_dir() -> Path:
    """Where Java, Neo4j and the models are kept. Anything in it can be deleted."""
    chosen = os.environ.get("PATENT_ATLAS_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("patent-atlas", False)


def spacy_model(name_or_folder: str, progress: Progress = silent) -> Path:
    """The folder to give `spacy.load`, for a name such as en_core_web_sm or a folder of the user's."""
    if not re.fullmatch(r"[a-z]{2,3}_\w+", name_or_folder) or Path(name_or_folder).is_dir():
        return _own_file(name_or_folder, ["config.cfg"]).parent
    title = f"the spaCy model {name_or_folder}"

    def fill(folder: Path) -> None:
        conda_packages([f"spacy-model-{name_or_folder} 3.8.*"], folder, title, progress)

    ways_out = f"{CONDA_MIRROR}, or give a model's folder in place of its name"
    folder = cached_folder(f"{name_or_folder}-3.8", fill, title, ways_out)
    return next(folder.glob("site-packages/*/*/config.cfg")).parent


def hub_file(repository_or_folder: str, names: Sequence[str], progress: Progress = silent) -> Path:
    """The first of these files that a Hugging Face model has, or that the user's own folder has."""
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", repository_or_folder) or Path(repository_or_folder).is_dir():
        return _own_file(repository_or_folder, names)
    folder = cache_dir() / repository_or_folder.replace("/", "--")
    if found := _first_file(folder, names):
        return found
    ways_out = "name a mirror in HF_ENDPOINT, or give a model's folder in place of its name"
    with _staging(folder, f"the model {repository_or_folder}", ways_out) as staged:
        if found := _first_file(folder, names):
            return found
        name = _download_from_hub(repository_or_folder, names, staged, progress)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        return (staged / name).replace(folder / name)


def cached_folder(name: str, fill: Callable[[Path], None], title: str, ways_out: str) -> Path:
    """A folder of the cache, which `fill` makes the first time. It is whole or it is absent."""
    folder = cache_dir() / name
    if not folder.exists():
        with _staging(folder, title, ways_out) as staged:
            if not folder.exists():
                fill(staged)
                staged.rename(folder)
    return folder


def download(files: Sequence[Remote], folder: Path, title: str, progress: Progress = silent) -> None:
    """Download files side by side into a folder, verifying each."""
    from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

    import httpx

    received = dict.fromkeys(files, 0)
    abandoned = threading.Event()

    def fetch(file: Remote) -> None:
        digest = hashlib.sha256()
        with client.stream("GET", file.url) as response, (folder / file.name).open("wb") as target:
            if response.is_error:
                raise OSError(f"the server answered {response.status_code} for {file.name}")
            for chunk in response.iter_bytes():
                received[file] += target.write(chunk)
                digest.update(chunk)
                if abandoned.is_set() or received[file] > file.size:
                    break
        _verify(file.name, digest.hexdigest(), file.sha256)

    report = _byte_counter(title, sum(file.size for file in files), progress)
    timeout = httpx.Timeout(READ_SECONDS, connect=CONNECT_SECONDS)
    with httpx.Client(timeout=timeout, follow_redirects=True) as client:
        pool = ThreadPoolExecutor(8)
        try:
            pending = {pool.submit(fetch, file) for file in files}
            while pending:
                finished, pending = wait(pending, timeout=0.2, return_when=FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                report(sum(received.values()))
        finally:
            abandoned.set()
            pool.shutdown(cancel_futures=True)


def conda_packages(specs: Sequence[str], folder: Path, title: str, progress: Progress = silent) -> None:
    """Unpack the newest conda-forge build of each spec, without its dependencies, into one folder."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler.package_streaming import extract

    # A notebook already runs an event loop in this thread.
    with ThreadPoolExecutor(1) as thread:
        files = thread.submit(asyncio.run, _conda_files(specs)).result()
    download(files, folder, title, progress)
    for file in files:
        extract(folder / file.name, folder)
        (folder / file.name).unlink()


async def _conda_files(specs: Sequence[str]) -> list[Remote]:
    import httpx
    from rattler import Channel, Gateway, Subdir

    channel = Channel(os.environ.get("PATENT_ATLAS_CONDA_MIRROR") or "conda-forge")
    # The gateway has no limit on connecting, so behind a silent firewall it would wait for minutes.
    httpx.head(channel.base_url, timeout=httpx.Timeout(READ_SECONDS, connect=CONNECT_SECONDS))
    gateway = Gateway(cache_dir=cache_dir() / "conda-index")
    files = []
    for spec in specs:
        found = await gateway.query([channel], [Subdir.current(), "noarch"], [spec], recursive=False)
        builds = [build for source in found for build in source if build.url.endswith(".conda")]
        if not builds:
            raise LookupError(f"conda-forge has no {spec} for {Subdir.current()}")
        newest = max(builds, key=lambda build: (build.version, build.build_number, build.url))
        files.append(Remote(newest.url, newest.size or 0, (newest.sha256 or b"").hex()))
    return files


def _download_from_hub(repository: str, names: Sequence[str], folder: Path, progress: Progress) -> str:
    """Only the hub's word that a file is absent leads to the next: a failure must not swap the weights."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    for name in names:
        try:
            file = get_hf_file_metadata(hf_hub_url(repository, name))
        except HfHubHTTPError as error:
            if error.response.status_code == 404:
                continue
            raise
        report = _byte_counter(repository, file.size or 0, progress)
        content = Path(hf_hub_download(repository, name, local_dir=folder)).read_bytes()
        # The hub tags a large file with its SHA-256, and a small one with its Git object id.
        large = len(file.etag or "") == 64
        digest = hashlib.sha256(content) if large else hashlib.sha1(b"blob %d\0" % len(content) + content)
        _verify(name, digest.hexdigest(), file.etag)
        report(len(content))
        return name
    raise LookupError(f"the hub has no {' or '.join(names)} under that name")


@contextmanager
def _staging(folder: Path, title: str, ways_out: str) -> Iterator[Path]:
    """An empty folder beside `folder`, for one process at a time. Any failure becomes a DownloadError."""
    from filelock import FileLock

    staged = folder.with_name(f"{folder.name}.partial")
    try:
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            shutil.rmtree(staged, ignore_errors=True)
            staged.mkdir()
            try:
                yield staged
            finally:
                shutil.rmtree(staged, ignore_errors=True)
    except Exception as error:  # The three clients' errors have no narrower base in common.
        cause = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
        cause = re.sub(r"://[^/\s]*@", "://", cause)
        raise DownloadError(
            f"Could not fetch {title} into {folder.parent}: {cause}.\n"
            f"Check your network (a proxy goes in HTTPS_PROXY) and free disk space, {ways_out}.\n"
            "To work offline, run `patent-atlas setup` on a connected machine and copy its cache here."
        ) from None


def _byte_counter(title: str, total: int, progress: Progress) -> Callable[[int], None]:
    step = f"Downloading {title} ({total / 1e6:,.0f} MB, once)"
    progress(step, 0, total)
    return lambda received: progress(step, received, total)


def _verify(name: str, found: str, expected: str | None) -> None:
    if found != expected:
        raise ValueError(f"{name} arrived damaged or altered (its checksum is wrong)")


def _first_file(folder: Path, names: Sequence[str]) -> Path | None:
    return next((folder / name for name in names if (folder / name).is_file()), None)


def _own_file(folder: str, names: Sequence[str]) -> Path:
    if found := _first_file(Path(folder).expanduser(), names):
        return found
    raise InputError(
        f"{folder} is neither a model's name nor a folder that holds {' or '.join(names)}. "
        "Correct it under [mining] in atlas.toml."
    )
