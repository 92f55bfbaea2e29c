"""Doc2Vec with the settings of "SAO2Vec" (section 4.3), kept as plain arrays."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patent_atlas.analytics.vectors.space import Arrays, packed, unpacked
from patent_atlas.corpus import Vectors
from patent_atlas.errors import CannotRun

DIMENSIONS = 200
WINDOW = 8
MIN_COUNT = 5
NEGATIVES = 5
EPOCHS = 20
FEWEST_WORDS = 100
INFERENCE_STEPS = 20


@dataclass(frozen=True)
class Doc2Vec:
    """The distributed-memory model. Words run from the most frequent down."""

    words: list[str]
    counts: NDArray[np.int32]
    inputs: Vectors
    outputs: Vectors

    @classmethod
    def train(cls, sentences: list[list[str]], seed: int) -> tuple["Doc2Vec", Vectors]:
        """The model and each sentence's vector. An atlas with too few frequent words keeps all of them."""
        from gensim.models import doc2vec

        counts = Counter(word for sentence in sentences for word in sentence)
        if not counts:
            raise CannotRun("No patent has a word to learn from.")
        frequent = sum(count >= MIN_COUNT for count in counts.values())
        model = doc2vec.Doc2Vec(
            [doc2vec.TaggedDocument(words, [tag]) for tag, words in enumerate(sentences)],
            dm=1,
            vector_size=DIMENSIONS,
            window=WINDOW,
            min_count=MIN_COUNT if frequent >= FEWEST_WORDS else 1,
            negative=NEGATIVES,
            epochs=EPOCHS,
            workers=1,
            seed=seed,
        )
        words = list(model.wv.index_to_key)
        trained = cls(
            words, np.array([counts[word] for word in words], np.int32), model.wv.vectors, model.syn1neg
        )
        known = np.array([any(word in model.wv for word in sentence) for sentence in sentences])
        return trained, model.dv.vectors * known[:, None]

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Doc2Vec":
        inputs, outputs = arrays["doc2vec_weights"].astype(np.float32)
        return cls(unpacked(arrays["doc2vec_words"]), arrays["doc2vec_counts"], inputs, outputs)

    def arrays(self) -> Arrays:
        weights = np.array([self.inputs, self.outputs], np.float16)
        return {
            "doc2vec_words": packed(self.words),
            "doc2vec_counts": self.counts,
            "doc2vec_weights": weights,
        }

    def infer(self, sentences: list[list[str]]) -> Vectors:
        """Vectors for new sentences. gensim's inference samples, and is seeded by PYTHONHASHSEED."""
        index = {word: row for row, word in enumerate(self.words)}
        vectors = np.zeros((len(sentences), DIMENSIONS), np.float32)
        for vector, sentence in zip(vectors, sentences, strict=True):
            if known := [index[word] for word in sentence if word in index]:
                vector[:] = self._fitted(np.array(known))
        return vectors

    def _fitted(self, words: NDArray[np.intp]) -> Vectors:
        """Gradient ascent on the training objective, with its negative samples taken at their expectation."""
        places = np.arange(len(words))
        distance = np.abs(places[:, None] - places)
        window = ((distance > 0) & (distance <= WINDOW // 2)).astype(np.float32)
        context, sizes = window @ self.inputs[words], window.sum(axis=1, keepdims=True) + 1
        noise = (NEGATIVES * self.counts**0.75 / (self.counts**0.75).sum()).astype(np.float32)
        vector = np.zeros(DIMENSIONS, np.float32)
        for rate in np.linspace(0.025, 0.001, INFERENCE_STEPS):
            likely = (1 + np.tanh((context + vector) / sizes @ self.outputs.T / 2)) / 2
            wanted = (1 - likely[places, words]) @ self.outputs[words]
            vector += rate * (wanted - (likely.sum(axis=0) * noise) @ self.outputs)
        return vector
