import os
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest

from patent_atlas.app.corpus import assemble, texts_of
from patent_atlas.app.mining import Miner
from patent_atlas.ingest.counting.landscape import Exclusions, choose_language, count
from patent_atlas.ingest.reading.sources import ReadOptions, read_sources
from patent_atlas.progress import silent
from patent_atlas.settings import Mining

SAMPLE = Path(str(files("patent_atlas.app") / "sample" / "farm-robots.csv"))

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
        import polars as pl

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
    stored = {text.id: text for batch in miner.mine_all(pending, silent) for text in batch}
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
