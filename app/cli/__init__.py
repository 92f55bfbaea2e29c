"""The command line. Each command is a thin call to the Atlas method of the same name."""

import gc
import sys

import typer

from patent_atlas.app.cli import analysing, building, querying, serving, web
from patent_atlas.errors import AtlasError

cli = typer.Typer(
    name="patent-atlas",
    help="Turn patent search exports into a Neo4j knowledge graph of topics, roadmaps and opportunities.",
    epilog="Start with `patent-atlas demo`, then `patent-atlas build YOUR-EXPORT`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)
for module in (building, analysing, querying, serving, web):
    cli.add_typer(module.commands)


def main() -> None:
    # Imports and records make many objects and little garbage, and an ending process need collect none.
    gc.set_threshold(100_000)
    try:
        cli()
    except AtlasError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
    finally:
        gc.freeze()
