"""The default patent vector: the encoder's vector joined to a latent semantic one. Text is all it sees."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.vectors.lexical import latent, latent_axes, principal_axes, weighted_words
from patent_atlas.analytics.vectors.space import Space, WordVectors, centre_of, packed
from patent_atlas.corpus import Corpus, Vectors

DIMENSIONS = 192
LATENT_WEIGHT = 0.8
EMPHASIS = 0.1


@dataclass(frozen=True)
class Blend:
    word_axes: Vectors
    latent_centre: Vectors
    encoder_centre: Vectors
    """Empty when the atlas has no encoder."""
    axes: Vectors

    @classmethod
    def fit(cls, words: sparse.csr_array, embeddings: Vectors | None, seed: int) -> "Blend":
        word_axes = latent_axes(words, seed)
        encoder_centre = np.zeros(0, np.float32) if embeddings is None else centre_of(unit_rows(embeddings))
        whole = cls(word_axes, centre_of(latent(words, word_axes)), encoder_centre, np.zeros(0, np.float32))
        axes, squares = principal_axes(whole._joined(words, embeddings))
        # The long axes, which tell subjects apart, are stretched a little against those of wording.
        stretched = axes * (squares / squares.max()) ** EMPHASIS
        return replace(whole, axes=stretched[:, :DIMENSIONS])

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Blend":
        return cls(*(arrays[f"blend_{name}"].astype(np.float32) for name in cls.__dataclass_fields__))

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {f"blend_{name}": array.astype(np.float16) for name, array in vars(self).items()}

    def vectors(self, words: sparse.csr_array, embeddings: Vectors | None) -> Vectors:
        """A unit vector for each text, whether or not it is one of the atlas's."""
        return unit_rows(self._joined(words, embeddings) @ self.axes)

    def _joined(self, words: sparse.csr_array, embeddings: Vectors | None) -> Vectors:
        meanings = latent(words, self.word_axes)
        # One stray word of a query must not outweigh what the encoder makes of the rest.
        known_share = (words * words).sum(axis=1)[:, None] * meanings.any(axis=1, keepdims=True)
        encoded = np.zeros((len(meanings), len(self.encoder_centre)), np.float32)
        if embeddings is not None and len(self.encoder_centre):
            encoded = unit_rows(unit_rows(embeddings) - self.encoder_centre)
        return np.hstack([LATENT_WEIGHT * unit_rows(meanings - self.latent_centre) * known_share, encoded])


def fit(corpus: Corpus) -> Space:
    vocabulary, words = weighted_words(corpus)
    blend = Blend.fit(words, corpus.embeddings, corpus.seed)
    model = {
        **blend.arrays(),
        "features": packed(vocabulary.features),
        "idf": vocabulary.idf,
        "word_weights": words.data.astype(np.float16),
        "word_columns": words.indices,
        "word_starts": words.indptr,
    }
    known = WordVectors(vocabulary.features[: len(blend.word_axes)], blend.word_axes)
    return Space(blend.vectors(words, corpus.embeddings), known, model)
