"""Word2Vec on the atlas's own sentences."""

from collections.abc import Iterable

import numpy as np

from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.vectors.space import WordVectors
from patent_atlas.corpus import Corpus, Vectors

DIMENSIONS = 100
WORDS_SEEN = 3_000_000


def train_words(corpus: Corpus) -> WordVectors:
    """Skip-gram, with more passes over a small atlas. Centred, since raw vectors all lean one way."""
    from gensim.models import Word2Vec

    sentences = corpus.sentences["words"].to_list()
    epochs = int(np.clip(WORDS_SEEN // max(sum(map(len, sentences)), 1), 3, 30))
    model = Word2Vec(
        sentences, vector_size=DIMENSIONS, sg=1, min_count=1, epochs=epochs, workers=1, seed=corpus.seed
    )
    counts = np.array([model.wv.get_vecattr(word, "count") for word in model.wv.index_to_key], np.float32)
    return WordVectors(model.wv.index_to_key, model.wv.vectors - counts @ model.wv.vectors / counts.sum())


def looked_up(known: WordVectors, words: Iterable[str]) -> Vectors:
    """A unit vector for each word, or zeros for one that the model lacks."""
    rows = {word: row for row, word in enumerate(known.words)}
    padded = np.pad(unit_rows(known.vectors), ((0, 1), (0, 0)))
    return padded[np.array([rows.get(word, -1) for word in words], np.intp)]
