"""Puts the sections together in one file, with Plotly's script inside it."""

from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.charts.style import FONT, WIDTH, cut
from patent_atlas.app.demo import NOTICE
from patent_atlas.app.files import swapped_in
from patent_atlas.app.findings import findings
from patent_atlas.app.querying import staleness
from patent_atlas.app.report import analyses, landscape
from patent_atlas.app.report.blocks import Block, Note, Text
from patent_atlas.app.report.method import method
from patent_atlas.app.report.news import news
from patent_atlas.app.views.landscape import fictional, totals
from patent_atlas.app.wording import span
from patent_atlas.errors import InputError
from patent_atlas.graph.sources import list_sources

NEWS = "What is new"
SECTIONS: tuple[tuple[str, Callable[[Atlas], Iterator[Block]], str | None], ...] = (
    ("Coverage", landscape.coverage, None),
    ("Trend", landscape.trend, None),
    ("Applicants", landscape.applicants, None),
    ("Map", analyses.the_map, "vectors"),
    ("Topics", analyses.topics, "topics"),
    ("Co-word network", analyses.coword_network, "coword"),
    ("Roadmap", analyses.roadmap, "roadmap"),
    ("Opportunities", analyses.opportunities, "opportunities"),
    (NEWS, news, None),
    ("Method", method, None),
)
"""Each one's title, its blocks, and the job that it shows."""


def write_report(atlas: Atlas, path: Path) -> None:
    with atlas.reading() as database:
        counts = totals(atlas)
        if not counts["patents"]:
            raise InputError(
                f"{atlas.folder.path} holds no patents to report on. `patent-atlas build FILE` adds some."
            )
        sources = [source for source in list_sources(database) if source.report.rows]
        sections = {
            title: [Note(reason)] if (reason := job and staleness(database, job)) else list(blocks(atlas))
            for title, blocks, job in SECTIONS
        }
        page = (
            _templates()
            .get_template("report.html.j2")
            .render(
                files=[source.name for source in sources],
                as_of=max((source.as_of for source in sources if source.as_of), default=None),
                notice=NOTICE if fictional(atlas) else "",
                totals=counts,
                findings=findings(atlas)
                + [block.text for block in sections[NEWS] if isinstance(block, Text)],
                sections=sections,
                version=version("patent-atlas"),
                font=Markup(FONT),
                width=WIDTH,
                plotly=Markup(get_plotlyjs()),
            )
        )
    with swapped_in(path) as partial:
        partial.write_text(page, "utf-8")


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {
        "ensure_ascii": False,
        "separators": (",", ":"),
        "default": lambda array: array.tolist(),
    }
    templates.filters |= {"cut": cut, "kind": lambda block: type(block).__name__}
    templates.globals["span"] = span
    return templates
