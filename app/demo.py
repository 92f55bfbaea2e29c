"""The bundled sample, built in an atlas of its own."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from patent_atlas.app.folder import Folder, new_settings
from patent_atlas.errors import InputError

if TYPE_CHECKING:
    from patent_atlas.app.atlas import Atlas
    from patent_atlas.app.summary import Summary

SAMPLE = Path(__file__).with_name("sample") / "farm-robots.csv"
DEMO_FOLDER = "atlas-demo"
NOTICE = "The sample's patents, applicants and inventors are fictional and model-written."


def build_demo(atlas: "Atlas") -> "Summary":
    """Always on a private server, in a folder that is new or an earlier demo's."""
    if not atlas.folder.exists:
        atlas.folder.create(new_settings(demo=True))
    if not atlas.folder.settings().demo:
        raise InputError(
            f"{atlas.folder.path} is an atlas of your own, and the fictional sample must not mix with it. "
            "Name another folder with --atlas."
        )
    return atlas.build(SAMPLE)


def refuse_other_files(folder: Folder, files: Sequence[Path]) -> None:
    if folder.exists and folder.settings().demo and list(files) != [SAMPLE]:
        raise InputError(
            f"{folder.path} holds the fictional sample, which must not mix with real patents. "
            "Name another folder with --atlas."
        )
