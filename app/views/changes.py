"""What the latest import changed."""

from dataclasses import dataclass

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.views.reading import from_cypher
from patent_atlas.app.views.shifts import share_shifts
from patent_atlas.graph.sources import list_sources, read_source
from patent_atlas.ingest.counting.landscape import Exclusions, count

_PATENTS = {
    "number": str,
    "title": str,
    "year": int,
    "status": str,
    "topic": int,
    "topic_name": str,
    "applicants": pl.List(pl.String),
    "publications": pl.List(pl.String),
}


@dataclass(frozen=True)
class Changes:
    """The three tables of patents have number, title, year, status, topic, topic_name and applicants."""

    files: list[str]
    new: pl.DataFrame
    """Patents none of whose publications was there before."""
    granted: pl.DataFrame
    """Pending before, and granted now."""
    lapsed: pl.DataFrame
    """Pending or granted before, and dead now."""
    entrants: pl.DataFrame
    """name, patents: the applicants that only new patents name."""
    topics: pl.DataFrame
    """topic, name and the columns of `share_shifts`, for the new patents against the others."""


def changes(atlas: Atlas) -> Changes | None:
    """The atlas as it is, against what the earlier imports alone would give. None after a single import."""
    settings = atlas.folder.settings()
    with atlas.reading() as database:
        stored = [source for source in list_sources(database) if source.report.coverage]
        latest = max((source.import_number for source in stored), default=0)
        earlier = [read_source(database, source) for source in stored if source.import_number < latest]
    if not earlier:
        return None
    before = count(
        earlier,
        language=settings.language or "en",
        families=settings.families,
        thesaurus={},
        exclusions=Exclusions(),
    ).tables
    files = [source.name for source in stored if source.import_number == latest]
    return _compared(files, _patents(atlas), before["Patent"], before["Patent-PUBLISHED_AS-Publication"])


def _patents(atlas: Atlas) -> pl.DataFrame:
    return from_cypher(
        atlas,
        """MATCH (p:Patent) OPTIONAL MATCH (p)-[:IN_TOPIC]->(t:Topic)
        RETURN p.number, p.title, p.year, p.status, t.id, t.name,
          COLLECT { MATCH (p)-[:FILED_BY]->(a) RETURN a.name ORDER BY a.name },
          [(p)-[:PUBLISHED_AS]->(d) | d.number]
        ORDER BY p.date IS NULL, p.date DESC, p.number""",
        _PATENTS,
    )


def _compared(files: list[str], now: pl.DataFrame, before: pl.DataFrame, members: pl.DataFrame) -> Changes:
    """Patents are matched by their publications, since a new member can change a patent's number."""
    was = (
        now.select("number", end="publications")
        .explode("end")
        .join(members, on="end")
        .join(before.select(start="number", was="status"), on="start")
        .group_by("number")
        .agg("was")
    )
    patents = now.drop("publications").join(was, on="number", how="left", maintain_order="left")
    patents = patents.with_columns(new=pl.col("was").is_null())
    pending, granted = (pl.col("was").list.contains(status) for status in ("pending", "granted"))
    entrants = (
        patents.select("new", name="applicants")
        .explode("name")
        .drop_nulls()
        .group_by("name")
        .agg(patents=pl.len(), new=pl.all("new"))
        .filter("new")
        .sort("patents", "name", descending=[True, False])
    )
    topics = (
        patents.drop_nulls("topic")
        .group_by("topic", name="topic_name")
        .agg(before=(~pl.col("new")).sum(), after=pl.sum("new"))
    )
    return Changes(
        files,
        new=patents.filter("new").drop("new", "was"),
        granted=patents.filter(pl.col("status") == "granted", pending, ~granted).drop("new", "was"),
        lapsed=patents.filter(pl.col("status") == "dead", pending | granted).drop("new", "was"),
        entrants=entrants.drop("new"),
        topics=share_shifts(topics.sort("topic")),
    )
