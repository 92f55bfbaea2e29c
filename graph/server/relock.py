"""Pin a Neo4j release's jars: `python -m patent_atlas.graph.server.relock VERSION`. Needs Maven."""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from patent_atlas.graph.server.installation import LOCKS

POM = """<project>
  <modelVersion>4.0.0</modelVersion><groupId>lock</groupId><artifactId>lock</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
    <!-- Only the offline importer reads Parquet. -->
    <exclusions><exclusion>
      <groupId>blue.strategic.parquet</groupId><artifactId>*</artifactId>
    </exclusion></exclusions>
  </dependency></dependencies>
</project>"""


def relock(version: str) -> None:
    """Resolve the release's runtime classpath in an empty repository, and write its lock."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        (folder / "pom.xml").write_text(POM.format(version=version))
        options = [f"-Dmaven.repo.local={folder}", "-DincludeScope=runtime", "-Dmdep.outputFile=classpath"]
        command = ["mvn", "--quiet", "--strict-checksums", "dependency:build-classpath", *options]
        subprocess.run(command, cwd=folder, check=True)
        write_lock(version, map(Path, (folder / "classpath").read_text().split(os.pathsep)), folder)


def write_lock(version: str, jars: Iterable[Path], repository: Path) -> None:
    """One line a jar: its path in a Maven repository, its size and its SHA-256."""
    lines = [
        f"{jar.relative_to(repository).as_posix()} {jar.stat().st_size} "
        f"{hashlib.sha256(jar.read_bytes()).hexdigest()}\n"
        for jar in jars
    ]
    (LOCKS / f"{version}.lock").write_text("".join(sorted(lines)))


if __name__ == "__main__":
    relock(sys.argv[1])
