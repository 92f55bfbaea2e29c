"""Weighted words, and latent semantic analysis of them."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.matrices import blocks
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.vectors.space import by_row
from patent_atlas.corpus import Corpus, Vectors
from patent_atlas.mined import Language

FIELD_WEIGHTS = {"title": 2.0, "abstract": 1.0, "claims": 0.5}
STEM_LETTERS = 5
DIMENSIONS = 150
MOST_LATENT_FEATURES = 16_000


def feature_counts(sentences: pl.DataFrame, language: Language) -> pl.DataFrame:
    """row, feature, count, from sentences with row, field and words.

    Each word also counts by its first letters, or in Chinese by its characters, so that related forms meet.
    """
    weight = pl.col("field").cast(pl.String).replace_strict(FIELD_WEIGHTS, return_dtype=pl.Float64)
    words = sentences.select("row", count=weight, feature="words").explode("feature").drop_nulls()
    word = pl.col("feature")
    if language == "zh":
        parts = words.with_columns(word.str.extract_all(r"\p{Han}")).explode("feature").drop_nulls()
    else:
        parts = words.with_columns(word.str.slice(0, STEM_LETTERS) + "*")
    return pl.concat([words, parts]).group_by("row", "feature").agg(pl.col("count").sum())


@dataclass(frozen=True)
class Vocabulary:
    """Features from the most widespread down, with their inverse document frequencies."""

    features: list[str]
    idf: NDArray[np.float32]

    @classmethod
    def of(cls, counts: pl.DataFrame, texts: int) -> "Vocabulary":
        spread = counts.group_by("feature").len().sort("len", "feature", descending=[True, False])
        idf = np.log((1 + texts) / (1 + spread["len"].to_numpy())) + 1
        return cls(spread["feature"].to_list(), idf.astype(np.float32))

    def weigh(self, counts: pl.DataFrame, texts: int) -> sparse.csr_array:
        """Unit TF-IDF rows. A new text's unknown features take their share of its length, and are dropped."""
        known = pl.DataFrame({"feature": self.features}, {"feature": pl.String}).with_row_index("column")
        cells = (
            counts.join(known, on="feature", how="left").fill_null(len(known)).sort("row", "column", "count")
        )
        rows, columns = (cells[name].to_numpy().astype(np.int32) for name in ("row", "column"))
        weights = np.log1p(cells["count"].to_numpy()) * np.append(self.idf, self.idf.max())[columns]
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        return sparse.csr_array((weights.astype(np.float32), (rows, columns)), (texts, len(known) + 1))[
            :, :-1
        ]


def weighted_words(corpus: Corpus) -> tuple[Vocabulary, sparse.csr_array]:
    """The atlas's vocabulary, and a TF-IDF row for each mined patent."""
    sentences, row = by_row(corpus, corpus.sentences.select("number", "field", "words")), pl.col("row")
    counts = pl.concat(
        feature_counts(sentences.filter(row >= run.start, row < run.stop), corpus.language)
        for run in blocks(len(corpus.mined))
    )
    vocabulary = Vocabulary.of(counts, len(corpus.mined))
    return vocabulary, vocabulary.weigh(counts, len(corpus.mined))


def latent_axes(matrix: sparse.csr_array, seed: int, dimensions: int = DIMENSIONS) -> Vectors:
    """A row for each of the widespread features: the leading right singular vectors (Halko et al., 2011)."""
    shared = int((np.bincount(matrix.indices) > 1).sum())
    kept = matrix[:, : min(max(shared, 2 * dimensions), MOST_LATENT_FEATURES)]
    basis = np.random.default_rng(seed).standard_normal((kept.shape[1], dimensions + 20), np.float32)
    for _ in range(4):
        basis = kept.T @ (kept @ basis)
        axes, squares = principal_axes(basis)
        basis = basis @ (axes / np.sqrt(squares))
    return np.asarray(basis @ principal_axes(kept @ basis)[0][:, :dimensions], np.float32)


def latent(matrix: sparse.csr_array, axes: Vectors) -> Vectors:
    return unit_rows(matrix[:, : len(axes)] @ axes)


def principal_axes(rows: Vectors) -> tuple[Vectors, Vectors]:
    """The axes that the rows span, longest first, and the sum of squares along each."""
    wide = rows.astype(np.float64)
    squares, axes = np.linalg.eigh(wide.T @ wide)
    spanned = np.flatnonzero(squares > 1e-9 * squares.max(initial=0))[::-1]
    return axes[:, spanned].astype(np.float32), squares[spanned].astype(np.float32)
