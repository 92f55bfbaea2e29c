"""What every command shares: the --atlas option, and an Atlas that reports its progress."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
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
def opened(folder: Path | None, *, tables: bool = True) -> Iterator["Atlas"]:
    """Without `tables`, the command starts faster, and must not compute with polars."""
    from patent_atlas.graph.server.driver_import import import_driver_lightly

    import_driver_lightly()
    from patent_atlas.app.atlas import Atlas
    from patent_atlas.app.cli.progress import TerminalProgress

    if tables:
        _interrupt_once()
    with TerminalProgress() as progress, Atlas(folder, progress=progress) as atlas:
        yield atlas


def _interrupt_once() -> None:
    """Polars hooks Ctrl-C to raise an interrupt of its own. Python's then follows, and breaks the clean-up."""
    import_module("polars")
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))


def pairs(given: Sequence[str] | None, option: str) -> dict[str, str]:
    """The values of a repeated NAME=VALUE option."""
    if wrong := [pair for pair in given or [] if "=" not in pair]:
        raise typer.BadParameter(f"{wrong[0]!r} is not NAME=VALUE.", param_hint=option)
    return {name.strip(): value for pair in given or [] for name, value in [pair.split("=", 1)]}
