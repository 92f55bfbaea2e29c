import json
from collections import Counter

import polars as pl
import pytest

from patent_atlas.app.demo import SAMPLE

BOOKKEEPING = "n:Run OR n:Atlas OR n:Source OR n:Record"


@pytest.fixture(scope="session")
def sample_rows():
    """Sixty of the sample's rows, across its years."""
    return pl.read_csv(SAMPLE, infer_schema=False).gather_every(7).to_dicts()


@pytest.fixture(scope="session")
def graph_of():
    """Every node and relationship, but for runs and source positions, in a form that can be compared."""

    def plain(properties):
        kept = {name: value for name, value in properties.items() if name not in ("_row", "sources")}
        return json.dumps(kept, sort_keys=True, default=repr)

    def read(atlas):
        with atlas.reading() as database:
            nodes = database.read(
                f"MATCH (n) WHERE NOT ({BOOKKEEPING}) RETURN elementId(n), labels(n), properties(n)"
            )
            links = database.read(
                f"MATCH (n)-[r]->(m) WHERE NOT ({BOOKKEEPING}) "
                "RETURN elementId(n), type(r), properties(r), elementId(m)"
            )
        named = {found: (*sorted(labels), plain(properties)) for found, labels, properties in nodes}
        return Counter(
            [*named.values(), *((named[a], kind, plain(given), named[b]) for a, kind, given, b in links)]
        )

    return read


@pytest.fixture
def steps(atlas):
    """The steps that the atlas reports, each with its size."""
    seen = {}
    atlas.workspace.progress = lambda step, done=0, total=None: seen.update({step: total})
    return seen
