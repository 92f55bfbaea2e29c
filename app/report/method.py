"""The section on how the report was made."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.exclusions import read_exclusions
from patent_atlas.app.report.blocks import Block, Note, Table, Text
from patent_atlas.app.summary import counted
from patent_atlas.app.thesaurus import read_thesaurus
from patent_atlas.graph.runs import Run
from patent_atlas.graph.schema import LOAD
from patent_atlas.graph.sources import list_sources

STEPS = {
    LOAD: "Reads the files, joins families, and takes terms and subject–action–object statements from the text.",
    "terms": "Selects the field's technical terms.",
    "vectors": "Measures how alike the patents' texts are, and draws the map.",
    "topics": "Groups like patents into topics, and names them.",
    "coword": "Clusters the terms that are used together.",
    "centrality": "Ranks terms, classes, applicants and patents by their place in their networks.",
    "roadmap": "Finds each period's topics, and links them over time.",
    "opportunities": "Lists leads, and tests the method on past years.",
}


def method(atlas: Atlas) -> Iterator[Block]:
    yield Text(
        "A patent is dated by its earliest priority, else by its filing, else by its publication. Topics and the "
        "map rest on the text alone, never on classes, applicants or dates. A trend compares up to three of the "
        "latest complete years with as many before them. It is called a rise or a fall only if chance is unlikely "
        "to explain it (at the 5% level; for topics, as a false discovery rate). Names, terms and statements are "
        "extracted by software and can be wrong: read the patents before acting on one."
    )
    with atlas.reading() as database:
        sources = [source for source in list_sources(database) if source.report.rows]
    files = [
        (s.name, s.report.format, str(s.as_of or ""), s.import_number, s.report.rows, len(s.report.rejected))
        for s in sources
    ]
    headers = ["File", "Read as", "As of", "Import", "Rows", "Rows or values left out"]
    yield Table("Files", pl.DataFrame(files, headers, orient="row"))
    thesaurus = read_thesaurus(atlas.folder.thesaurus_file)
    excluded = read_exclusions(atlas.folder.exclusions_file)
    if thesaurus or excluded:
        yield Note(
            f"The analyst's own changes: {counted(len(thesaurus), 'name')} merged or dropped, and "
            f"{counted(len(excluded), 'exclusion')} of patents or classes."
        )
    runs = atlas.runs()
    steps = [(job, does, _settings(runs.get(job)), _state(runs.get(job))) for job, does in STEPS.items()]
    yield Table(
        "Steps and settings", pl.DataFrame(steps, ["Step", "What it does", "Settings", "Run"], orient="row")
    )


def _settings(run: Run | None) -> str:
    given = run.parameters if run else {}
    names = sorted(given, key=lambda name: name != "method")
    settings = (f"{name.replace('_', ' ')}: {_value(given[name])}" for name in names)
    return "; ".join(setting.replace(" ", "\N{NO-BREAK SPACE}") for setting in settings)


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "automatic" if value in (None, "") else str(value)


def _state(run: Run | None) -> str:
    if not run:
        return "not run"
    if run.out_of_date:
        return "out of date"
    return "skipped" if run.state == "skipped" else (run.finished or "")[:10]
