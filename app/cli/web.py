"""The command that opens the app."""

from typing import Annotated

import typer

from patent_atlas.app.cli.common import AtlasFolder

commands = typer.Typer()


@commands.command()
def app(
    folder: AtlasFolder = None,
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS",
            help="Where to listen. Any address but loopback needs PATENT_ATLAS_APP_PASSWORD.",
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: 8501 if it is free, else any free port.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Let visitors browse, query and export, but change nothing.")
    ] = False,
) -> None:
    """Open the app. In a folder that is no atlas yet, it starts by asking for files."""
    from patent_atlas.app.web.server import serve

    serve(folder, host=host, port=port, open_browser=not no_browser, read_only=read_only)
