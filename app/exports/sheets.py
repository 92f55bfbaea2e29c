"""The workbook's sheets: the main tables, with names beside ids so that each reads on its own."""

from dataclasses import dataclass
from functools import partial

import polars as pl

from patent_atlas.app.exports.reading import read_star_table
from patent_atlas.app.exports.star import TABLES
from patent_atlas.app.querying import as_frame
from patent_atlas.graph.cookbook.arguments import arguments
from patent_atlas.graph.cookbook.recipes import recipe
from patent_atlas.graph.database import Database
from patent_atlas.graph.limits import MOST_ROWS
from patent_atlas.graph.queries import read_query

_ANSWERS = {
    "Trend": "trend",
    "Applicants": "leading-applicants",
    "Markets": "markets",
    "Classes": "classes",
    "Topics": "topics",
    "Terms": "terms",
    "Term clusters": "term-clusters",
    "Roadmap": "lineages",
    "Opportunities": "opportunities",
}
_WHOLE_TABLES = {
    "Publications": "publications",
    "Triples": "triples",
    "Similar": "similar",
    "Additions": "additions",
}


@dataclass(frozen=True)
class Sheet:
    name: str
    meaning: str
    table: pl.DataFrame


def read_sheets(database: Database) -> list[Sheet]:
    return [
        Sheet("Patents", "A row for each invention: a simple family.", _patents(database)),
        *(_answer(database, title, name) for title, name in _ANSWERS.items()),
        *(
            Sheet(title, TABLES[name].meaning, read_star_table(database, name))
            for title, name in _WHOLE_TABLES.items()
        ),
    ]


def _answer(database: Database, title: str, name: str) -> Sheet:
    found = recipe(name)
    every_row = {"limit": MOST_ROWS} if "limit" in found.parameters else {}
    with read_query(database, found.cypher, arguments(found, every_row)) as answer:
        return Sheet(title, found.question, as_frame(answer))


def _patents(database: Database) -> pl.DataFrame:
    read = partial(read_star_table, database)
    subclasses = read("patent_subclasses").with_columns(pl.col("class").str.tail(4)).sort("class")
    lists = {
        "applicants": (read("patent_applicants"), "applicant"),
        "owners": (read("patent_owners"), "owner"),
        "inventors": (read("patent_inventors"), "inventor"),
        "markets": (read("patent_markets"), "office"),
        "subclasses": (subclasses, "class"),
        "tags": (read("patent_tags"), "tag"),
    }
    patents = read("patents").join(
        read("topics").select(topic="id", topic_name="name"), on="topic", how="left"
    )
    for name, (table, column) in lists.items():
        joined = table.group_by("number").agg(
            pl.col(column).unique(maintain_order=True).str.join("; ").alias(name)
        )
        patents = patents.join(joined, on="number", how="left")
    leading = ("number", "title", "year", "date", "status", "topic", "topic_name")
    return patents.select(*leading, *lists, "origin", "cited_by_count", "abstract", "link").sort("number")
