"""Tables whose columns keep their types when they are empty."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from patent_atlas.app.atlas import Atlas

Patents = list[str] | None
CHOSEN = "MATCH (p:Patent) WHERE $patents IS NULL OR p.number IN $patents WITH p"


def from_recipe(atlas: Atlas, recipe: str, columns: Mapping[str, Any], /, **params: Any) -> pl.DataFrame:
    answer = atlas.query(name=recipe, params=params)
    return answer.select(pl.col(name).cast(dtype) for name, dtype in columns.items())


def from_cypher(atlas: Atlas, cypher: str, columns: Mapping[str, Any], /, **params: Any) -> pl.DataFrame:
    with atlas.reading() as database:
        return pl.DataFrame(database.read(cypher, **params), schema=dict(columns), orient="row")
