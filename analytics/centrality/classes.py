"""The network of main groups that patents are classified in together."""

import polars as pl

from patent_atlas.analytics.matrices import pair_counts, patent_matrix
from patent_atlas.corpus import Corpus


def co_classified(corpus: Corpus, scheme: str, *, min_patents: int) -> pl.DataFrame:
    """start, end, patents: each pair of main groups (G06F21/00) once."""
    groups = corpus.classes.filter(pl.col("scheme") == scheme, pl.col("code").str.contains("/")).select(
        "number", group=pl.col("code").str.replace(r"/.*", "/00")
    )
    matrix, codes = patent_matrix(corpus.patents, groups, "group")
    pairs = pl.concat(pair_counts(matrix, min_count=min_patents)).filter(pl.col("start") < pl.col("end"))
    return pl.DataFrame(
        {"start": codes.gather(pairs["start"]), "end": codes.gather(pairs["end"]), "patents": pairs["count"]}
    ).sort("start", "end")
