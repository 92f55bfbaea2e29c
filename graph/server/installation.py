"""Java and Neo4j in the user's cache, at pinned versions."""

import hashlib
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from patent_atlas.downloads import CONDA_MIRROR, Remote, cached_folder, conda_packages, download
from patent_atlas.errors import InputError
from patent_atlas.progress import Progress, silent

NEO4J_VERSION = "5.26.30"
JAVA_VERSION = "21.0.10"
LOCKS = Path(__file__).with_name("locks")
LAUNCHER = Path(__file__).with_name("Launcher.java")
OWN_SERVER = "or set NEO4J_URI to use a server of your own"

# What a JVM without a desktop links to. The package's other dependencies are fonts, sound and X11.
JAVA_LIBRARIES = {
    "linux": ["libzlib 1.*", "libgcc >=14", "libstdcxx >=14"],
    "darwin": ["libzlib 1.*"],
    "win32": ["vc14_runtime"],
}


@dataclass(frozen=True)
class Installation:
    version: str
    java: Path
    jars: Path
    launcher: Path

    @property
    def calendar_versioned(self) -> bool:
        return not self.version.startswith("5.")


def install(progress: Progress = silent, version: str | None = None) -> Installation:
    """Fetch Java and Neo4j unless the cache has them. PATENT_ATLAS_NEO4J_VERSION chooses another release."""
    version = version or os.environ.get("PATENT_ATLAS_NEO4J_VERSION") or NEO4J_VERSION
    known = sorted(lock.stem for lock in LOCKS.glob("*.lock"))
    if version not in known:
        raise InputError(
            f"The private server can't run Neo4j {version}. "
            f"Set PATENT_ATLAS_NEO4J_VERSION to {' or '.join(known)}, {OWN_SERVER}."
        )
    programs = _java_programs(progress)
    return Installation(version, programs / "java", _jars(version, progress), _launcher(programs))


def java_environment() -> dict[str, str]:
    """The environment without what would redirect Java or Neo4j, and with file names in UTF-8."""
    foreign = ("NEO4J_", "JAVA_", "_JAVA_", "JDK_JAVA_", "CLASSPATH", "PATENT_ATLAS_APP_PASSWORD")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    return kept | {"LC_ALL": "C.UTF-8"}


def _java_programs(progress: Progress) -> Path:
    title = f"Java {JAVA_VERSION}"
    home = "Library/lib/jvm" if sys.platform == "win32" else "lib/jvm"

    def fill(folder: Path) -> None:
        specs = [f"openjdk =={JAVA_VERSION}", *JAVA_LIBRARIES.get(sys.platform, [])]
        conda_packages(specs, folder, title, progress)
        shutil.rmtree(folder / home / "jmods", ignore_errors=True)
        for library in folder.glob("*.dll"):  # Windows looks for them beside the program.
            shutil.copy(library, folder / home / "bin")

    return cached_folder(f"java-{JAVA_VERSION}", fill, title, f"{CONDA_MIRROR}, {OWN_SERVER}") / home / "bin"


def _jars(version: str, progress: Progress) -> Path:
    title = f"Neo4j {version}"

    def fill(folder: Path) -> None:
        from jgo.constants import MAVEN_CENTRAL_URL

        repository = (os.environ.get("PATENT_ATLAS_MAVEN_MIRROR") or MAVEN_CENTRAL_URL).rstrip("/")
        rows = [line.split() for line in (LOCKS / f"{version}.lock").read_text("utf-8").splitlines()]
        jars = [Remote(f"{repository}/{path}", int(size), sha256) for path, size, sha256 in rows]
        download(jars, folder, title, progress)

    ways_out = f"name a Maven mirror in PATENT_ATLAS_MAVEN_MIRROR, {OWN_SERVER}"
    return cached_folder(f"neo4j-{version}", fill, title, ways_out)


def _launcher(programs: Path) -> Path:
    def fill(folder: Path) -> None:
        shutil.copy(LAUNCHER, folder)
        for tool, *arguments in (["javac", LAUNCHER.name], ["jar", "cf", "launcher.jar", "Launcher.class"]):
            command = [str(programs / tool), "-J-XX:TieredStopAtLevel=1", *arguments]
            done = subprocess.run(command, cwd=folder, env=java_environment(), capture_output=True)
            if done.returncode:
                raise OSError(f"Java does not run here ({done.stderr.decode(errors='replace').strip()})")

    name = f"launcher-{hashlib.sha256(LAUNCHER.read_bytes()).hexdigest()[:8]}"
    return cached_folder(name, fill, "Neo4j's launcher", OWN_SERVER) / "launcher.jar"
