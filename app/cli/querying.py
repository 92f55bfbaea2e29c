"""The commands that take answers out of an atlas."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from patent_atlas.app.cli.common import AtlasFolder, opened, pairs
from patent_atlas.app.cli.output import Format, print_rows
from patent_atlas.app.exports.formats import ExportFormat, NetworkName
from patent_atlas.errors import InputError
from patent_atlas.graph.cookbook.recipes import recipe, recipes
from patent_atlas.graph.limits import MOST_CHARACTERS, MOST_ROWS, SECONDS

commands = typer.Typer()


@commands.command()
def query(
    cypher: Annotated[str | None, Argument(metavar="CYPHER", help="The query. Default: stdin.")] = None,
    folder: AtlasFolder = None,
    name: Annotated[str | None, Option("--name", metavar="NAME", help="A query from the cookbook.")] = None,
    file: Annotated[Path | None, Option("--file", metavar="FILE", help="Read the query from a file.")] = None,
    param: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="A parameter: JSON, or else plain text.")
    ] = None,
    output: Annotated[Format, Option("--format", help="How to print.")] = "table",
    write: Annotated[bool, Option("--write", help="Let it change the graph, with no limits.")] = False,
    listing: Annotated[
        bool, Option("--list", help="List the cookbook; with --name, print that query's text.")
    ] = False,
    timeout: Annotated[float, Option(metavar="SECONDS", help="Stop the query after this long.")] = SECONDS,
    max_rows: Annotated[int, Option(metavar="N", help="Stop the query after this many rows.")] = MOST_ROWS,
) -> None:
    """Run Cypher, or a named query from the cookbook. It only reads, unless you give --write.

    Example: patent-atlas query --name leading-applicants --param limit=5
    """
    if listing:
        _print_cookbook(name, output)
        return
    ways = sum(given is not None for given in (cypher, name, file))
    if ways > 1 or (not ways and sys.stdin.isatty()):
        raise typer.BadParameter("Give one of CYPHER, --name and --file. --list shows the cookbook.")
    params: dict[str, Any] = pairs(param, "--param")
    if name is None:
        cypher = _script(file) if cypher in (None, "-") else cypher
        params = {key: _json_or_text(value) for key, value in params.items()}
    with (
        opened(folder, tables=False) as atlas,
        atlas.answer(
            cypher, name=name, params=params, write=write, timeout=timeout, max_rows=max_rows
        ) as answer,
    ):
        if answer.columns:
            print_rows(answer.columns, answer.rows, output)
    if write:
        changes = ", ".join(f"{what}: {count:,}" for what, count in answer.changes.items())
        print(f"{changes.capitalize() or 'Nothing changed'}.", file=sys.stderr)


@commands.command()
def export(
    format: Annotated[
        ExportFormat,
        Argument(metavar="FORMAT", help="csv, parquet, xlsx, graphml, gexf, vosviewer or report."),
    ],
    path: Annotated[Path, Argument(metavar="PATH", help="A folder for csv and parquet, else a file.")],
    folder: AtlasFolder = None,
    network: Annotated[
        NetworkName | None, Option(help="The network for graphml, gexf and vosviewer. Default: terms.")
    ] = None,
) -> None:
    """Write tables for BI tools, a workbook, a network or the report.

    Example: patent-atlas export gexf applicants.gexf --network applicants
    """
    with opened(folder) as atlas:
        written = atlas.export(format, path, network=network)
    print(f"Wrote {written}")


def _print_cookbook(name: str | None, output: Format) -> None:
    if name:
        print(recipe(name).text, end="")
        return
    rows = ((found.name, found.question, list(found.parameters)) for found in recipes().values())
    print_rows(["name", "question", "parameters"], rows, output)


def _script(file: Path | None) -> str:
    try:
        with file.open("rb") if file else sys.stdin.buffer as source:
            return source.read(4 * MOST_CHARACTERS + 4).decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"Could not read {file}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise InputError(f"{file or 'The query'} is not UTF-8 text. Save it as UTF-8.") from None


def _json_or_text(value: str) -> Any:
    try:
        return json.loads(value, parse_constant=str)
    except ValueError:
        return value
