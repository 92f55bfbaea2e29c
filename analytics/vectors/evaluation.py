"""How well each kind of patent vector agrees with the atlas's class codes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from patent_atlas.analytics.matrices import patent_matrix
from patent_atlas.analytics.neighbours import highest_cells, unit_rows
from patent_atlas.analytics.threads import one_thread
from patent_atlas.analytics.vectors import blend, sao2vec
from patent_atlas.analytics.vectors.codes import code_matrix, coded_originals, precision
from patent_atlas.analytics.vectors.groups import sao_groups
from patent_atlas.analytics.vectors.job import Options, finished, fitted_space
from patent_atlas.analytics.vectors.lexical import weighted_words
from patent_atlas.analytics.vectors.similar import SIMILAR, first_with_abstract, likeness
from patent_atlas.analytics.vectors.space import centre_of
from patent_atlas.analytics.vectors.spectral import spectral_clusters, top_code_accuracy
from patent_atlas.corpus import Corpus, Earlier, Tables, Vectors
from patent_atlas.errors import CannotRun

FEWEST_PATENTS = 20
MOST_SEARCHED = 6000
MOST_CLUSTERED = 1000

Rows = NDArray[np.intp]


@one_thread()
def evaluate(corpus: Corpus, earlier: Earlier) -> Tables:
    """Every method is fitted afresh, so that a projection learned from the codes can't flatter it."""
    groups, subclasses = code_matrix(corpus, "main group"), code_matrix(corpus, "subclass")
    coded = coded_originals(groups, first_with_abstract(corpus.mined))
    if len(coded) < FEWEST_PATENTS:
        raise CannotRun(
            f"Judging vectors takes {FEWEST_PATENTS} patents with text and a class code, not {len(coded)}."
        )
    rows = np.random.default_rng(corpus.seed).permutation(coded)[:MOST_SEARCHED]
    few = rows[:MOST_CLUSTERED]
    searches, clusterings = [], []
    for method, similarities in _similarities(corpus, rows):
        np.fill_diagonal(similarities, -np.inf)
        found = rows[highest_cells(similarities, SIMILAR)[0]]
        searches.append((method, len(rows), *(precision(each, rows, found) for each in (groups, subclasses))))
        clusters = spectral_clusters(similarities[: len(few), : len(few)], corpus.seed)
        accuracies = (top_code_accuracy(each[few], clusters) for each in (groups, subclasses))
        clusterings.append((method, len(few), int(clusters.max()) + 1, *accuracies))
    return {
        "Similar patents: precision at 10 against the codes": _table(searches, "patents"),
        "Spectral clusters: patents with one of their cluster's top five codes": _table(
            clusterings, "patents", "clusters"
        ),
    }


def _similarities(corpus: Corpus, rows: Rows) -> Iterator[tuple[str, Vectors]]:
    """For each method, how alike it finds each pair of the sampled patents."""
    vectors = finished(corpus, fitted_space(corpus, Options()), Options())[0]["vectors"]
    words = weighted_words(corpus)[1][rows]
    word_cosines = (words @ words.T).toarray()
    yield "blend", likeness(_cosines(vectors[rows]), word_cosines)
    yield "TF-IDF", word_cosines
    if corpus.embeddings is not None:
        yield "encoder alone", _cosines(unit_rows(corpus.embeddings[rows]))
    title, abstract = pl.col("field") == "title", pl.col("field") == "abstract"
    for name, chosen in ("whole abstracts", abstract), ("key sentences", pl.col("key")):
        part = replace(corpus, embeddings=None, sentences=corpus.sentences.filter(title | chosen))
        if part.sentences["words"].list.len().sum():
            yield f"LSA of {name}", _cosines(blend.fit(part).patents[rows])
    yield from _sao2vec_and_peers(corpus, rows)
    yield "chance", np.random.default_rng(corpus.seed).random((len(rows), len(rows)), np.float32)


def _sao2vec_and_peers(corpus: Corpus, rows: Rows) -> Iterator[tuple[str, Vectors]]:
    model, sentences = sao2vec.train(corpus)
    space = sao2vec.space(corpus, model, sentences)
    yield "SAO2Vec", _cosines(space.patents[rows])
    means = sao2vec.sentence_means(sentences.rows, unit_rows(sentences.vectors), len(corpus.mined))
    yield "Doc2Vec", _cosines(unit_rows(means - centre_of(means))[rows])
    stated = corpus.triples.join(sao_groups(corpus.triples, space.words, corpus.language), on="sao")
    counts = patent_matrix(corpus.mined, stated, "group")[0][rows].astype(np.float32)
    products = (counts @ counts.T).toarray()
    squares = products.diagonal()
    yield "SAO frequency", 1 / (1 + np.sqrt(squares[:, None] + squares - 2 * products))


def _cosines(vectors: Vectors) -> Vectors:
    return vectors @ vectors.T


def _table(rows: list[tuple[object, ...]], *counts: str) -> pl.DataFrame:
    table = pl.DataFrame(rows, ["method", *counts, "main_group", "subclass"], orient="row")
    return table.with_columns(pl.col("main_group", "subclass").round(3))
