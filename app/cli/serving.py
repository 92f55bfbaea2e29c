"""The commands that look after the server, the downloads and backups."""

from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from patent_atlas.app.cli.common import AtlasFolder, opened

commands = typer.Typer()


@commands.command()
def status(
    folder: AtlasFolder = None,
    imports: Annotated[
        bool, typer.Option("--imports", help="Print each file's whole import report.")
    ] = False,
) -> None:
    """Show what the atlas holds, and how to connect another tool to it."""
    from patent_atlas.app.summary import describe_report

    with opened(folder, tables=False) as atlas:
        if imports:
            atlas.start()
        found = atlas.status()
    print(found)
    for source in found.contents.sources if found.contents else []:
        print(f"File: {source.name}" + (f", as of {source.as_of}" if source.as_of else ""))
        if imports:
            print(indent(describe_report(source.report), "  "))


@commands.command()
def start(folder: AtlasFolder = None) -> None:
    """Start the private Neo4j, and show how to connect to it."""
    with opened(folder, tables=False) as atlas:
        atlas.start()
        found = atlas.status()
    print(found)


@commands.command()
def stop(folder: AtlasFolder = None) -> None:
    """Stop the private Neo4j. It also stops by itself after 30 idle minutes."""
    with opened(folder, tables=False) as atlas:
        stopped = atlas.stop()
    print("Neo4j has stopped." if stopped else "No private Neo4j was running for this atlas.")


@commands.command()
def setup(folder: AtlasFolder = None) -> None:
    """Fetch Java, Neo4j and the models now, so that everything works offline."""
    from patent_atlas.downloads import cache_dir

    with opened(folder, tables=False) as atlas:
        atlas.setup()
    print(f"Java, Neo4j and the models are ready, in {cache_dir()}.")


@commands.command()
def backup(path: Annotated[Path, typer.Argument(metavar="FILE")], folder: AtlasFolder = None) -> None:
    """Write the atlas to one file: the graph with your own additions, the settings and the lists.

    Example: patent-atlas backup drones.zip
    """
    with opened(folder, tables=False) as atlas:
        written = atlas.backup(path)
    print(f"Backed up to {written}.")


@commands.command()
def restore(path: Annotated[Path, typer.Argument(metavar="FILE")], folder: AtlasFolder = None) -> None:
    """Make a new atlas from a backup, on a private server or the empty one that NEO4J_URI names.

    Example: patent-atlas restore drones.zip --atlas drones
    """
    with opened(folder, tables=False) as atlas:
        restored = atlas.restore(path)
    print(restored)
