"""Each group's top SAOs. Exact triples hardly repeat, so a triple is weighed by its parts."""

import numpy as np
import polars as pl
from scipy import sparse

from patent_atlas.analytics.naming.groups import Groups, ranked
from patent_atlas.analytics.naming.phrases import Phrases
from patent_atlas.analytics.naming.wording import (
    EMPTY_ACTIONS,
    EMPTY_NOUNS,
    WEAK_ACTIONS,
    is_empty,
    word_count,
)
from patent_atlas.analytics.vectors.phrases import SLOTS
from patent_atlas.corpus import Corpus

FLAW = 0.15
MOST_WORDS = 4
MOST_PER_PATENT = 3


def top_saos(corpus: Corpus, groups: Groups, phrases: Phrases, count: int) -> pl.DataFrame:
    """place, sao, its parts, patents, weight, rank, and the row and position of one sentence that states it."""
    stated = _stated(corpus, groups)
    marks, places = phrases.marks(groups).sqrt(), stated["place"].to_numpy()
    subject, action, object_ = (0.02 + _mean(marks, places, phrases.rows(stated[slot])) for slot in SLOTS)
    telling = pl.Series((subject * object_) ** 0.4 * action**0.2)
    # A slip of the parser is seldom made twice, so both halves should be said by other patents too.
    halves = _votes("subject_head", "action").log1p() * _votes("action", "object_head").log1p()
    things = _votes("subject").log1p() * _votes("object").log1p()
    best = (
        stated.with_columns(weight=telling * pl.col("form") * halves**0.4 * things**0.2)
        .with_columns(patents=pl.len().over("place", "sao").cast(pl.Int64))
        .with_columns((pl.col("weight") / pl.max("weight").over("place")).round(6))
        .unique(["place", "sao"], keep="first", maintain_order=True)
        .sort(-pl.col("weight"), "sao")
        .filter(pl.int_range(pl.len()).over("place", "row") < MOST_PER_PATENT * _room(count))
    )
    return ranked(best, count, "sao")


def _room(count: int) -> pl.Expr:
    """A group of few patents must take more from each."""
    return (count / pl.col("row").n_unique().over("place")).clip(lower_bound=1)


def _votes(*keys: str) -> pl.Expr:
    """How many of the group's patents say this, with near-duplicates sharing a vote, and at least one."""
    once = pl.struct("place", "row", *keys).is_first_distinct()
    return (pl.col("vote") * once).sum().over("place", *keys).clip(1000) / 1000


def _stated(corpus: Corpus, groups: Groups) -> pl.DataFrame:
    """A row for each triple of each patent of each group. Votes are integers, so that sums are exact."""
    members = groups.members.tocoo()
    votes = np.rint(1000 * groups.votes[members.col]).astype(np.int64)
    placed = pl.DataFrame({"place": members.row, "row": members.col, "vote": votes}).cast(pl.Int64)
    head = "(.{0,2})$" if corpus.language == "zh" else r"(\S*)$"
    return (
        corpus.triples.with_columns(pl.col("subject", "object").str.extract(head).name.suffix("_head"))
        .with_columns(form=_form(corpus))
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
        subject == "",
        pl.col("subject_head").is_in(EMPTY_NOUNS) * 0.1,
        action.str.contains(" ") * 0.5,
        action.is_in(WEAK_ACTIONS) * 0.2,
        action.str.split(" ").list.first().is_in(EMPTY_ACTIONS),
        subject.str.contains(object_, literal=True) | object_.str.contains(subject, literal=True),
    ]
    for thing in (subject, object_):
        words = word_count(thing, corpus.language)
        flaws += [~thing.is_in(terms) | is_empty(thing), words > MOST_WORDS, (words == 1) * 0.25]
    return FLAW ** pl.sum_horizontal(flaw.cast(pl.Float64) for flaw in flaws)


def _mean(marks: sparse.csr_array, places: np.ndarray, spelled: sparse.csr_array) -> np.ndarray:
    """For each phrase, the mean of its words' marks in its group."""
    cells = spelled.tocoo()
    found = marks[places[cells.row], cells.col] if cells.nnz else np.zeros(0)
    return np.bincount(cells.row, cells.data * found, len(places))
