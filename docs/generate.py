"""Writes the pages that derive from the code: `python docs/generate.py`. A test fails when one is stale."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from pathlib import Path

import msgspec
from typer.main import get_command

from patent_atlas.app.cli import cli
from patent_atlas.app.exports.star import TABLES
from patent_atlas.app.jobs import JOBS
from patent_atlas.graph import limits
from patent_atlas.graph.cookbook.recipes import recipes
from patent_atlas.graph.guard import PROCEDURES
from patent_atlas.graph.schema import NODES, PARTS, RELATIONSHIPS, Annotation, Node, Property, Relationship
from patent_atlas.settings import Mining, Settings

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by docs/generate.py. Change that, not this page. -->"

QUERYING = f"""# Cypher cookbook

```sh
patent-atlas query --name leading-applicants --param limit=5
patent-atlas query --name means-for-function --param action=detect --param object=weed --format csv
patent-atlas query 'MATCH (p:Patent) WHERE p.year >= $since RETURN count(p)' --param since=2020
patent-atlas query --list
patent-atlas query --list --name trend
```

`query` takes Cypher as its argument, from `--file` or from stdin. [The schema](schema.md) lists what there is to
match. Each recipe below runs with no parameters given, and can be pasted whole into Neo4j Browser or `query`: its
`:param` command sets the defaults. `patent-atlas start` shows how to connect Browser.

| Parameters | |
|---|---|
| Of typed Cypher | JSON where it parses (`2020`, `["US", "EP"]`), else text. For the text 2020, give `'"2020"'` |
| Of a recipe | In the type of the default. `number` and `code` take any spelling, and `topic` also takes a name |
| `patents` | Patents' own numbers, separated by commas. Counts and shares are then of those patents alone |

| `--format` | Prints |
|---|---|
| `table` | Aligned columns, wrapped on a terminal and never cut. Nodes and paths read as in Cypher |
| `csv` | A list as `a; b`. Text that a spreadsheet would take for a formula gets a leading `'` |
| `json` | An array with an object on each line. Lists, maps, nodes and paths keep their structure |

Rows are printed as they arrive. A query that begins with `EXPLAIN` or `PROFILE` prints its plan.

## Limits

A query only reads. Its plan is checked first, and it is refused if it writes or uses `LOAD CSV`, `SHOW`, `TERMINATE`,
a plugin's function, or a procedure other than these:
{", ".join(f"`{name}`" for name in sorted(PROCEDURES))}.

It ends with an error after {limits.SECONDS:g} seconds (`--timeout`) or {limits.MOST_ROWS:,} rows (`--max-rows`), and
its text may have {limits.MOST_CHARACTERS:,} characters. `--write` lifts the check and the first two limits, and holds
the atlas's lock. The labels, properties and relationships that you add are kept through later builds, and are
[exported](bi-tools.md).
"""


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def cookbook() -> str:
    index = ((f"[`{r.name}`](#{r.name})", r.question) for r in recipes().values())
    blocks = [QUERYING, "## Recipes\n", table(["Name", "Question"], index)]
    for section, found in groupby(recipes().values(), lambda recipe: recipe.section):
        blocks.append(f"## About {'the landscape' if section == 'landscape' else section}\n")
        blocks += [f"### {recipe.name}\n\n```cypher\n{recipe.text}```\n" for recipe in found]
    return "\n".join(blocks)


def schema() -> str:
    blocks = [
        "# The graph\n",
        "A `Patent` is one invention and everything hangs on it, so a plain `count(p)` is right. No two nodes have\n"
        "two relationships of one type. The [cookbook](cookbook.md) has queries to start from. Nodes labelled\n"
        "`Atlas`, `Source`, `Record`, `Text` or `Model`, and the property `_row`, are internal: leave them alone.\n"
        "A `Run` node says what produced each job's results, and whether they are `out_of_date`.\n",
        "## Diagram\n\n`CPC` stands for `IPC` too, which has the same relationships.\n",
        _diagram(),
        "## Nodes\n",
        *map(_node, NODES.values()),
        "## Relationships\n",
    ]
    rows = (
        (f"`(:{part.start})-[:{part.type}]->(:{part.end})`", job, _with_properties(part))
        for job, parts in PARTS.items()
        for part in parts
        if isinstance(part, Relationship) and "IPC" not in (part.start, part.end)
    )
    return "\n".join([*blocks, table(["Pattern", "Job", "Meaning"], rows)])


def _diagram() -> str:
    drawn = sorted(
        (part for part in RELATIONSHIPS.values() if "IPC" not in (part.start, part.end)),
        key=lambda part: (part.start, part.end),
    )
    edges = (
        f'  {start} -->|"{"<br>".join(part.type for part in parts)}"| {end}\n'
        for (start, end), parts in groupby(drawn, lambda part: (part.start, part.end))
    )
    return f"```mermaid\nflowchart LR\n{''.join(edges)}  Patent -. year .-> Year\n```\n"


def _node(node: Node) -> str:
    if node.label == "IPC":
        return f"### IPC\n\n{node.meaning} It has the properties of `CPC`.\n"
    rows = (
        (f"`{found.name}`", found.type, job, found.meaning + _indexes(node, found))
        for job, parts in PARTS.items()
        for part in parts
        if isinstance(part, Node | Annotation) and part.label == node.label
        for found in ((node.key, *part.properties) if part is node else part.properties)
    )
    return f"### {node.label}\n\n{node.meaning}\n\n{table(['Property', 'Type', 'Job', 'Meaning'], rows)}"


def _indexes(node: Node, found: Property) -> str:
    notes = {
        " The key.": found is node.key,
        " Indexed.": found.indexed,
        f" In the full-text index `{node.label.lower()}_text`.": found.searchable,
    }
    return "".join(note for note, applies in notes.items() if applies)


def _with_properties(part: Relationship) -> str:
    return "<br>".join([part.meaning, *(f"`{p.name}` ({p.type}): {p.meaning}" for p in part.properties)])


def tables() -> str:
    blocks = [
        "# Exported tables\n",
        "`export csv` and `export parquet` write these tables, and `atlas.table(name)` returns one. Keys are in bold.\n"
        "[BI tools](bi-tools.md) says how to use them.\n",
    ]
    for found in TABLES.values():
        rows = (
            (
                f"**`{column.name}`**" if column in found.key else f"`{column.name}`",
                column.type,
                column.meaning,
                f"[{column.references}](#{column.references})" if column.references else "",
            )
            for column in found.columns
        )
        blocks += [
            f"## {found.name}\n\n{found.meaning}\n",
            table(["Column", "Type", "Meaning", "Refers to"], rows),
        ]
    return "\n".join(blocks)


def commands() -> str:
    blocks = [
        "# Commands\n",
        "Results go to stdout and progress to stderr. A command exits with 0 on success, 1 on an error, which says\n"
        "what to do, and 2 on wrong usage. Each takes `--atlas DIR`, which defaults to `PATENT_ATLAS_DIR`, else\n"
        "`./atlas`. [Settings](settings.md) lists the jobs' options.\n",
    ]
    for name, command in get_command(cli).commands.items():
        context = command.make_context(name, [], resilient_parsing=True)
        usage = " ".join(["patent-atlas", name, *command.collect_usage_pieces(context)])
        text = re.sub(r"Example: (.*)", r"    \1", command.help)
        blocks.append(f"## {name}\n\n`{usage}`\n\n{text}\n")
        records = [given.get_help_record(context) for given in command.params if "--atlas" not in given.opts]
        if rows := [(f"`{re.sub(r' <[^|]*>$', '', form)}`", meaning) for form, meaning in records if meaning]:
            blocks.append(table(["Takes", "Meaning"], rows))
    return "\n".join(blocks)


def settings() -> str:
    blocks = [
        "# Settings\n",
        "`atlas.toml` holds an atlas's settings. After editing it, run `patent-atlas analyze`. The environment\n"
        "variables are described with [the server](server.md) and [the app](app.md).\n",
        _options(Settings),
        "## [mining]\n\nChanging one of these mines or embeds every text again.\n",
        _options(Mining),
    ]
    for job in JOBS.values():
        blocks.append(f"## [jobs.{job.name}]\n\nOr `patent-atlas analyze {job.name} --set NAME=VALUE`.\n")
        blocks.append(_options(job.options_type))
    return "\n".join(blocks)


def _options(struct: type[msgspec.Struct]) -> str:
    described = msgspec.json.schema(struct)["$defs"][struct.__name__]["properties"]
    rows = (
        (
            f"`{name}`",
            ", ".join(
                f"`{value}`" for kind in option.get("anyOf", [option]) for value in kind.get("enum", [])
            ),
            "" if option.get("default") in (None, "", [], {}) else f"`{json.dumps(option['default'])}`",
            option["description"],
        )
        for name, option in described.items()
        if "description" in option
    )
    return table(["Setting", "Values", "Default", "Meaning"], rows)


PAGES: dict[str, Callable[[], str]] = {
    f"{write.__name__}.md": write for write in (cookbook, schema, tables, commands, settings)
}


def page(name: str) -> str:
    return f"{NOTICE}\n\n{PAGES[name]()}"


if __name__ == "__main__":
    for name in PAGES:
        (DOCS / name).write_text(page(name), "utf-8", newline="\n")
