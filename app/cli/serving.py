"""The commands that look after the server and the downloads."""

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

    with opened(folder) as atlas:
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
    with opened(folder) as atlas:
        atlas.start()
        found = atlas.status()
    print(found)


@commands.command()
def stop(folder: AtlasFolder = None) -> None:
    """Stop the private Neo4j. It also stops by itself after 30 idle minutes."""
    with opened(folder) as atlas:
        stopped = atlas.stop()
    print("Neo4j has stopped." if stopped else "No private Neo4j was running for this atlas.")


@commands.command()
def setup(folder: AtlasFolder = None) -> None:
    """Fetch Java, Neo4j and the models now, so that everything works offline."""
    from patent_atlas.downloads import cache_dir

    with opened(folder) as atlas:
        atlas.setup()
    print(f"Java, Neo4j and the models are ready, in {cache_dir()}.")
