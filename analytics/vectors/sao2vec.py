"""Patent vectors that stress function: "SAO2Vec", Algorithms 1, 3 and 4."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.vectors.doc2vec import Doc2Vec
from patent_atlas.analytics.vectors.groups import THRESHOLD, sao_groups
from patent_atlas.analytics.vectors.phrases import SLOTS, phrase_words
from patent_atlas.analytics.vectors.space import Space, WordVectors, by_row, centre_of
from patent_atlas.corpus import Corpus, Vectors
from patent_atlas.mined import Language

RATE = 0.2
UPDATES = 5


@dataclass(frozen=True)
class Sentences:
    """The sentences of some texts, and what they state."""

    rows: NDArray[np.integer]
    """The text that each sentence belongs to."""
    vectors: Vectors
    triples: pl.DataFrame
    """row, sentence (its index here), sao, subject, action, object."""


def fit(corpus: Corpus, threshold: float = THRESHOLD) -> Space:
    model, sentences = train(corpus)
    return space(corpus, model, sentences, threshold)


def train(corpus: Corpus) -> tuple[Doc2Vec, Sentences]:
    """Doc2Vec over the atlas's sentences."""
    table = by_row(corpus, corpus.sentences).with_row_index("sentence")
    model, vectors = Doc2Vec.train(table["words"].to_list(), corpus.seed)
    places = table.select("number", "position", "row", "sentence")
    triples = corpus.triples.join(places, on=["number", "position"], maintain_order="left")
    return model, Sentences(table["row"].to_numpy(), vectors, triples)


def space(corpus: Corpus, model: Doc2Vec, sentences: Sentences, threshold: float = THRESHOLD) -> Space:
    words = word_vectors(model)
    groups = sao_groups(corpus.triples, words, corpus.language, threshold)
    means = patent_vectors(sentences, words, groups, corpus.language, len(corpus.mined))
    centre = centre_of(means)
    return Space(unit_rows(means - centre), words, {**model.arrays(), "sao2vec_centre": centre})


def text_vector(
    arrays: Mapping[str, NDArray[Any]], sentences: list[list[str]], triples: pl.DataFrame, language: Language
) -> Vectors:
    """The vector of a new text, or zeros if the model knows none of its words."""
    model = Doc2Vec.from_arrays(arrays)
    words = word_vectors(model)
    inferred = Sentences(np.zeros(len(sentences), int), model.infer(sentences), triples)
    mean = patent_vectors(inferred, words, sao_groups(triples, words, language), language, 1)[0]
    return unit_rows(mean - arrays["sao2vec_centre"] * mean.any())


def word_vectors(model: Doc2Vec) -> WordVectors:
    """Centred: on a corpus this small, all raw vectors point much the same way."""
    return WordVectors(model.words, unit_rows(model.inputs - model.inputs.mean(axis=0)))


def emphasised(sentences: Sentences, words: WordVectors, language: Language) -> Vectors:
    """Algorithm 1: gradient steps that raise each sentence's likelihood of the words of its triples."""
    phrases = sentences.triples.unpivot(list(SLOTS), index="sentence").unique().sort("sentence", "value")
    index = {word: row for row, word in enumerate(words.words)}
    pairs = {
        (sentence, index[word])
        for sentence, phrase in phrases.select("sentence", "value").iter_rows()
        for word in phrase_words(phrase, language)
        if word in index
    }
    rows, columns = np.array(sorted(pairs), np.intp).reshape(-1, 2).T
    vectors = unit_rows(sentences.vectors)
    for _ in range(UPDATES):
        for part in np.array_split(np.arange(len(rows)), len(rows) // 50_000 + 1):
            touched, local = np.unique(rows[part], return_inverse=True)
            fits = np.einsum("ij,ij->i", vectors[rows[part]], words.vectors[columns[part]])
            errors = (1 / (1 + np.exp(fits)), (local, columns[part]))
            vectors[touched] += RATE * (sparse.csr_array(errors, (len(touched), len(index))) @ words.vectors)
    return vectors


def sao_weights(sentences: Sentences, groups: pl.DataFrame) -> tuple[NDArray[np.integer], sparse.csr_array]:
    """Algorithm 3: a group's vector within a patent is the mean of the sentences that state it there.

    Gives the patent of each such vector, and the matrix that makes them from the sentences' vectors.
    """
    stated = sentences.triples.join(groups, on="sao").select("row", "group", "sentence").unique()
    stated = stated.sort("row", "group", "sentence")
    first = stated.select(pl.struct("row", "group").is_first_distinct()).to_series().to_numpy()
    rows = stated["row"].to_numpy()[first]
    return rows, _means(np.cumsum(first) - 1, stated["sentence"].to_numpy(), len(rows), len(sentences.rows))


def patent_vectors(
    sentences: Sentences, words: WordVectors, groups: pl.DataFrame, language: Language, patents: int
) -> Vectors:
    """Algorithm 4 as the paper's text has it: the mean of a patent's SAO vectors, else of its sentences'."""
    vectors = emphasised(sentences, words, language)
    rows, weights = sao_weights(sentences, groups)
    by_sao = _means(rows, np.arange(len(rows)), patents, len(rows)) @ weights @ vectors
    stating = by_sao.any(axis=1, keepdims=True)
    return unit_rows(np.where(stating, by_sao, sentence_means(sentences.rows, vectors, patents)))


def sentence_means(rows: NDArray[np.integer], vectors: Vectors, patents: int) -> Vectors:
    return unit_rows(_means(rows, np.arange(len(rows)), patents, len(rows)) @ vectors)


def _means(rows: NDArray[Any], columns: NDArray[Any], height: int, width: int) -> sparse.csr_array:
    shares = (1 / np.bincount(rows)[rows]).astype(np.float32)
    return sparse.csr_array((shares, (rows, columns)), (height, width))
