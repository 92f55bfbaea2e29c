"""A linear projection learned from the atlas's own codes, in place of fine-tuning the encoder on them."""

import numpy as np
from scipy import sparse

from patent_atlas.analytics.neighbours import Indices, nearest, unit_rows
from patent_atlas.analytics.vectors.codes import code_matrix, coded_originals, precision
from patent_atlas.analytics.vectors.similar import SIMILAR
from patent_atlas.corpus import Corpus, Vectors

FEWEST_CODED = 100
HELD_OUT = 0.2
MOST_HELD_OUT = 2000
RIDGE = 1.0
KEPT = 0.25
LEAST_GAIN = 0.005


def learn_projection(corpus: Corpus, vectors: Vectors, originals: Indices) -> tuple[Vectors | None, str]:
    """The projection, or None unless it helps patents that it never saw; and a sentence that says so."""
    codes = code_matrix(corpus, "main group")
    coded = np.random.default_rng(corpus.seed).permutation(coded_originals(codes, originals))
    if len(coded) < FEWEST_CODED:
        return (
            None,
            f"No projection was learned: it takes {FEWEST_CODED} patents with codes, not {len(coded)}.",
        )
    held, taught = np.split(coded, [min(int(HELD_OUT * len(coded)), MOST_HELD_OUT)])
    trial = unit_rows(vectors @ _fit(vectors[taught], codes[taught]))
    before, after = (
        precision(codes, held, taught[nearest(each[taught], SIMILAR, each[held])[0]])
        for each in (vectors, trial)
    )
    change = f"precision at 10 from {before:.3f} to {after:.3f} on {len(held):,} held-out patents"
    if after < before + LEAST_GAIN:
        return None, f"The projection learned from the codes is not used: it takes {change}."
    return _fit(vectors[coded], codes[coded]), f"A projection learned from the codes takes {change}."


def _fit(vectors: Vectors, codes: sparse.csr_array) -> Vectors:
    """Stretch the directions along which ridge regression predicts the codes, and keep some of the rest."""
    centred = (vectors - vectors.mean(axis=0)).astype(np.float64)
    identity = np.eye(vectors.shape[1])
    targets = codes * np.maximum(codes.sum(axis=0), 1) ** -0.25
    weights = np.linalg.solve(centred.T @ centred + RIDGE * identity, centred.T @ targets)
    metric = weights @ weights.T
    strengths, axes = np.linalg.eigh(
        metric * min(weights.shape) / max(metric.trace(), 1e-12) + KEPT * identity
    )
    return np.asarray(axes * np.sqrt(strengths) @ axes.T, np.float32)
