"""The commands that put patents into an atlas and take them out."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from patent_atlas.app.cli.common import AtlasFolder, opened, pairs

commands = typer.Typer()

Seed = Annotated[int | None, Option(metavar="N", help="Seeds every method. Remembered.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Parse and embed on this Dask cluster.")]


@commands.command()
def demo(
    folder: Annotated[Path | None, Option("--atlas", metavar="DIR", help="Default: ./atlas-demo.")] = None,
) -> None:
    """Build the bundled sample of fictional patents, print its findings and write its report."""
    from patent_atlas.app.demo import DEMO_FOLDER, NOTICE, build_demo
    from patent_atlas.app.findings import findings

    folder = folder or Path(DEMO_FOLDER)
    with opened(folder) as atlas:
        build_demo(atlas)
        found, report = findings(atlas), atlas.export("report", folder / "report.html")
    print(NOTICE, "", *(f"- {sentence}" for sentence in found), sep="\n")
    print(f"\nThe report, with its charts: {report}")
    print(_next_steps(folder), "  patent-atlas build YOUR-EXPORT", sep="\n")


def _adding(name: Literal["build", "add"]) -> Callable[..., None]:
    def command(
        files: Annotated[list[Path], Argument(metavar="FILE", help="Exports, folders or archives.")],
        folder: AtlasFolder = None,
        column: Annotated[
            list[str] | None,
            Option(metavar="FIELD=HEADER", help="Read a field from this column. Remembered."),
        ] = None,
        tag: Annotated[
            list[str] | None, Option(metavar="HEADER", help="Keep this column of yours as a tag. Remembered.")
        ] = None,
        encoding: Annotated[
            str | None, Option(metavar="NAME", help="Overrule the detected encoding.")
        ] = None,
        dates: Annotated[
            Literal["day-first", "month-first"] | None, Option(help="How to read dates such as 01/02/2024.")
        ] = None,
        as_of: Annotated[
            str | None,
            Option(
                metavar="YYYY-MM-DD", help="When the files were exported. Default: their last publication."
            ),
        ] = None,
        language: Annotated[
            Literal["en", "zh"] | None, Option(help="The language to mine. Fixed at the first build.")
        ] = None,
        families: Annotated[
            bool | None, Option(help="Join publications into simple families (the default). Remembered.")
        ] = None,
        claims: Annotated[
            Literal["independent", "all", "none"] | None, Option(help="Which claims to mine. Remembered.")
        ] = None,
        seed: Seed = None,
        scheduler: Scheduler = None,
    ) -> None:
        columns = pairs(column, "--column")
        with opened(folder) as atlas:
            summary = (atlas.build if name == "build" else atlas.add)(
                *files,
                columns=columns,
                tags=tag,
                encoding=encoding,
                dates=dates,
                as_of=as_of,
                language=language,
                families=families,
                mining={"claims": claims} if claims else None,
                seed=seed,
                scheduler=scheduler,
            )
        print(summary)
        if name == "build":
            print(_next_steps(folder))

    return command


commands.command("build", help="Add files, then analyze.\n\nExample: patent-atlas build lens-export.csv")(
    _adding("build")
)
commands.command(
    "add", help="Load and mine files.\n\nExample: patent-atlas add mine.xlsx --column number=Ref"
)(_adding("add"))


@commands.command()
def remove(
    files: Annotated[list[str], Argument(metavar="FILE", help="Files, or the names that `status` lists.")],
    folder: AtlasFolder = None,
) -> None:
    """Take files out, as if they had never been added.

    Example: patent-atlas remove lens-export.csv
    """
    with opened(folder) as atlas:
        summary = atlas.remove(*files)
    print(summary)


@commands.command()
def exclude(
    numbers: Annotated[list[str] | None, Argument(metavar="NUMBER", help="Any member's number.")] = None,
    folder: AtlasFolder = None,
    topic: Annotated[list[str] | None, Option(metavar="ID", help="A topic's id or name.")] = None,
    code: Annotated[list[str] | None, Option("--class", metavar="CODE", help="A CPC or IPC code.")] = None,
    undo: Annotated[bool, Option("--undo", help="Take these back; with none named, take all back.")] = False,
) -> None:
    """Set off-topic patents aside, so that they leave every count.

    Example: patent-atlas exclude US10001996B2 --topic 7 --class A63F
    """
    if not (numbers or topic or code or undo):
        raise typer.BadParameter("Name a number, a --topic or a --class, or give --undo.")
    with opened(folder) as atlas:
        summary = atlas.exclude(*numbers or [], topics=topic or [], classes=code or [], undo=undo)
    print(summary)


def _next_steps(folder: Path | None) -> str:
    where = f" --atlas {shlex.quote(str(folder))}" if folder else ""
    steps = ("app", "export report report.html", "query --name topics")
    return "\n".join(["\nNext:", *(f"  patent-atlas {step}{where}" for step in steps)])
