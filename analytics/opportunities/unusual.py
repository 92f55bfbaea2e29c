"""Unusual terms: those whose patents are local outliers in subset after subset, yet are like each other."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.neighbours import Indices, nearest_in_cells, unit_rows
from patent_atlas.analytics.opportunities.ranking import ranked_terms
from patent_atlas.analytics.opportunities.snapshot import Snapshot
from patent_atlas.analytics.vectors.lexical import latent, latent_axes
from patent_atlas.analytics.vectors.space import centre_of
from patent_atlas.corpus import Vectors

SUBSETS = 10
NEIGHBOURS = 20
FEWEST_PATENTS = 30
LATENT_DIMENSIONS = 100
LEAST_RECURRENCE = 0.5
LEAST_COHESION = 0.2


def unusual_terms(snapshot: Snapshot) -> pl.DataFrame:
    """The ranking, by the product of outlier factor, recurrence and cohesion."""
    originals, places = np.unique(
        snapshot.groups["group"].to_numpy(), return_index=True, return_inverse=True
    )[1:]
    if len(originals) < FEWEST_PATENTS or not snapshot.eligible.any():
        return ranked_terms(snapshot.terms.clear(), np.zeros(0, bool), {})
    vectors = _vectors(snapshot)
    factors = _subset_factors(vectors[originals], snapshot.corpus.seed)[places]
    present = snapshot.voices @ ~np.isnan(factors)
    means = np.where(present > 0, snapshot.voices @ np.nan_to_num(factors) / np.maximum(present, 1), np.nan)
    subsets = np.maximum((present > 0).sum(axis=1), 1)
    high = np.array([fences(each[~np.isnan(each)])[1] for each in means.T])
    parts = {
        "outlier factor": np.nansum(means, axis=1) / subsets,
        "recurrence": (means > high).sum(axis=1) / subsets,
        "cohesion": snapshot.likeness(vectors),
    }
    kept = (parts["recurrence"] >= LEAST_RECURRENCE) & (parts["cohesion"] >= LEAST_COHESION)
    return ranked_terms(snapshot.terms, snapshot.eligible & kept, parts)


def fences(values: Floats) -> tuple[float, float]:
    """Tukey's: 1.5 interquartile ranges beyond each quartile."""
    low, high = np.quantile(values, [0.25, 0.75]) if len(values) else (np.nan, np.nan)
    return float(low - 1.5 * (high - low)), float(high + 1.5 * (high - low))


def outlier_factors(neighbours: Indices, distances: NDArray[np.floating]) -> Floats:
    """Breunig et al. (2000), from each row's nearest rows, nearest first."""
    reach = np.maximum(distances, distances[:, -1][neighbours]).mean(axis=1, dtype=np.float64) + 1e-10
    return np.asarray((reach[:, None] / reach[neighbours]).mean(axis=1))


def _vectors(snapshot: Snapshot) -> Vectors:
    """Not the vectors job's, which are fitted on the whole atlas and so could not be back-tested."""
    if snapshot.corpus.embeddings is not None:
        vectors = unit_rows(snapshot.corpus.embeddings)
    else:
        spread = snapshot.words.sign().sum(axis=0)
        words = snapshot.words[:, np.argsort(-spread, kind="stable")].astype(np.float32)
        vectors = latent(words, latent_axes(words, snapshot.corpus.seed, LATENT_DIMENSIONS))
    return unit_rows(vectors - centre_of(vectors))


def _subset_factors(vectors: Vectors, seed: int) -> Floats:
    """Patents by subsets: each one's outlier factor within a random half of the atlas, or NaN outside it."""
    count = int(np.clip(len(vectors) // 40, 5, NEIGHBOURS))
    # One search serves every subset, since half of a patent's neighbours are in each.
    found, cosines = nearest_in_cells(vectors, 3 * count + 1, vectors)
    neighbours, distances = found[:, 1:], (1 - cosines[:, 1:]).clip(min=0.01)
    factors = np.full((len(vectors), SUBSETS), np.nan)
    for subset, chosen in enumerate(np.random.default_rng(seed).random((SUBSETS, len(vectors))) < 0.5):
        first = np.sort(np.argsort(~chosen[neighbours], axis=1, kind="stable")[:, :count], axis=1)
        within = outlier_factors(
            np.take_along_axis(neighbours, first, 1), np.take_along_axis(distances, first, 1)
        )
        factors[chosen, subset] = within[chosen]
    return factors
