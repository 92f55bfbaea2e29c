"""A classification's tree, with each place's patents by year."""

import polars as pl

from patent_atlas.app.atlas import Atlas
from patent_atlas.app.views.reading import CHOSEN, Patents
from patent_atlas.graph.schema.patents import SCHEMES

_COLUMNS = {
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
    label = SCHEMES[SCHEMES.index(scheme)]
    with atlas.reading() as database:
        [[rows]] = database.read(
            f"""{CHOSEN} CALL (p) {{
              MATCH (p)-[:CLASSIFIED_AS]->(:{label})-[:PARENT*0..]->(c) RETURN DISTINCT c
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
