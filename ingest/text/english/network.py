"""The forward pass of a spaCy tagger in plain NumPy. It gives spaCy's tags, several times as fast.

A word's embedding does not depend on its neighbours, so each is computed once and kept.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model

Matrix = NDArray[np.float32]

MOST_EMBEDDINGS = 200_000


class Network:
    """Built from a pipeline's tok2vec, whose encoder is a MaxoutWindowEncoder, and its tagger."""

    def __init__(self, vocab: Vocab, tok2vec: Model[Any, Any], tagger: Model[Any, Any]) -> None:
        embed = tok2vec.get_ref("embed")
        self._vocab, self._lookups = vocab, embed.layers[:-2]
        [self._projection], self._blocks = _blocks(embed), _blocks(tok2vec.get_ref("encode"))
        self._embeddings: dict[str, Matrix] = {}
        output = tagger.get_ref("softmax")
        self._weights: Matrix = np.array(output.get_param("W")).T.copy()
        self._bias: Matrix = np.array(output.get_param("b"))

    def scores(self, forms: Sequence[str]) -> Matrix:
        """Each word's score for each tag."""

        margin = len(self._blocks) + 1
        vectors = np.zeros((len(forms) + 2 * margin, len(self._weights)), dtype=np.float32)
        vectors[margin:-margin] = [self._embeddings[form] for form in forms]
        for block in self._blocks:
            vectors[1:-1] += block(np.hstack([vectors[:-2], vectors[1:-1], vectors[2:]]))
        return vectors[margin:-margin] @ self._weights + self._bias

    def embed(self, forms: Iterable[str]) -> None:
        """Get ready to score these words."""
        if len(self._embeddings) > MOST_EMBEDDINGS:
            self._embeddings.clear()
        if new := sorted(set(forms).difference(self._embeddings)):
            features: Any = [Doc(self._vocab, words=new)]
            for layer in self._lookups:
                features = layer.predict(features)
            # One product for each word, or rounding would depend on the other words.
            rows = self._projection(features.dataXd[:, None, None, :])
            self._embeddings.update(zip(new, rows[:, 0], strict=True))


class _Block:
    """A maxout layer, then layer normalisation."""

    def __init__(self, maxout: Model[Any, Any], norm: Model[Any, Any]) -> None:
        self._weights: Matrix = np.array(maxout.get_param("W")).transpose(1, 2, 0).copy()
        self._bias: Matrix = np.array(maxout.get_param("b")).T[:, None, :].copy()
        self._scale: Matrix = np.array(norm.get_param("G"))
        self._shift: Matrix = np.array(norm.get_param("b"))
        self._mean = np.full((len(self._scale), 1), 1 / len(self._scale), dtype=np.float32)

    def __call__(self, windows: Matrix) -> Matrix:
        pieces = windows @ self._weights
        pieces += self._bias
        best: Matrix = pieces.max(axis=-3)
        best -= best @ self._mean
        best /= np.sqrt(np.square(best) @ self._mean + np.float32(1e-8))
        best *= self._scale
        best += self._shift
        return best


def _blocks(model: Model[Any, Any]) -> list[_Block]:
    return [
        _Block(*layer.layers) for layer in model.walk(order="dfs_pre") if layer.name == "maxout>>layernorm"
    ]
