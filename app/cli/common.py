"""What every command shares: the --atlas option, and an Atlas that reports its progress."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from patent_atlas.app.atlas import Atlas

AtlasFolder = Annotated[
    Path | None,
    typer.Option(
        "--atlas", metavar="DIR", help="The atlas's folder. Default: PATENT_ATLAS_DIR, else ./atlas."
    ),
]


@contextmanager
def opened(folder: Path | None) -> Iterator["Atlas"]:
    from patent_atlas.graph.server.driver_import import import_driver_lightly

    import_driver_lightly()
    from patent_atlas.app.atlas import Atlas
    from patent_atlas.app.cli.progress import TerminalProgress

    with TerminalProgress() as progress, Atlas(folder, progress=progress) as atlas:
        yield atlas


def pairs(given: Sequence[str] | None, option: str) -> dict[str, str]:
    """The values of a repeated NAME=VALUE option."""
    if wrong := [pair for pair in given or [] if "=" not in pair]:
        raise typer.BadParameter(f"{wrong[0]!r} is not NAME=VALUE.", param_hint=option)
    return {name.strip(): value for pair in given or [] for name, value in [pair.split("=", 1)]}
