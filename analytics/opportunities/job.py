"""The opportunities job: leads with their evidence and track record, gaps, and each patent's novelty."""

from typing import Annotated, Literal

import numpy as np
import polars as pl
from msgspec import Meta, Struct

from patent_atlas.analytics.naming.spelling import spelling_of
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.opportunities import backtest
from patent_atlas.analytics.opportunities.description import described, evidence
from patent_atlas.analytics.opportunities.gaps import find_gaps
from patent_atlas.analytics.opportunities.leads import find_leads
from patent_atlas.analytics.opportunities.novelty import novelty
from patent_atlas.analytics.opportunities.snapshot import Snapshot
from patent_atlas.analytics.threads import one_thread
from patent_atlas.analytics.vectors.space import centre_of
from patent_atlas.corpus import Corpus, Earlier, Result, Tables
from patent_atlas.errors import CannotRun

LEADS, PAPER_LEADS, GAPS = 10, 3, 20
PAPER_EVIDENCE = 50
QUICK_PATENTS = 2500


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    method: Annotated[
        Literal["leads", "outliers"],
        Meta(
            description="leads: emerging and unusual terms. outliers: the paper's clusters of outlying nouns."
        ),
    ] = "leads"
    count: Annotated[
        Annotated[int, Meta(ge=1, le=200)] | None,
        Meta(description="The most leads in a list. Automatic: 10; the paper's 3."),
    ] = None


@one_thread()
def run(corpus: Corpus, earlier: Earlier, options: Options) -> Result:
    if "terms" not in earlier or "vectors" not in earlier:
        raise CannotRun("Opportunities are found among terms and vectors, and the atlas has none.")
    snapshot = Snapshot.of(corpus, earlier["terms"].tables["Term"].filter("technical")["name"])
    own, spelling = earlier["vectors"].arrays["unsmoothed"].astype(np.float32), spelling_of(corpus)
    vectors = unit_rows(own - centre_of(own))
    if options.method == "outliers":
        from patent_atlas.analytics.opportunities.clusters import outlier_leads

        leads, figures = outlier_leads(corpus, options.count or PAPER_LEADS)
        patents = evidence(snapshot, leads, "nouns", PAPER_EVIDENCE)
        record = "These clusters have no track record until `evaluate opportunities` has back-tested them."
    else:
        leads = find_leads(snapshot, vectors, options.count or LEADS)
        patents = evidence(snapshot, leads, "terms")
        figures, record = _track_record(corpus)
    gaps, matrix = find_gaps(snapshot, vectors, spelling, GAPS)
    tables = {
        **described(snapshot, earlier, leads, patents, spelling),
        **gaps,
        "Patent": novelty(corpus.mined, vectors),
    }
    figures = {name: table for name, table in {**figures, **matrix}.items() if len(table)}
    return Result(tables, [_headline(tables), record], figures=figures)


def _track_record(corpus: Corpus) -> tuple[Tables, str]:
    """The back-test. To save time a large atlas gets every third cut-off, which judges each year once."""
    years = backtest.cutoffs(corpus)[:: 1 if len(corpus.mined) <= QUICK_PATENTS else -backtest.HORIZON]
    if not years:
        return {}, f"These leads have no track record: {backtest.TOO_SHORT}."
    table = backtest.lifts(backtest.judged_picks(corpus, years, backtest.METHODS))
    return {"backtest": table}, backtest.track_record(table)


def _headline(tables: Tables) -> str:
    lists = tables["Opportunity"].group_by("list", maintain_order=True).agg(pl.len(), pl.first("name"))
    found = [f"{count} {kind} (first: {name})" for kind, count, name in lists.iter_rows()]
    gaps = len(tables["Gap"])
    return (
        f"Leads: {', '.join(found) or 'none that several independent patents share'}; "
        f"{gaps or 'no'} gap{'s' * (gaps != 1)} between means and functions."
    )
