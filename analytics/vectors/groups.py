"""Groups of triples that say the same thing: "SAO2Vec", Algorithm 2."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from patent_atlas.analytics.neighbours import unit_rows
from patent_atlas.analytics.vectors.phrases import SLOTS, slot_words
from patent_atlas.analytics.vectors.space import WordVectors
from patent_atlas.corpus import Tables
from patent_atlas.mined import Language

THRESHOLD = 0.6
LEARNED_SHARE = 0.5
HEAD_WEIGHT = 1.3
MOST_ROUNDS = 200

Rows = NDArray[np.intp]


def sao_groups(
    triples: pl.DataFrame, known: WordVectors, language: Language, threshold: float = THRESHOLD
) -> pl.DataFrame:
    """sao, group (its leader's id), similarity: for every distinct triple.

    Only triples of one block are compared: the same negation, and the same head word in each slot. That
    spares the all-pairs loop, and keeps apart the opposites that word vectors confuse (send and receive).
    """
    saos = (
        triples.group_by("sao")
        .agg(pl.col(*SLOTS, "negated").first(), patents=pl.col("number").n_unique())
        .sort("patents", pl.col("sao").str.len_chars(), "sao", descending=[True, False, False])
    )
    saos = saos.with_columns(slot_words(saos[slot], language) for slot in SLOTS)
    heads = [pl.col(slot).list.last().fill_null("") for slot in SLOTS]
    saos = saos.with_columns(block=pl.concat_str("negated", *heads, separator="|"))
    alone, paired = saos.filter(pl.col("block").is_unique()), saos.filter(pl.col("block").is_duplicated())
    slots = [_Phrases(paired[slot], known) for slot in SLOTS] if len(paired) else []
    leaders, similarity = _follow_leaders(paired["block"].rank("dense").to_numpy(), slots, threshold)
    found = paired.select("sao", group=pl.col("sao").gather(leaders), similarity=pl.Series(similarity))
    return pl.concat([found, alone.select("sao", group="sao", similarity=pl.lit(1.0))]).sort("sao")


def group_tables(triples: pl.DataFrame, groups: pl.DataFrame, language: Language) -> Tables:
    """The groups of two or more, as the graph holds them."""
    members = groups.filter(pl.col("group").is_duplicated())
    name = pl.col("id").str.replace_all("|", " " if language == "en" else "", literal=True).str.strip_chars()
    nodes = (
        triples.join(members, on="sao")
        .group_by(id="group")
        .agg(pl.col("negated").first(), size=pl.col("sao").n_unique(), patents=pl.col("number").n_unique())
        .select("id", name.alias("name"), "negated", pl.col("size", "patents").cast(pl.Int64))
    )
    links = members.select(start="sao", end="group", similarity=pl.col("similarity").round(3))
    return {"SAOGroup": nodes.sort("id"), "SAO-IN_GROUP-SAOGroup": links}


class _Phrases:
    """A phrase's vector is the sum of its words'. A word's is part learned and part its own alone."""

    def __init__(self, phrases: pl.Series, known: WordVectors) -> None:
        texts = phrases.list.join(" ")
        distinct = texts.unique().sort()
        self.phrase = texts.rank("dense").to_numpy().astype(np.intp) - 1
        cells = distinct.str.split(" ").to_frame("word").with_row_index().explode("word")
        words, columns = np.unique(cells["word"].to_numpy(), return_inverse=True)
        weights = np.where(cells["index"].is_last_distinct(), HEAD_WEIGHT, 1.0)
        spelled = sparse.csr_array((weights, (cells["index"].to_numpy(), columns)))
        self.spelled = sparse.diags_array((spelled * spelled).sum(axis=1) ** -0.5) @ spelled
        rows = {word: row for row, word in enumerate(known.words)}
        learned = np.zeros((len(words), known.vectors.shape[1]), np.float32)
        held = np.array([word in rows for word in words])
        learned[held] = unit_rows(known.vectors[[rows[word] for word in words[held]]])
        self.learned = unit_rows(spelled @ learned)
        self.learnable = spelled @ ~held == 0
        self.lengths = np.diff(self.spelled.indptr)

    def cosines(self, these: Rows, those: Rows) -> NDArray[np.float64]:
        """Zero where each phrase has a word that the other lacks: high voltage is not low voltage."""
        size = len(self.learned)
        pairs, places = np.unique(self.phrase[these] * size + self.phrase[those], return_inverse=True)
        these, those = np.divmod(pairs, size)
        shared = self.spelled[these] * self.spelled[those]
        nested = np.diff(shared.indptr) == np.minimum(self.lengths[these], self.lengths[those])
        these, those = these[nested], those[nested]
        learned = np.einsum("ij,ij->i", self.learned[these], self.learned[those])
        share = LEARNED_SHARE * (self.learnable[these] & self.learnable[those])
        cosines = np.zeros(len(pairs))
        cosines[nested] = (share * learned + (1 - share) * shared.sum(axis=1)[nested]).clip(0, 1)
        return cosines[places]


def _follow_leaders(
    blocks: NDArray[np.uint32], slots: list[_Phrases], threshold: float
) -> tuple[Rows, NDArray[np.float64]]:
    """In each round the first free triple of every block leads, and the free ones like it join it."""
    free = np.arange(len(blocks))
    leaders, similarity = free.copy(), np.ones(len(blocks))
    for _ in range(MOST_ROUNDS):
        if not len(free):
            break
        _blocks, first, block = np.unique(blocks[free], return_index=True, return_inverse=True)
        leader = free[first][block]
        product = np.prod([slot.cosines(free, leader) for slot in slots], axis=0).round(5)
        joins = product >= threshold
        leaders[free[joins]], similarity[free[joins]] = leader[joins], product[joins]
        free = free[~joins & (free != leader)]
    return leaders, similarity
