"""Gaps in the means × function matrix: pairs that similar means make likely, but that no patent holds."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.matrices import blocks, patent_matrix
from patent_atlas.analytics.naming.groups import Floats
from patent_atlas.analytics.naming.spelling import Spelling
from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.opportunities.functions import means_and_functions
from patent_atlas.analytics.opportunities.snapshot import Snapshot
from patent_atlas.analytics.terms.nesting import nested_pairs
from patent_atlas.corpus import Corpus, Tables, Vectors

MOST_MEANS, MOST_FUNCTIONS = 500, 1000
SIMILAR_MEANS = 10
LEAST_SIMILARITY = 0.25
WITNESSES = 2
SHOWN_FUNCTIONS, SHOWN_MEANS = 12, 24


@dataclass(frozen=True)
class Matrix:
    means: pl.Series
    functions: pl.Series
    stated: pl.DataFrame
    """number, group, position, means, function: the triples behind the cells."""

    @classmethod
    def of(cls, snapshot: Snapshot, triples: pl.DataFrame) -> "Matrix":
        """Technical terms that act, against the functions that several inventions state."""
        stated = triples.drop_nulls("means").join(snapshot.groups, on="number")
        functions = _commonest(stated, "function", MOST_FUNCTIONS)
        means = _commonest(stated, "means", MOST_MEANS)
        inside = pl.col("means").is_in(means.implode()), pl.col("function").is_in(functions.implode())
        return cls(means, functions, stated.filter(inside))


def find_gaps(snapshot: Snapshot, vectors: Vectors, spelling: Spelling, count: int) -> tuple[Tables, Tables]:
    """The tables of the likeliest gaps, and as figures the corner of the matrix that shows them."""
    corpus = snapshot.corpus
    triples = means_and_functions(corpus, snapshot.terms)
    matrix = Matrix.of(snapshot, triples)
    users = snapshot.uses[snapshot.terms.search_sorted(matrix.means).to_numpy()]
    stating = patent_matrix(corpus.mined, triples, "function", items=matrix.functions)[0]
    stating += _having_its_words(snapshot, matrix.functions)
    nested = nested_pairs(matrix.means, corpus.language).rename({"term": "means"})
    variants = _dense(matrix.means, nested, matrix.means)
    variants += variants.T + np.eye(len(variants))
    # Any patent that has both the function and the means, or a variant of it, closes the gap.
    is_open = variants @ (users @ stating).toarray() == 0
    # A heat pipe that dissipates heat is no opening: a shared word means that it goes without saying.
    is_open &= (snapshot.spelled(matrix.means) @ snapshot.spelled(matrix.functions).T).toarray() == 0
    similar = _similar_means(_profiles(matrix, triples), unit_rows(users @ vectors), variants > 0)
    support = _support(matrix, similar, is_open)
    gaps = _chosen(support, count)
    corner = _corner(matrix, gaps)
    figures = {"matrix": corner, "matrix_evidence": _sentences(corpus, matrix, corner)}
    return _tables(snapshot, gaps, support, spelling), figures


def _commonest(stated: pl.DataFrame, column: str, count: int) -> pl.Series:
    spread = stated.group_by(column).agg(pl.n_unique("group")).filter(pl.col("group") >= WITNESSES)
    return spread.sort("group", column, descending=[True, False]).head(count)[column]


def _dense(means: pl.Series, pairs: pl.DataFrame, items: pl.Series) -> Floats:
    table = pairs.select(number="means", item=pl.exclude("means"))
    return np.asarray(patent_matrix(means.to_frame("number"), table, "item", items=items)[0].toarray())


def _having_its_words(snapshot: Snapshot, functions: pl.Series) -> sparse.csr_array:
    """Patents by functions: the text has all the function's words, if not as one triple."""
    spelled = snapshot.spelled(functions).sign()
    said, lengths = snapshot.words.sign(), spelled.sum(axis=1).clip(min=1)
    runs = blocks(said.shape[0])
    found = [sparse.csr_array((said[run] @ spelled.T).toarray() == lengths, dtype=np.float64) for run in runs]
    return sparse.vstack(found, format="csr")


def _profiles(matrix: Matrix, triples: pl.DataFrame) -> Vectors:
    """What each means does and is, as a unit row: its verbs, objects and last word. Rare ones weigh most."""
    acts = triples.filter(pl.col("means").is_in(matrix.means.implode()))
    head = pl.col("means").str.extract(r"(\p{Han}{2}|[^ \p{Han}]+)$") + "$"
    deeds = pl.concat(acts.select("means", deed=slot) for slot in ("action", "object", head)).unique()
    shared = deeds.filter(pl.col("deed").is_duplicated())
    does = _dense(matrix.means, shared, shared["deed"].unique().sort())
    return unit_rows(does * np.log((len(does) + 1) / does.sum(axis=0)))


def _similar_means(profiles: Vectors, centres: Vectors, variants: NDArray[np.bool_]) -> Floats:
    """Each means's weights for those most like it, in what they do and in where they are used. Others get 0."""
    similarity = np.sqrt((profiles @ profiles.T * (centres @ centres.T)).clip(min=0), dtype=np.float64).round(
        3
    )
    similarity[variants | (similarity < LEAST_SIMILARITY)] = 0
    np.put_along_axis(
        similarity, np.argsort(-similarity, axis=1, kind="stable")[:, SIMILAR_MEANS:], 0, axis=1
    )
    return np.asarray(similarity)


def _support(matrix: Matrix, similar: Floats, is_open: NDArray[np.bool_]) -> pl.DataFrame:
    """means, function, similar, weight, number, position: for each open pair, the like means that serve it.

    Each row is another invention. A means counts in full once two inventions state the function of it.
    """
    starts, ends = np.nonzero(similar)
    # The added 1 keeps a means with one or two faint likenesses from scoring as if they were certain.
    weights = similar[starts, ends] / (similar.sum(axis=1)[starts] + 1)
    likes = pl.DataFrame(
        {"means": matrix.means.gather(starts), "similar": matrix.means.gather(ends), "weight": weights}
    )
    columns = matrix.functions.to_frame("function").with_row_index("column")
    found = likes.with_columns(row=starts).join(matrix.stated.rename({"means": "similar"}), on="similar")
    found = found.join(columns, on="function")
    pair = ("means", "function")
    return (
        found.filter(is_open[found["row"].to_numpy(), found["column"].to_numpy()])
        .sort(-pl.col("weight"), "similar", "number", "position")
        .unique([*pair, "group"], keep="first", maintain_order=True)
        .filter(pl.n_unique("similar").over(pair) >= WITNESSES)
        .filter(pl.int_range(pl.len()).over(*pair, "similar") < WITNESSES)
        .with_columns(pl.col("weight") / WITNESSES)
    )


def _chosen(support: pl.DataFrame, count: int) -> pl.DataFrame:
    """The likeliest, with each means and each function once."""
    return (
        support.group_by("means", "function")
        .agg(
            score=(pl.col("weight") * 1e4).round().sum().truediv(1e4).round(4),
            similar_means=pl.col("similar").unique(maintain_order=True),
        )
        .sort(-pl.col("score"), "means", "function")
        .unique("function", keep="first", maintain_order=True)
        .unique("means", keep="first", maintain_order=True)
        .head(count)
        .select(pl.int_range(1, pl.len() + 1).alias("id"), pl.all())
    )


def _tables(snapshot: Snapshot, gaps: pl.DataFrame, support: pl.DataFrame, spelling: Spelling) -> Tables:
    link = "用于" if snapshot.corpus.language == "zh" else " to "
    names = [spelling.heading(link.join(pair)) for pair in gaps.select("means", "function").iter_rows()]
    evidence = support.join(gaps, on=["means", "function"]).join(
        snapshot.corpus.sentences, on=["number", "position"]
    )
    return {
        "Gap": gaps.with_columns(name=pl.Series(names, dtype=pl.String)),
        "Gap-HAS_MEANS-Term": gaps.select(start="id", end="means"),
        "Gap-EVIDENCED_BY-Patent": evidence.select(
            start="id", end="number", means="similar", sentence="text"
        ).sort("start", "end"),
    }


def _corner(matrix: Matrix, gaps: pl.DataFrame) -> pl.DataFrame:
    """means, function, patents, gap: the first gaps with their similar means, then the fullest lines."""
    shown = gaps.head(SHOWN_MEANS // (WITNESSES + 1))
    near = shown.select(pl.concat_list("means", pl.col("similar_means").list.head(WITNESSES)).explode())
    fullest = _fullest(matrix.stated, "function", "means")
    functions = pl.concat([shown["function"], fullest]).unique(maintain_order=True).head(SHOWN_FUNCTIONS)
    stated = matrix.stated.filter(pl.col("function").is_in(functions.implode()))
    means = pl.concat([near.to_series().drop_nulls(), _fullest(stated, "means", "function")])
    counts = stated.group_by("means", "function").agg(patents=pl.n_unique("number").cast(pl.Int64))
    grid = (
        means.unique(maintain_order=True).head(SHOWN_MEANS).to_frame().join(functions.to_frame(), how="cross")
    )
    for table in (counts, gaps.select("means", "function", gap="id")):
        grid = grid.join(table, on=["means", "function"], how="left", maintain_order="left")
    return grid.with_columns(pl.col("patents").fill_null(0))


def _fullest(stated: pl.DataFrame, line: str, across: str) -> pl.Series:
    return stated.group_by(line).agg(pl.n_unique(across)).sort(across, line, descending=[True, False])[line]


def _sentences(corpus: Corpus, matrix: Matrix, cells: pl.DataFrame) -> pl.DataFrame:
    """means, function, number, sentence: a row for each patent of each of these cells."""
    return (
        matrix.stated.join(cells, on=["means", "function"], how="semi")
        .group_by("means", "function", "number")
        .agg(pl.min("position"))
        .join(corpus.sentences, on=["number", "position"])
        .select("means", "function", "number", sentence="text")
        .sort("means", "function", "number")
    )
