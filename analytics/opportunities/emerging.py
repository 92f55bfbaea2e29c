"""Emerging terms: recent themselves, in recent company, and used in varied patents."""

import numpy as np
import polars as pl
from scipy import sparse

from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.opportunities.ranking import ranked_terms
from patent_atlas.analytics.opportunities.snapshot import Snapshot

HALF_LIFE_YEARS = 1.5
RECENT_YEARS = 3
TERM_PRIOR, WORD_PRIOR = 3, 5
COMPANY_POWER = 3
LEAST_LIKENESS = 0.01


def emerging_terms(snapshot: Snapshot) -> pl.DataFrame:
    """The ranking, by the product of five parts. Each part is 1 for an ordinary term."""
    if snapshot.corpus.mined["year"].drop_nulls().n_unique() < 2 or not snapshot.eligible.any():
        return ranked_terms(snapshot.terms.clear(), np.zeros(0, bool), {})
    weights = _patent_recency(snapshot)
    said = snapshot.words.sign()
    recency = _shrunk_mean(snapshot.uses, snapshot.votes, weights, TERM_PRIOR)
    parts = {
        "recency": recency,
        "company": _shrunk_mean(snapshot.uses, snapshot.votes, _company(snapshot, weights), TERM_PRIOR),
        "words": _own_words(snapshot, _shrunk_mean(said.T, snapshot.votes, weights, WORD_PRIOR)),
        "breadth": _breadth(snapshot),
        "room": np.maximum(recent_share_ratio(snapshot), 1) ** -0.5,
    }
    return ranked_terms(snapshot.terms, snapshot.eligible & (recency > 1), parts)


def recent_share_ratio(snapshot: Snapshot) -> Floats:
    """Each term's share of the last three years' patents, over its share of all the dated ones."""
    years = snapshot.corpus.mined["year"].cast(pl.Float64).to_numpy()
    dated, recent = ~np.isnan(years), years > np.nanmax(years) - RECENT_YEARS
    return np.asarray(
        snapshot.uses @ recent / np.maximum(snapshot.uses @ dated, 1) * dated.sum() / recent.sum()
    )


def _patent_recency(snapshot: Snapshot) -> Floats:
    """Halving with age, and 1 on average, as it is for a patent with no date."""
    years = snapshot.corpus.mined["date"].cast(pl.Float64).to_numpy() / 365.25
    # The youngest hundredth count as one age, or a stray late date would take all the weight.
    ages = (np.nanquantile(years, 0.99, method="lower") - years).clip(min=0)
    weights, dated = 0.5 ** (ages / HALF_LIFE_YEARS), ~np.isnan(years)
    return np.asarray(np.where(dated, weights / np.average(weights[dated], weights=snapshot.votes[dated]), 1))


def _shrunk_mean(uses: sparse.sparray, votes: Floats, values: Floats, prior: float) -> Floats:
    """The mean over each row's patents, against the atlas's, as if `prior` ordinary patents were among them."""
    return np.asarray(
        (uses @ (votes * values / np.average(values, weights=votes)) + prior) / (uses @ votes + prior)
    )


def _company(snapshot: Snapshot, weights: Floats) -> Floats:
    """For each patent, how recent the other patents that use its words are."""
    cells, votes = snapshot.words.tocoo(), snapshot.votes
    own = votes[cells.row], (votes * weights)[cells.row]
    users, recent = (np.bincount(cells.col, each)[cells.col] - each + WORD_PRIOR for each in own)
    total = np.bincount(cells.row, cells.data * np.log(recent / users), len(votes))
    return np.asarray(np.exp(COMPANY_POWER * total / np.maximum(snapshot.words.sum(axis=1), 1e-9)))


def _own_words(snapshot: Snapshot, word_recency: Floats) -> Floats:
    """The geometric mean recency of the words that a term is made of."""
    spelled = snapshot.spelled(snapshot.terms)
    return np.asarray(np.exp(spelled @ np.log(word_recency) / np.maximum(spelled.sum(axis=1), 1)))


def _breadth(snapshot: Snapshot) -> Floats:
    """How little its patents' wording has in common. A term from one line of filings ends with that line."""
    likeness = np.maximum(snapshot.likeness(snapshot.words), LEAST_LIKENESS)
    return np.asarray(np.sqrt(np.median(likeness[snapshot.eligible]) / likeness))
