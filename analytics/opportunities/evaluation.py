"""The back-test of both lists, the paper's method and a plain recency count, at every cut-off."""

import polars as pl

from patent_atlas.analytics.opportunities.backtest import (
    METHODS,
    TOO_SHORT,
    Method,
    cutoffs,
    judged_picks,
    lifts,
)
from patent_atlas.analytics.opportunities.outliers import keyword_planes, most_flagged
from patent_atlas.analytics.threads import one_thread
from patent_atlas.corpus import Corpus, Earlier, Tables
from patent_atlas.errors import CannotRun

PAPER = {"outliers": Method(lambda snapshot: most_flagged(keyword_planes(snapshot.corpus)), "nouns")}


@one_thread()
def evaluate(corpus: Corpus, earlier: Earlier) -> Tables:
    years = cutoffs(corpus)
    if not years:
        raise CannotRun(f"No back-test is possible: {TOO_SHORT}.")
    judged = judged_picks(corpus, years, METHODS | PAPER)
    by_cutoff = lifts(judged.filter(pl.col("method") == "emerging"), "cutoff")
    return {
        "back-test at every cut-off": lifts(judged),
        "emerging by cut-off": by_cutoff.select("cutoff", "outcome", "picks", "hits", "expected", "lift"),
    }
