"""How many patents there are, when, whose and where."""

from collections.abc import Collection
from importlib.resources import files
from typing import Any

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.views.reading import CHOSEN, Patents, from_cypher, from_recipe

_SHARES = {"patents": int, "share": float}
HAS = {
    "Text that was mined": "p.mined",
    "Claims": "p.claims <> ''",
    "A date": "p.year IS NOT NULL",
    "A priority date": "p.dated_by = 'priority'",
    "An applicant": "EXISTS { (p)-[:FILED_BY]->() }",
    "An inventor": "EXISTS { (p)-[:INVENTED_BY]->() }",
    "A CPC or IPC class": "EXISTS { (p)-[:IN_SECTION]->() }",
    "A legal status": "p.status <> 'unknown'",
    "Cited patents": "EXISTS { (p)-[:CITES]->() }",
}


def totals(atlas: Atlas, patents: Patents = None) -> dict[str, Any]:
    """patents, publications, applicants, inventors, first_year and last_year."""
    return atlas.query(name="totals", params={"patents": patents}).row(0, named=True)


def filings(atlas: Atlas, patents: Patents = None) -> pl.DataFrame:
    """year, patents, complete; and dated_by, the kind of date that most of the atlas's patents have."""
    years = from_recipe(atlas, "trend", {"year": int, "patents": int, "complete": bool}, patents=patents)
    kinds = from_cypher(
        atlas,
        "MATCH (p:Patent) WHERE p.year IS NOT NULL WITH p.dated_by AS kind, count(p) AS patents "
        "RETURN kind ORDER BY patents DESC, kind",
        {"kind": str},
    )
    return years.with_columns(dated_by=pl.lit(kinds["kind"].first(), pl.String))


def applicants(atlas: Atlas, patents: Patents = None, limit: int = 15) -> pl.DataFrame:
    """name, patents, share, first_year, last_year."""
    columns = {"applicant": str, **_SHARES, "first_year": int, "last_year": int}
    leaders = from_recipe(atlas, "leading-applicants", columns, patents=patents, limit=limit)
    return leaders.rename({"applicant": "name"})


def entrants(atlas: Atlas, patents: Patents = None, limit: int = 10) -> pl.DataFrame:
    """name, patents, first_year, since: the applicants with no patent before the recent years."""
    columns = {"applicant": str, "patents": int, "first_year": int, "since": int}
    found = from_recipe(atlas, "entering-applicants", columns, patents=patents, limit=limit)
    return found.rename({"applicant": "name"})


def applicant_years(atlas: Atlas, patents: Patents = None, limit: int = 10) -> pl.DataFrame:
    """key, name, year, patents."""
    columns = {"applicant": str, "year": int, "patents": int}
    trend = from_recipe(atlas, "applicant-trend", columns, patents=patents, limit=limit)
    return trend.select(
        pl.col("applicant").alias("key"), pl.col("applicant").alias("name"), "year", "patents"
    )


def offices(atlas: Atlas, patents: Patents = None) -> pl.DataFrame:
    """name (the office's two letters), patents, share, title. A patent counts at each office of its family."""
    known = files("patent_atlas.ingest.reading").joinpath("offices.tsv").read_text("utf-8").splitlines()
    titles = {code: title for code, title, *_ in (line.split("\t") for line in known)}
    markets = from_recipe(atlas, "markets", {"office": str, **_SHARES}, patents=patents)
    return markets.with_columns(title=pl.col("office").replace(titles)).rename({"office": "name"})


def statuses(atlas: Atlas, patents: Patents = None) -> pl.DataFrame:
    """name (pending, granted, dead or unknown), patents, share."""
    return from_recipe(atlas, "status", {"status": str, **_SHARES}, patents=patents).rename(
        {"status": "name"}
    )


def subclasses(atlas: Atlas, patents: Patents = None, limit: int = 10) -> pl.DataFrame:
    """scheme, code, title, patents, share."""
    columns = {"scheme": str, "code": str, "title": str, **_SHARES}
    return from_recipe(atlas, "classes", columns, patents=patents, limit=limit)


def coverage(atlas: Atlas, patents: Patents = None, names: Collection[str] = HAS) -> pl.DataFrame:
    """name, patents, share: how many patents have each kind of data."""
    tests = {name: test for name, test in HAS.items() if name in names}
    counts = ", ".join(f"count(CASE WHEN {test} THEN 1 END)" for test in tests.values())
    with atlas.reading() as database:
        [[total, *having]] = database.read(f"{CHOSEN} RETURN count(p), {counts}", patents=patents)
    return pl.DataFrame({"name": list(tests), "patents": having}).with_columns(
        share=pl.col("patents") / max(total, 1)
    )


def fictional(atlas: Atlas) -> bool:
    """It holds the bundled sample, whose numbers begin with an office code that no office has."""
    with atlas.reading() as database:
        [[found]] = database.read("RETURN EXISTS { (p:Patent) WHERE p.number =~ 'XX[0-9]+[AB][0-9]' }")
    return bool(found) or atlas.folder.settings().demo
