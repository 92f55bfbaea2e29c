"""Latent Dirichlet allocation by collapsed variational Bayes (CVB0), on whole arrays at a time."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from patent_atlas.corpus import Vectors

ALPHA, BETA = 1.0, 0.01
MOST_ITERATIONS, FEWEST_ITERATIONS = 1000, 50
TOLERANCE = 2e-3
SHORT_BAG = 15


@dataclass(frozen=True)
class Lda:
    mixtures: Vectors
    """θ: patents by topics. A row sums to one."""
    tokens: Vectors
    """φ: tokens by topics. A column sums to one."""

    @classmethod
    def fit(cls, counts: sparse.csr_array, topics: int, seed: int, *, alpha: float = ALPHA) -> "Lda":
        """Stops when an iteration moves less than 0.2% of the tokens' mass. Short bags creep, and get 0.05%."""
        cells = counts.tocoo()
        amounts, each = cells.data.astype(np.float32), np.arange(cells.nnz)
        by_patent = sparse.csr_array((amounts, (cells.row, each)), shape=(counts.shape[0], cells.nnz))
        by_token = sparse.csr_array((amounts, (cells.col, each)), shape=(counts.shape[1], cells.nnz))
        shares = _shares(np.random.default_rng(seed).exponential(size=(cells.nnz, topics)).astype(np.float32))
        tolerance = TOLERANCE / (4 if cells.nnz < SHORT_BAG * counts.shape[0] else 1)
        for iteration in range(MOST_ITERATIONS):
            in_tokens = by_token @ shares
            totals = in_tokens.sum(axis=0) + BETA * len(in_tokens)
            moved = (by_patent @ shares + alpha)[cells.row] - shares
            moved *= (in_tokens + BETA)[cells.col] - shares
            moved /= totals - shares
            before, shares = shares, _shares(moved)
            if iteration >= FEWEST_ITERATIONS and np.abs(shares - before).sum() < 2 * tolerance * cells.nnz:
                break
        return cls(_shares(by_patent @ shares + alpha), _shares((by_token @ shares + BETA).T).T)

    def perplexity(self, counts: sparse.csr_array) -> float:
        """Of further tokens of the same patents."""
        cells = counts.tocoo()
        likely = (self.mixtures[cells.row] * self.tokens[cells.col]).sum(axis=1, dtype=np.float64)
        return float(np.exp(-(cells.data @ np.log(likely)) / max(cells.data.sum(), 1)))


def _shares(rows: Vectors) -> Vectors:
    return np.asarray(rows / rows.sum(axis=1, keepdims=True), np.float32)
