"""How a method's picks fared after each cut-off, when it was shown only the patents up to then."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import gammaincinv

from patent_atlas.analytics.matrices import patent_matrix
from patent_atlas.analytics.opportunities.emerging import RECENT_YEARS, emerging_terms, recent_share_ratio
from patent_atlas.analytics.opportunities.ranking import picks
from patent_atlas.analytics.opportunities.snapshot import SEVERAL, Snapshot, within
from patent_atlas.analytics.opportunities.unusual import unusual_terms
from patent_atlas.corpus import Corpus

HORIZON = 3
HELD, GREW = 2.0, 1.5
CUTOFFS = 8
FEWEST_BEFORE, LEAST_SHARE_BEFORE, FEWEST_AFTER = 50, 0.2, 20
TOO_SHORT = (
    f"it takes a year with {FEWEST_BEFORE} patents up to it and {FEWEST_AFTER} in the three years after"
)


@dataclass(frozen=True)
class Method:
    rank: Callable[[Snapshot], pl.Series]
    """Its terms, best first."""
    column: str = "terms"
    """The sentences' column that they come from. Chance is reckoned among the same kind."""


def recency_count(snapshot: Snapshot) -> pl.Series:
    """The plain yardstick: terms by the part of their patents that the last three years hold."""
    ratio, patents = recent_share_ratio(snapshot).round(6), snapshot.uses.sum(axis=1)
    return snapshot.terms.gather(np.lexsort((-patents, -ratio)))


METHODS = {
    "emerging": Method(lambda snapshot: emerging_terms(snapshot)["term"]),
    "unusual": Method(lambda snapshot: unusual_terms(snapshot)["term"]),
    "recency count": Method(recency_count),
}


def cutoffs(corpus: Corpus) -> list[int]:
    """The last eight years that three complete years follow. Incomplete ones make up the number."""
    years = corpus.mined["year"].drop_nulls().to_numpy()
    usable = [
        year
        for year in np.unique(years).tolist()
        if (years <= year).sum() >= max(FEWEST_BEFORE, LEAST_SHARE_BEFORE * len(years))
        and ((years > year) & (years <= year + HORIZON)).sum() >= FEWEST_AFTER
        and year + HORIZON <= years.max()
    ]
    complete = max(corpus.years.filter("complete")["year"], default=0)
    sound = [year for year in usable if year + HORIZON <= complete]
    return sound[-CUTOFFS:] if len(sound) >= CUTOFFS else usable[:CUTOFFS]


def judged_picks(corpus: Corpus, years: Iterable[int], methods: Mapping[str, Method]) -> pl.DataFrame:
    """method, cutoff, term, outcome, hit, chance: a row for each pick and each way of judging it."""
    columns = {method.column for method in methods.values()}
    said = {
        column: corpus.sentences.select("number", term=column).explode("term").unique() for column in columns
    }

    def judged(year: int) -> Iterator[pl.DataFrame]:
        """A function of its own, so that one year's snapshot is freed before the next is made."""
        snapshot = Snapshot.of(within(corpus, pl.col("year") <= year))
        pools = {
            column: outcomes(corpus.mined, said[column], year, snapshot.terms if column == "terms" else None)
            for column in columns
        }
        for name, method in methods.items():
            picked = _picked(method.rank(snapshot), *pools[method.column])
            yield picked.with_columns(method=pl.lit(name), cutoff=pl.lit(year, pl.Int64))

    return pl.concat(table for year in years for table in judged(year))


def outcomes(
    patents: pl.DataFrame, said: pl.DataFrame, cutoff: int, terms: pl.Series | None
) -> tuple[pl.DataFrame, sparse.csr_array]:
    """row, term, outcome, hit, chance for each term with three patents; and terms by patents up to the cut-off."""
    uses, terms = patent_matrix(patents, said, "term", items=terms)
    age = cutoff - patents["year"].cast(pl.Float64).to_numpy()
    spans = age >= 0, (age >= 0) & (age < RECENT_YEARS), (age < 0) & (age >= -HORIZON)
    counts = [span @ uses for span in spans]
    before, lately, after = (count / max(span.sum(), 1) for count, span in zip(counts, spans, strict=True))
    lasted, after = counts[2] >= SEVERAL, after + 1e-12
    table = pl.DataFrame(
        {
            "term": terms,
            "band": np.frexp(counts[0])[1],
            "held": lasted & (after >= HELD * before),
            "grew further": lasted & (after >= GREW * np.maximum(before, lately)),
        }
    )
    judged = (
        table.with_row_index("row")
        .filter(counts[0] >= SEVERAL)
        .unpivot(index=["row", "term", "band"], variable_name="outcome", value_name="hit")
        .with_columns(chance=pl.mean("hit").over("outcome", "band"))
    )
    return judged.drop("band"), sparse.csr_array(uses[spans[0]].T)


def lifts(judged: pl.DataFrame, *by: str) -> pl.DataFrame:
    """Hits over expected hits for each method and outcome, with a 95% interval.

    The interval is Poisson's, widened because a term that hits at several cut-offs is one piece of evidence.
    """
    keys = ["method", *by, "outcome"]
    pooled = (
        judged.with_columns(repeats=pl.sum("hit").over(*keys, "term"))
        .group_by(keys, maintain_order=True)
        .agg(
            picks=pl.len(),
            hits=pl.sum("hit"),
            expected=(pl.col("chance") * 1e9).round().sum() / 1e9,
            repeats=pl.col("repeats").filter("hit").mean().fill_null(1),
            cutoffs=pl.n_unique("cutoff"),
            first_cutoff=pl.min("cutoff"),
            last_cutoff=pl.max("cutoff"),
        )
    )
    independent = (pooled["hits"] / pooled["repeats"]).to_numpy()
    low, high = np.nan_to_num(gammaincinv(independent, 0.025)), gammaincinv(independent + 1, 0.975)
    expected = pl.when(pl.col("expected") > 0).then("expected")
    return pooled.select(
        *keys,
        "picks",
        "hits",
        "expected",
        (pl.col("hits") / expected).alias("lift"),
        (pl.col("repeats") * pl.Series(low) / expected).alias("low"),
        (pl.col("repeats") * pl.Series(high) / expected).alias("high"),
        "cutoffs",
        "first_cutoff",
        "last_cutoff",
    ).with_columns(pl.col(pl.Float64).round(2), pl.col(pl.UInt32).cast(pl.Int64))


def track_record(table: pl.DataFrame) -> str:
    """How the emerging list fared, claiming only what its intervals show."""
    rows = table.filter(pl.col("method") == "emerging", pl.col("expected") >= 1).to_dicts()
    if not rows:
        return "The back-test had too few terms to judge, so these leads have no track record."
    found = " and ".join(
        f"{row['outcome']} {row['lift']:.1f} times as often as chance (95% interval {row['low']:.1f} to "
        f"{row['high']:.1f}{'' if row['low'] > 1 else ', so no foresight is shown'})"
        for row in rows
    )
    span = "-".join(map(str, sorted({rows[0]["first_cutoff"], rows[0]["last_cutoff"]})))
    return f"Back-tested on this atlas ({span}), emerging terms {found}. The unusual list is no forecast."


def _picked(ranking: pl.Series, judged: pl.DataFrame, uses: sparse.csr_array) -> pl.DataFrame:
    ordered = ranking.to_frame("term").join(judged, on="term", maintain_order="left_right")
    chosen = picks(ordered["row"].unique(maintain_order=True), uses)
    return ordered.filter(pl.col("row").is_in(chosen)).drop("row")
