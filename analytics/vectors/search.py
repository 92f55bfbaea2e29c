"""Searches of a vectors result: by a patent, or by a text in the user's own words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.vectors.blend import Blend
from patent_atlas.analytics.vectors.lexical import Vocabulary, feature_counts
from patent_atlas.analytics.vectors.similar import SIMILAR, likeness, word_matrix
from patent_atlas.analytics.vectors.space import unpacked
from patent_atlas.corpus import Corpus, Result, Vectors
from patent_atlas.errors import InputError
from patent_atlas.mined import Language, MinedText

ANCHORS = 7


@dataclass(frozen=True)
class Hits:
    patents: pl.DataFrame
    """number, score: best first, no two with the same abstract."""
    place: tuple[float, float]
    """Where the query lies on the map."""


def by_function(corpus: Corpus, result: Result) -> Result:
    """The result with SAO2Vec vectors for its own. Unless it has them already, this trains Doc2Vec."""
    if result.arrays["method"][0] == "sao2vec":
        return result
    from patent_atlas.analytics.vectors import sao2vec

    if corpus.mined["number"].to_list() != unpacked(result.arrays["numbers"]):
        raise InputError("The atlas has changed since its vectors were made. Run `patent-atlas analyze`.")
    space = sao2vec.fit(corpus)
    kept = {name: result.arrays[name] for name in ("language", "numbers", "originals", "map")}
    own = {"method": np.array(["sao2vec"]), "vectors": space.patents, "unsmoothed": space.patents}
    return replace(result, arrays={**kept, **own, **space.model})


def similar_to_patent(result: Result, number: str, count: int = SIMILAR) -> Hits:
    """The patents nearest to one of the atlas's, leaving out those with its abstract."""
    numbers = unpacked(result.arrays["numbers"])
    if number not in numbers:
        raise InputError(
            f"{number} has no vector: it has no text in the atlas's language, or is newer than the last "
            "`patent-atlas analyze`. Search with --text instead."
        )
    row, vectors, originals = numbers.index(number), result.arrays["vectors"], result.arrays["originals"]
    scores, words = vectors @ vectors[row], word_matrix(result.arrays)
    if words is not None:
        scores = likeness(scores, words @ words[[row]].toarray()[0])
    ranked = _ranked(result, scores).filter(pl.col("row") != originals[row])
    return Hits(ranked.head(count).drop("row"), _point(result.arrays["map"][row]))


def similar_to_text(
    result: Result,
    mined: MinedText,
    embedding: NDArray[np.floating] | None,
    count: int = SIMILAR,
    among: Sequence[str] | None = None,
) -> Hits:
    """The patents nearest to a text, which is mined and embedded as theirs were. `among` doesn't move its place."""
    if (words := word_matrix(result.arrays)) is None:
        scores = _cosines(result, _function_vector(result, mined))
    else:
        asked = _weighted_words(result, mined)
        embeddings = None if embedding is None else embedding.reshape(1, -1).astype(np.float32)
        vector = Blend.from_arrays(result.arrays).vectors(asked, embeddings)[0]
        scores = likeness(_cosines(result, vector), words @ asked.toarray()[0])
    if not scores.any() or not any(sentence.words for sentence in mined.sentences):
        raise InputError(
            "That text has no word to search this atlas by. Describe the idea in the atlas's language, "
            "in the terms that a patent would use."
        )
    ranked = _ranked(result, scores)
    hits = ranked if among is None else _ranked(result, scores, among)
    return Hits(hits.head(count).drop("row"), _place(result, ranked.head(ANCHORS)))


def _cosines(result: Result, vector: Vectors) -> Vectors:
    if "projection" in result.arrays:
        vector = unit_rows(vector @ result.arrays["projection"])
    return np.asarray(result.arrays["unsmoothed"].astype(np.float32) @ vector)


def _weighted_words(result: Result, mined: MinedText) -> sparse.csr_array:
    schema = pl.Schema({"row": pl.UInt32(), "field": pl.String(), "words": pl.List(pl.String)})
    sentences = pl.DataFrame([(0, each.field, each.words) for each in mined.sentences], schema, orient="row")
    vocabulary = Vocabulary(unpacked(result.arrays["features"]), result.arrays["idf"])
    return vocabulary.weigh(feature_counts(sentences, _language(result)), 1)


def _function_vector(result: Result, mined: MinedText) -> Vectors:
    from patent_atlas.analytics.vectors.sao2vec import text_vector

    stated = [
        (0, at, "", repr(each), each.subject, each.action, each.object, each.negated)
        for at, sentence in enumerate(mined.sentences)
        for each in sentence.triples
    ]
    texts = dict.fromkeys(["number", "sao", "subject", "action", "object"], pl.String())
    schema = pl.Schema({"row": pl.Int64(), "sentence": pl.Int64(), **texts, "negated": pl.Boolean()})
    triples = pl.DataFrame(stated, schema, orient="row")
    return text_vector(result.arrays, [each.words for each in mined.sentences], triples, _language(result))


def _ranked(result: Result, scores: Vectors, among: Sequence[str] | None = None) -> pl.DataFrame:
    table = pl.DataFrame({"number": unpacked(result.arrays["numbers"]), "score": scores.astype(float)})
    return (
        table.with_row_index("row")
        .with_columns(original=result.arrays["originals"])
        .filter(True if among is None else pl.col("number").is_in(among))
        .filter(pl.col("original").is_first_distinct())
        .drop("original")
        .with_columns(pl.col("score").clip(-1, 1).round(4))
        .sort("score", "number", descending=[True, False])
    )


def _place(result: Result, anchors: pl.DataFrame) -> tuple[float, float]:
    """Beside the most central of the best hits. Their mean could fall in empty space between topics."""
    points, scores = result.arrays["map"][anchors["row"].to_numpy()], anchors["score"].to_numpy()
    weights = np.exp(20 * (scores - scores[0]))
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    near = weights * (distances[np.argmin(distances @ weights)] < 0.1)
    return _point(near @ points / near.sum())


def _point(place: NDArray[np.floating]) -> tuple[float, float]:
    return round(float(place[0]), 6), round(float(place[1]), 6)


def _language(result: Result) -> Language:
    return "zh" if result.arrays["language"][0] == "zh" else "en"
