"""Each group's top SAOs. Exact triples hardly repeat, so a triple is weighed by its parts."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from patent_atlas.analytics.naming.groups import Groups, presence, ranked
from patent_atlas.analytics.naming.wording import EMPTY_ACTIONS, EMPTY_NOUNS
from patent_atlas.analytics.vectors.phrases import SLOTS, phrase_words
from patent_atlas.corpus import Corpus

FLAW = 0.15
MOST_WORDS = 4
MOST_PER_PATENT = 3


@dataclass(frozen=True)
class Phrases:
    """Every subject, action and object as a row of words, and the patents that use each word."""

    names: pl.Series
    words: pl.Series
    spelled: sparse.csr_array
    """Phrases by words. A row sums to one."""
    uses: sparse.csr_array
    """Patents by words, in ones."""

    @classmethod
    def of(cls, corpus: Corpus) -> "Phrases":
        said = pl.concat([corpus.triples.select("number", phrase=slot) for slot in SLOTS])
        names = said["phrase"].unique().sort()
        split = pl.Series([phrase_words(name, corpus.language) for name in names], dtype=pl.List(pl.String))
        cells = pl.DataFrame({"phrase": names, "word": split}).with_row_index().explode("word").drop_nulls()
        words = cells["word"].unique().sort()
        rows, columns = cells["index"].to_numpy(), words.search_sorted(cells["word"]).to_numpy()
        shares = 1 / np.bincount(rows)[rows]
        spelled = sparse.csr_array((shares, (rows, columns)), shape=(len(names), len(words)))
        written = corpus.sentences.select("number", word="words").explode("word")
        used = pl.concat([written, said.join(cells, on="phrase").select("number", "word")])
        return cls(names, words, spelled, presence(corpus, used, "word", words)[0])

    def rows(self, phrases: pl.Series) -> sparse.csr_array:
        return self.spelled[self.names.search_sorted(phrases).to_numpy()]


def top_saos(corpus: Corpus, groups: Groups, phrases: Phrases, count: int) -> pl.DataFrame:
    """place, sao, its parts, patents, weight, rank, and the row and position of one sentence that states it."""
    stated = _stated(corpus, groups)
    usage = groups.usage(phrases.uses)
    marks = sparse.csr_array(
        (usage["weight"].to_numpy() ** 0.5, (usage["place"], usage["column"])),
        shape=(len(groups), len(phrases.words)),
    )
    places = stated["place"].to_numpy()
    subject, action, object_ = (0.02 + _mean(marks, places, phrases.rows(stated[slot])) for slot in SLOTS)
    scored = stated.with_columns(telling=pl.Series((subject * object_) ** 0.4 * action**0.2))
    repeated = sum(_votes("place", *slots).log() for slots in (SLOTS[:2], SLOTS[1:], SLOTS[:1], SLOTS[2:]))
    best = (
        scored.with_columns(weight=(pl.col("telling") * pl.col("form") * (1 + repeated / 4)).round(6))
        .with_columns(patents=pl.len().over("place", "sao").cast(pl.Int64))
        .unique(["place", "sao"], keep="first", maintain_order=True)
        .sort(-pl.col("weight"), "sao")
        .filter(pl.int_range(pl.len()).over("place", "row") < MOST_PER_PATENT * _room(count))
    )
    top = ranked(best, count, "sao")
    return top.with_columns((pl.col("weight") / pl.max("weight").over("place")).round(6))


def _room(count: int) -> pl.Expr:
    """A group of few patents must take more from each."""
    return (count / pl.col("row").n_unique().over("place")).clip(lower_bound=1)


def _votes(*keys: str) -> pl.Expr:
    """How many independent patents say this, and at least one."""
    return (pl.col("vote") * pl.struct("row", *keys).is_first_distinct()).sum().over(*keys).clip(1000) / 1000


def _stated(corpus: Corpus, groups: Groups) -> pl.DataFrame:
    """A row for each triple of each patent of each group. Votes are integers, so that sums are exact."""
    members = groups.members.tocoo()
    votes = np.rint(1000 * groups.votes[members.col]).astype(np.int64)
    placed = pl.DataFrame({"place": members.row, "row": members.col, "vote": votes}).cast(pl.Int64)
    return (
        corpus.triples.with_columns(form=_form(corpus))
        .join(corpus.mined.select("number", pl.col("row").cast(pl.Int64)), on="number")
        .join(placed, on="row")
        .sort("place", "row", "sao", "position")
        .unique(["place", "row", "sao"], keep="first", maintain_order=True)
    )


def _form(corpus: Corpus) -> pl.Expr:
    """1 for a triple that reads as a function, and less for each flaw."""
    terms = corpus.candidates["term"].unique().implode()
    subject, action, object_ = (pl.col(slot) for slot in SLOTS)
    flaws = [
        pl.col("kind").cast(pl.String) != "function",
        pl.col("negated"),
        action.str.split(" ").list.first().is_in(EMPTY_ACTIONS),
        subject.str.contains(object_, literal=True) | object_.str.contains(subject, literal=True),
    ]
    for thing in (subject, object_):
        words = thing.str.len_chars() // 2 if corpus.language == "zh" else thing.str.count_matches(" ") + 1
        flaws += [~thing.is_in(terms) | thing.is_in(EMPTY_NOUNS), words > MOST_WORDS, (words == 1) * 0.25]
    return FLAW ** pl.sum_horizontal(flaw.cast(pl.Float64) for flaw in flaws)


def _mean(marks: sparse.csr_array, places: np.ndarray, spelled: sparse.csr_array) -> np.ndarray:
    """For each phrase, the mean of its words' marks in its group."""
    cells = spelled.tocoo()
    found = marks[places[cells.row], cells.col] if cells.nnz else np.zeros(0)
    return np.bincount(cells.row, cells.data * found, len(places))
