"""A classification's tree, with each place's patents by year."""

from typing import Any

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.views.reading import CHOSEN, Patents
from patent_atlas.graph.schema.patents import SCHEMES

TYPICAL_TERMS = 3
_COLUMNS: dict[str, Any] = {
    "code": str,
    "parent": str,
    "level": str,
    "title": str,
    "trend": str,
    "patents": int,
    "years": pl.List(pl.Int64),
    "counts": pl.List(pl.Int64),
}


def class_tree(atlas: Atlas, scheme: str, patents: Patents = None) -> pl.DataFrame:
    """The largest first. A patent counts once in each place at or above its codes. `trend` is the whole atlas's."""
    with atlas.reading() as database:
        [[rows]] = database.read(
            f"""{CHOSEN} CALL (p) {{
              MATCH (p)-[:CLASSIFIED_AS]->(:{_label(scheme)})-[:PARENT*0..]->(c) RETURN DISTINCT c
            }}
            WITH c, p.year AS year, count(*) AS patents
            WITH c, sum(patents) AS patents, collect(year) AS years,
              collect(CASE WHEN year IS NOT NULL THEN patents END) AS counts
            RETURN collect([c.code, head([(c)-[:PARENT]->(above) | above.code]), c.level, c.title, c.trend,
              patents, years, counts])""",
            patents=patents,
        )
    tree = pl.DataFrame(rows, schema=_COLUMNS, orient="row")
    return tree.sort("patents", "code", descending=[True, False])


def typical_terms(atlas: Atlas, scheme: str, codes: list[str]) -> dict[str, str]:
    """For each code, the terms that many of its patents use and few others do. None is part of another."""
    with atlas.reading() as database:
        found = database.read(
            f"""MATCH (c:{_label(scheme)}) WHERE c.code IN $codes RETURN c.code, COLLECT {{
              MATCH (c)<-[:PARENT*0..]-()<-[:CLASSIFIED_AS]-(p) WITH DISTINCT p MATCH (p)-[:MENTIONS]->(t)
              WITH t, count(*) AS uses WHERE uses > 1
              RETURN t.name ORDER BY 1.0 * uses * uses / t.patents DESC, t.name LIMIT {3 * TYPICAL_TERMS}
            }}""",
            codes=codes,
        )
    return {code: ", ".join(_distinct(terms)[:TYPICAL_TERMS]) for code, terms in found if terms}


def class_years(places: pl.DataFrame) -> pl.DataFrame:
    """code, title, year, patents: for these rows of the tree."""
    by_year = places.select("code", "title", year="years", patents="counts").explode("year", "patents")
    return by_year.drop_nulls("year")


def branch(tree: pl.DataFrame, code: str | None, depth: int, most: int) -> pl.DataFrame:
    """The `most` largest places within `depth` levels below a code. None is larger than its parent."""
    levels = [tree.filter(pl.col("parent").eq_missing(code))]
    while len(levels) < depth:
        levels.append(tree.filter(pl.col("parent").is_in(levels[-1]["code"].to_list())))
    return pl.concat(levels).sort("patents", descending=True, maintain_order=True).head(most)


def path_to(tree: pl.DataFrame, code: str | None) -> list[str]:
    """From the section down to the code."""
    parents, path = dict(tree.select("code", "parent").rows()), list[str]()
    while code:
        path.insert(0, code)
        code = parents.get(code)
    return path


def _distinct(terms: list[str]) -> list[str]:
    return [term for at, term in enumerate(terms) if not any(term in t or t in term for t in terms[:at])]


def _label(scheme: str) -> str:
    """Only a known name may enter a query."""
    return SCHEMES[SCHEMES.index(scheme)]
