import os
from dataclasses import replace
from functools import cache
from pathlib import Path

import polars as pl
import pytest

from patent_atlas import Atlas
from patent_atlas.app.corpus import assemble, texts_of
from patent_atlas.app.demo import SAMPLE
from patent_atlas.app.mining import Miner
from patent_atlas.app.workers import Workers
from patent_atlas.graph.database import Database
from patent_atlas.graph.server.connection import connect
from patent_atlas.graph.server.private import PrivateServer
from patent_atlas.ingest.counting.landscape import Exclusions, choose_language, count
from patent_atlas.ingest.reading.sources import ReadOptions, read_sources
from patent_atlas.progress import silent
from patent_atlas.settings import Mining

# Tests start their own servers, and never touch one that the environment names.
for name in [name for name in os.environ if name.startswith("NEO4J_") or name == "PATENT_ATLAS_DIR"]:
    del os.environ[name]


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(os.environ.get("PATENT_ATLAS_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("The real patents can't be redistributed. Name their folder in PATENT_ATLAS_DATA.")
    return folder


@pytest.fixture(scope="session")
def write_csv(tmp_path_factory):
    """Rows, as dicts in the plain columns, become a file. A row with no number is given one."""

    def write(rows, name="patents.csv"):
        numbered = [{"number": f"XX{1000001 + at}A1"} | row for at, row in enumerate(rows)]
        path = tmp_path_factory.mktemp("input") / name
        pl.DataFrame(numbered, infer_schema_length=None).write_csv(path)
        return path

    return write


@cache
def _mined(path):
    sources = read_sources([path], ReadOptions())
    language = choose_language(sources)
    tables = count(sources, language=language, families=True, thesaurus={}, exclusions=Exclusions()).tables
    miner, texts = Miner(language, Mining()), texts_of(tables["Patent"])
    pending = miner.pending({miner.text_id(text): text for text in texts}, {})
    stored = {text.id: text for batch in miner.mine_all(pending, silent, Workers()) for text in batch}
    ordered = [stored[miner.text_id(text)] for text in texts]
    return assemble(tables, ordered, language=language, seed=0, thesaurus={})


@pytest.fixture(scope="session")
def corpus_from(write_csv):
    """The Corpus of a file or of rows, really read and mined, with no database."""
    return lambda given, **changes: replace(
        _mined(given if isinstance(given, Path) else write_csv(given)), **changes
    )


@pytest.fixture(scope="session")
def sample_corpus():
    return _mined(SAMPLE)


@pytest.fixture(scope="session")
def sample_atlas(tmp_path_factory):
    """The sample, built once on a private server. Tests only read it."""
    with Atlas(tmp_path_factory.mktemp("sample") / "atlas") as atlas:
        atlas.build(SAMPLE)
        yield atlas
        atlas.stop()


@pytest.fixture(scope="session")
def spare_server(tmp_path_factory):
    server = PrivateServer(tmp_path_factory.mktemp("spare"))
    yield server
    server.stop()


@pytest.fixture
def empty_database(spare_server, monkeypatch):
    """An emptied database on a server that the tests started, which NEO4J_URI now names."""
    address = spare_server.address()
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    database = Database(connect(address), address.database)
    database.write("MATCH (n) DETACH DELETE n")
    yield database
    database.close()


@pytest.fixture
def atlas(empty_database, tmp_path):
    """An atlas that isn't made yet. It costs no server start."""
    with Atlas(tmp_path / "atlas") as opened:
        yield opened
