"""Times the reading of one corpus, saved in each kind of file."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import polars as pl
from measuring import timed

from patent_atlas.ingest.reading.sources import ReadOptions, read_sources


def reader_seconds(corpus: pl.DataFrame, scratch: Path) -> Iterator[tuple[str, float]]:
    writers = {
        "csv": corpus.write_csv,
        "parquet": corpus.write_parquet,
        "json": corpus.write_json,
        "jsonl": corpus.write_ndjson,
        "xlsx": corpus.write_excel,
    }
    for kind, write in writers.items():
        write(path := scratch / f"corpus.{kind}")
        yield kind, timed(partial(read_sources, [path], ReadOptions()))
