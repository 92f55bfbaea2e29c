"""The commands that run and measure the methods."""

import json
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from patent_atlas.app.cli.building import Scheduler, Seed
from patent_atlas.app.cli.common import AtlasFolder, opened, pairs

commands = typer.Typer()


@commands.command()
def analyze(
    jobs: Annotated[
        list[str] | None,
        Argument(metavar="JOB", help="terms, vectors, topics, coword, centrality, roadmap, opportunities."),
    ] = None,
    folder: AtlasFolder = None,
    method: Annotated[str | None, Option(metavar="NAME", help="Another method, such as its paper's.")] = None,
    count: Annotated[int | None, Option(metavar="N", help="The number of topics.")] = None,
    period: Annotated[
        int | None, Option(metavar="YEARS", help="The length of the roadmap's periods.")
    ] = None,
    setting: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Any other option of the job.")
    ] = None,
    seed: Seed = None,
    scheduler: Scheduler = None,
) -> None:
    """Run analytics jobs and write their results to the graph.

    A job that you name runs with the options given and its defaults for the rest; they are remembered. With no
    job named, each that is out of date runs with the options that it last had.

    Example: patent-atlas analyze topics --method sao-lda --count 12
    """
    options = {"method": method, "count": count, "period": period} | pairs(setting, "--set")
    with opened(folder) as atlas:
        summary = atlas.analyze(*jobs or [], **{"seed": seed, "scheduler": scheduler} | options)  # type: ignore[arg-type]
    print(summary)


@commands.command()
def similar(
    number: Annotated[str | None, Argument(metavar="NUMBER", help="The number of any member.")] = None,
    folder: AtlasFolder = None,
    text: Annotated[str | None, Option(help="An idea in your own words.")] = None,
    method: Annotated[Literal["sao2vec"] | None, Option(help="Search by function.")] = None,
    limit: Annotated[int, Option(metavar="N", help="How many patents.")] = 10,
    output: Annotated[Literal["table", "csv", "json"], Option("--format", help="How to print.")] = "table",
) -> None:
    """Find the patents like a patent or a text, with the terms and functions that they share.

    Example: patent-atlas similar --text "a drone that swaps its own battery"
    """
    if (number is None) == (text is None):
        raise typer.BadParameter("Give either a NUMBER or --text.")
    with opened(folder) as atlas:
        from patent_atlas.app.cli.output import print_rows

        hits = atlas.similar(number, text=text, method=method, limit=limit)
    print_rows(hits.columns, hits.iter_rows(), output)


@commands.command()
def evaluate(
    jobs: Annotated[
        list[str] | None, Argument(metavar="JOB", help="vectors, topics, roadmap, opportunities.")
    ] = None,
    folder: AtlasFolder = None,
    output: Annotated[Literal["table", "json"], Option("--format", help="How to print.")] = "table",
) -> None:
    """Measure the methods on this atlas, beside their papers' baselines.

    Example: patent-atlas evaluate opportunities --format json
    """
    from patent_atlas.app.cli.output import print_rows

    with opened(folder) as atlas:
        measured = atlas.evaluate(*jobs or [])
    if output == "json":
        plain = {
            job: found
            if isinstance(found, str)
            else {title: json.loads(t.write_json()) for title, t in found.items()}
            for job, found in measured.items()
        }
        print(json.dumps(plain, indent=2, ensure_ascii=False))
        return
    for job, found in measured.items():
        if isinstance(found, str):
            print(f"{job}: {found}\n")
            continue
        for title, table in found.items():
            print(f"{job}: {title}")
            print_rows(table.columns, table.iter_rows(), "table")
            print()
